#include "toml_edit/toml_index.h"

#include "engine/text.h"

#include <algorithm>

namespace kanbanflow {
namespace {

using Form = TomlItem::Form;

void collect(const TomlMention& mention, std::vector<TomlMention>& mentions) {
    mentions.push_back(mention);
    const TomlItem& parent = *mention.item;
    if (parent.form == Form::list) {
        return;
    }
    for (const TomlItem& item : parent.items) {
        KeyPath path = mention.path;
        path.append_range(item.key);
        collect({&item, &parent, parent.isSection() ? &item : mention.anchor, std::move(path)},
                mentions);
    }
}

} // namespace

bool startsWith(const KeyPath& path, const KeyPath& start) {
    return std::ranges::mismatch(start, path).in1 == start.end();
}

TomlIndex::TomlIndex(std::string text) : text_(std::move(text)), outline_(outlineOf(text_)) {
    for (const TomlItem& section : outline_.sections) {
        top_.push_back(&section);
        if (section.form == Form::arraySection && section.key.size() == 1) {
            arrays_[section.key.front()].push_back({&section});
        } else if (section.key.size() > 1 && arrays_.contains(section.key.front())) {
            arrays_[section.key.front()].back().push_back(&section);
        }
    }
    for (const TomlItem& item : outline_.sections.front().items) {
        for (const TomlItem& member : item.items) {
            if (item.form == Form::list && item.key.size() == 1 && member.form == Form::braces) {
                arrays_[item.key.front()].push_back({&member});
            }
        }
    }
}

const TomlIndex::Tables& TomlIndex::tablesOf(const std::string& array) const {
    static const Tables noTables;
    const auto found = arrays_.find(array);
    return found == arrays_.end() ? noTables : found->second;
}

const std::vector<const TomlItem*>& TomlIndex::partsOf(const TableRef& table) const {
    if (table.array.empty()) {
        return top_;
    }
    const Tables& tables = tablesOf(table.array);
    if (table.index < 0 || table.index >= std::ssize(tables)) {
        throw InputError(table.array,
                         say("there is no [[%1]] number %2", table.array, table.index + 1));
    }
    return tables[table.index];
}

const TomlItem* TomlIndex::listOf(const std::string& array) const {
    const auto& items = outline_.sections.front().items;
    const auto found = std::ranges::find(items, KeyPath{array}, &TomlItem::key);
    return found != items.end() && found->form == Form::list ? &*found : nullptr;
}

std::vector<TomlMention> TomlIndex::mentionsIn(const TableRef& table) const {
    std::vector<TomlMention> mentions;
    for (const TomlItem* part : partsOf(table)) {
        const int skipped = table.array.empty() || part->key.empty() ? 0 : 1;
        collect({part, nullptr, part, {part->key.begin() + skipped, part->key.end()}}, mentions);
    }
    return mentions;
}

KeyRef TomlIndex::keyAt(std::size_t offset) const {
    const auto deepestIn = [&](const TableRef& table) {
        std::optional<KeyRef> found;
        for (TomlMention& mention : mentionsIn(table)) {
            if (mention.item->whole.holds(offset)) {
                // Within a dotted key, the parts after the place are not meant.
                const auto later =
                    std::ranges::count_if(mention.item->keySpans, [&](TextSpan part) {
                        return part.begin > offset && !mention.item->isSection();
                    });
                mention.path.resize(mention.path.size() - later);
                found = {table, mention.path};
            }
        }
        return found;
    };
    for (const auto& [array, tables] : arrays_) {
        for (int index = 0; index < std::ssize(tables); ++index) {
            const TomlItem& own = *tables[index].front();
            const auto found = deepestIn({array, index});
            // The name in a header is a key of the top level.
            if (found && !(own.isSection() && own.keySpans.front().holds(offset))) {
                return *found;
            }
        }
    }
    return deepestIn({}).value_or(KeyRef{});
}

} // namespace kanbanflow
