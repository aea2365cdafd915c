#include "toml_edit/toml_text.h"

#include "base/toml_field.h"
#include "toml_edit/toml_index.h"
#include "toml_edit/toml_splices.h"

#include <algorithm>
#include <array>
#include <deque>
#include <ranges>
#include <set>

namespace kanbanflow {
namespace {

using Form = TomlItem::Form;
using Mentions = std::vector<TomlMention>;
using Index = std::shared_ptr<const TomlIndex>;

constexpr auto orderOfArrays = std::to_array<std::string_view>({"pool", "node", "link", "cue"});

Index indexOf(std::string text) {
    parseToml(text, "text");
    return std::make_shared<TomlIndex>(std::move(text));
}

Index after(TomlSplices& splices, const Index& before) {
    std::string text = splices.result();
    return text == before->text() ? before : indexOf(std::move(text));
}

KeyPath below(const KeyPath& path, std::size_t depth) {
    return {path.begin() + static_cast<std::ptrdiff_t>(depth), path.end()};
}

/// The one assignment that gives this key its whole value, if there is one.
const TomlMention* assignmentOf(const Mentions& mentions, const KeyPath& path) {
    const auto found = std::ranges::find_if(mentions, [&](const TomlMention& mention) {
        return mention.parent != nullptr && mention.path == path;
    });
    return found == mentions.end() ? nullptr : &*found;
}

bool isWritten(const Mentions& mentions, const KeyPath& path) {
    return std::ranges::any_of(
        mentions, [&](const TomlMention& mention) { return startsWith(mention.path, path); });
}

std::vector<std::string> keysBelow(const Mentions& mentions, const KeyPath& path) {
    std::vector<std::string> keys;
    std::set<std::string> seen;
    for (const TomlMention& mention : mentions) {
        if (mention.path.size() > path.size() && startsWith(mention.path, path) &&
            seen.insert(mention.path[path.size()]).second) {
            keys.push_back(mention.path[path.size()]);
        }
    }
    return keys;
}

std::optional<std::string> sourceOf(const Mentions& mentions, const KeyPath& path,
                                    std::string_view text) {
    if (const TomlMention* assignment = assignmentOf(mentions, path)) {
        return onOneLine(*assignment->item, text);
    }
    if (!isWritten(mentions, path)) {
        return {};
    }
    TomlEntries entries;
    for (const std::string& key : keysBelow(mentions, path)) {
        KeyPath inner = path;
        inner.push_back(key);
        entries.emplace_back(key, sourceOf(mentions, inner, text).value_or(""));
    }
    return tomlTable(entries);
}

void removeKeys(const Mentions& mentions, const std::set<KeyPath>& paths, TomlSplices& splices) {
    const auto goes = [&](KeyPath path) {
        while (!path.empty() && !paths.contains(path)) {
            path.pop_back();
        }
        return !path.empty();
    };
    for (const auto& [item, parent, anchor, path] : mentions) {
        if (item->isSection() && goes(path)) {
            splices.removeHeader(*item);
        }
        if (item->isSection() || (item->form == Form::braces && !goes(path))) {
            std::vector<bool> marked;
            for (const TomlItem& member : item->items) {
                KeyPath inner = path;
                inner.append_range(member.key);
                marked.push_back(goes(inner));
            }
            splices.remove(*item, marked, anchor);
        }
    }
}

void addKey(const Mentions& mentions, const TomlPatch& patch, const TomlValue& value,
            TomlSplices& splices) {
    const TomlMention* home = &mentions.front();
    for (const TomlMention& mention : mentions) {
        if ((mention.item->isSection() || mention.item->form == Form::braces) &&
            mention.path.size() > home->path.size() && startsWith(patch.key.path, mention.path)) {
            home = &mention;
        }
    }
    const KeyPath key = below(patch.key.path, home->path.size());
    const TomlItem* last = nullptr;
    const TomlItem* lastSibling = nullptr;
    for (const TomlItem& item : home->item->items) {
        // The top level's own keys stay above `node = [...]`.
        const bool isArray =
            patch.key.table.array.empty() && std::ranges::contains(orderOfArrays, item.key[0]);
        last = isArray ? last : &item;
        lastSibling = item.key.front() == key.front() ? &item : lastSibling;
    }
    last = lastSibling != nullptr ? lastSibling : last;
    splices.add(*home->item, patch.first ? nullptr : last,
                {tomlKey(key) + " = " + onOneLine(value.item(), value.text())});
}

/// Steps that give a new value to a table that is written as dotted keys or as a section.
std::vector<TomlPatch> stepsFor(const Mentions& mentions, const TomlPatch& patch,
                                const TomlValue& value) {
    if (!value.isTable()) {
        return {{patch.key, {}}, patch};
    }
    const auto inner = [&](const std::string& part) {
        KeyRef key = patch.key;
        key.path.push_back(part);
        return key;
    };
    const TomlText wanted(value.text());
    const KeyPath root = value.item().key;
    const std::vector<std::string> keys = wanted.keysIn({{}, root});
    if (keys.empty()) {
        return {{patch.key, {}}, patch};
    }
    std::vector<TomlPatch> steps;
    for (const std::string& key : keys) {
        steps.push_back({inner(key), wanted.valueAt({{}, {root.front(), key}})});
    }
    for (const std::string& key : keysBelow(mentions, patch.key.path)) {
        if (!std::ranges::contains(keys, key)) {
            steps.push_back({inner(key), {}});
        }
    }
    return steps;
}

/// Takes as many of one table's patches as can be made without reading the text again.
void takePatches(std::deque<TomlPatch>& queue, const TomlIndex& index, TomlSplices& splices) {
    const Mentions mentions = index.mentionsIn(queue.front().key.table);
    while (!queue.empty()) {
        std::set<KeyPath> removed;
        for (; !queue.empty() && !queue.front().value; queue.pop_front()) {
            removed.insert(queue.front().key.path);
        }
        if (!removed.empty()) {
            removeKeys(mentions, removed, splices);
            return;
        }
        const TomlPatch patch = std::move(queue.front());
        queue.pop_front();
        const TomlValue value(patch.value.value_or(""));
        if (const TomlMention* assignment = assignmentOf(mentions, patch.key.path)) {
            splices.replaceValue(*assignment->item, value, *assignment->anchor);
            return;
        }
        const auto spread = sourceOf(mentions, patch.key.path, index.text());
        if (!spread) {
            addKey(mentions, patch, value, splices);
            return;
        }
        if (!sameMeaning(*spread, value.item().value.in(value.text()))) {
            const auto steps = stepsFor(mentions, patch, value);
            queue.insert(queue.begin(), steps.begin(), steps.end());
        }
    }
}

/// The last section of the arrays that come no later than this one.
const TomlItem& sectionBefore(const std::string& array, const TomlIndex& index) {
    if (const auto& tables = index.tablesOf(array); !tables.empty()) {
        return *tables.back().back();
    }
    const auto rank = [](std::string_view name) { return std::ranges::find(orderOfArrays, name); };
    const TomlItem* before = &index.outline().sections.front();
    for (const TomlItem& section : index.outline().sections) {
        if (!section.key.empty() && rank(section.key.front()) <= rank(array)) {
            before = &section;
        }
    }
    return *before;
}

} // namespace

TomlText::TomlText(std::string text) : index_(indexOf(std::move(text))) {}

const std::string& TomlText::text() const { return index_->text(); }

int TomlText::count(const std::string& array) const {
    return static_cast<int>(index_->tablesOf(array).size());
}

std::optional<std::string> TomlText::valueOf(const TableRef& table, std::string_view key) const {
    return valueAt({table, {std::string(key)}});
}

std::optional<std::string> TomlText::valueAt(const KeyRef& key) const {
    return sourceOf(index_->mentionsIn(key.table), key.path, text());
}

std::vector<std::string> TomlText::keysIn(const KeyRef& key) const {
    return keysBelow(index_->mentionsIn(key.table), key.path);
}

KeyRef TomlText::keyAt(int line, int column) const {
    const std::string& all = text();
    std::size_t at = startOfText(all);
    for (; line > 1 && at < all.size(); ++at) {
        line -= all[at] == '\n' ? 1 : 0;
    }
    // Columns count code points.
    while (column > 1 && at < all.size()) {
        column -= (all[++at] & 0xc0) == 0x80 ? 0 : 1;
    }
    return index_->keyAt(at);
}

void TomlText::set(const TableRef& table, std::string_view key, const std::string& tomlValue) {
    apply({{{table, {std::string(key)}}, tomlValue}});
}

void TomlText::remove(const TableRef& table, std::string_view key) {
    apply({{{table, {std::string(key)}}, {}}});
}

void TomlText::apply(const std::vector<TomlPatch>& patches) {
    std::map<std::pair<std::string, int>, std::deque<TomlPatch>> queues;
    for (const TomlPatch& patch : patches) {
        queues[{patch.key.table.array, patch.key.table.index}].push_back(patch);
    }
    // Patches of different tables cannot meet, so each round serves every table.
    Index index = index_;
    while (!queues.empty()) {
        TomlSplices splices(index->text(), index->outline());
        for (auto& [table, queue] : queues) {
            takePatches(queue, *index, splices);
        }
        std::erase_if(queues, [](const auto& entry) { return entry.second.empty(); });
        index = after(splices, index);
    }
    index_ = index;
}

void TomlText::renameKeys(const std::vector<std::pair<KeyRef, std::string>>& names) {
    TomlSplices splices(text(), index_->outline());
    for (const auto& [key, name] : names) {
        for (const TomlMention& mention : index_->mentionsIn(key.table)) {
            const auto& spans = mention.item->keySpans;
            const std::size_t later = mention.path.size() - key.path.size();
            if (startsWith(mention.path, key.path) && later < spans.size()) {
                splices.replace(spans[spans.size() - 1 - later], tomlKey({name}));
            }
        }
    }
    index_ = after(splices, index_);
}

TableRef TomlText::append(const std::string& array, const TomlEntries& entries) {
    appendAll(array, {entries});
    return {array, count(array) - 1};
}

void TomlText::appendAll(const std::string& array, const std::vector<TomlEntries>& tables) {
    if (tables.empty()) {
        return;
    }
    std::vector<TomlEntries> checked = tables;
    for (TomlEntries& entries : checked) {
        for (auto& [key, source] : entries) {
            const TomlValue value(source);
            source = onOneLine(value.item(), value.text());
        }
    }
    TomlSplices splices(text(), index_->outline());
    if (const TomlItem* list = index_->listOf(array)) {
        std::vector<std::string> members;
        std::ranges::transform(checked, std::back_inserter(members), tomlTable);
        splices.add(*list, list->items.empty() ? nullptr : &list->items.back(), members);
    } else {
        const TomlItem& before = sectionBefore(array, *index_);
        const auto& others = index_->tablesOf(before.key.empty() ? array : before.key.front());
        splices.addSections(before, others.empty() ? before : *others.back().front(), array,
                            checked);
    }
    index_ = after(splices, index_);
}

void TomlText::move(const TableRef& table, int to) {
    const auto spanOf = [&](const TomlItem* part) {
        const std::size_t end =
            (part->isSection() && !part->items.empty() ? part->items.back() : *part).whole.end;
        return part->isSection() ? TextSpan{part->lead, std::min(text().find_first_of("\r\n", end),
                                                                 text().size())}
                                 : part->whole;
    };
    TomlSplices splices(text(), index_->outline());
    const int direction = to < table.index ? -1 : 1;
    for (int place = table.index; place != to + direction; place += direction) {
        const auto& comes =
            index_->partsOf({table.array, place == to ? table.index : place + direction});
        const auto& goes = index_->partsOf({table.array, place});
        std::string source;
        for (const TomlItem* part : comes) {
            source += source.empty() ? "" : text().contains('\r') ? "\r\n\r\n" : "\n\n";
            source += spanOf(part).in(text());
        }
        splices.replace(spanOf(goes.front()), std::move(source));
        for (const TomlItem* part : goes | std::views::drop(1)) {
            splices.replace(
                {text().find_last_not_of(" \t\r\n", part->lead - 1) + 1, spanOf(part).end}, {});
        }
    }
    index_ = after(splices, index_);
}

void TomlText::erase(const TableRef& table) { eraseAll({table}); }

void TomlText::eraseAll(const std::vector<TableRef>& tables) {
    TomlSplices splices(text(), index_->outline());
    std::map<const TomlItem*, std::vector<bool>> marked;
    for (const TableRef& table : tables) {
        const TomlItem* list = index_->listOf(table.array);
        for (const TomlItem* part : index_->partsOf(table)) {
            if (list == nullptr) {
                splices.eraseSection(*part);
            } else {
                marked[list].resize(list->items.size());
                marked[list][part - list->items.data()] = true;
            }
        }
    }
    for (const auto& [list, members] : marked) {
        splices.remove(*list, members, nullptr);
    }
    index_ = after(splices, index_);
}

} // namespace kanbanflow
