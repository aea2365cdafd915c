#include "toml_edit/toml_splices.h"

#include "engine/text.h"

#include <algorithm>
#include <format>

namespace kanbanflow {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool hasComma(const TomlItem& item) { return item.comma.end > 0; }

std::size_t endOfKeys(const TomlItem& section) {
    return (section.items.empty() ? section : section.items.back()).whole.end;
}

} // namespace

TomlSplices::TomlSplices(std::string_view text, const TomlOutline& outline)
    : text_(text), outline_(outline),
      lineEnd_(text.substr(endOfLine(0)).starts_with('\r') ? "\r\n" : "\n") {}

std::size_t TomlSplices::startOfLine(std::size_t at) const {
    const std::size_t lineEnd = text_.substr(0, at).rfind('\n');
    return lineEnd == nowhere ? startOfText(text_) : lineEnd + 1;
}

std::size_t TomlSplices::endOfLine(std::size_t at) const {
    return std::min(text_.find_first_of("\r\n", at), text_.size());
}

std::size_t TomlSplices::startOfNextLine(std::size_t at) const {
    const std::size_t lineEnd = text_.find('\n', at);
    return lineEnd == nowhere ? text_.size() : lineEnd + 1;
}

std::size_t TomlSplices::pastSpaces(std::size_t at) const {
    return std::min(text_.find_first_not_of(" \t", at), text_.size());
}

bool TomlSplices::startsLine(std::size_t at) const {
    const std::size_t before = text_.substr(0, at).find_last_not_of(" \t");
    return before == nowhere || before < startOfText(text_) || text_[before] == '\n';
}

/// Whether at most a comment follows on this line.
bool TomlSplices::endsLine(std::size_t at) const {
    const std::string_view next = text_.substr(pastSpaces(at), 1);
    return next.find_first_not_of("#\r\n") == nowhere;
}

std::string TomlSplices::indentAt(std::size_t at) const {
    const std::size_t start = startOfLine(at);
    return std::string(TextSpan{start, pastSpaces(start)}.in(text_));
}

void TomlSplices::replace(TextSpan span, std::string text) {
    splices_.push_back({span, std::move(text)});
}

void TomlSplices::rescueComments(TextSpan span, const TomlItem& anchor) {
    const std::size_t at = anchor.whole.begin;
    for (auto comment =
             std::ranges::lower_bound(outline_.comments, span.begin, {}, &TextSpan::begin);
         comment != outline_.comments.end() && comment->begin < span.end; ++comment) {
        const std::string line = std::string(comment->in(text_)) + lineEnd_;
        startsLine(at) ? insert(startOfLine(at), indentAt(at) + line) : insert(at, line);
    }
}

void TomlSplices::replaceValue(const TomlItem& item, const TomlValue& value,
                               const TomlItem& anchor) {
    replaceValue(item, value.item(), value.text(), anchor);
}

void TomlSplices::replaceValue(const TomlItem& item, const TomlItem& wanted,
                               std::string_view wantedText, const TomlItem& anchor) {
    if (!sameMeaning(item.value.in(text_), wanted.value.in(wantedText)) &&
        !replaceMembers(item, wanted, wantedText, anchor)) {
        rescueComments(item.value, anchor);
        replace(item.value, onOneLine(wanted, wantedText));
    }
}

/// Succeeds where members only change, only go, or only come at the end.
bool TomlSplices::replaceMembers(const TomlItem& item, const TomlItem& wanted,
                                 std::string_view wantedText, const TomlItem& anchor) {
    if (item.form != wanted.form || item.items.empty() || wanted.items.empty()) {
        return false;
    }
    const bool byValue =
        item.form == TomlItem::Form::list && item.items.size() > wanted.items.size();
    std::vector<const TomlItem*> kept;
    std::vector<bool> gone;
    for (const TomlItem& member : item.items) {
        const TomlItem* next =
            kept.size() < wanted.items.size() ? &wanted.items[kept.size()] : nullptr;
        gone.push_back(
            next == nullptr || member.key != next->key ||
            (byValue && !sameMeaning(member.value.in(text_), next->value.in(wantedText))));
        if (!gone.back()) {
            kept.push_back(&member);
        }
    }
    if (kept.size() < std::min(item.items.size(), wanted.items.size())) {
        return false;
    }
    std::vector<std::string> added;
    for (std::size_t index = 0; index < wanted.items.size(); ++index) {
        const TomlItem& member = wanted.items[index];
        if (index < kept.size()) {
            replaceValue(*kept[index], member, wantedText, anchor);
        } else {
            added.push_back((member.key.empty() ? "" : tomlKey(member.key) + " = ") +
                            onOneLine(member, wantedText));
        }
    }
    added.empty() ? remove(item, gone, &anchor) : add(item, &item.items.back(), added);
    return true;
}

void TomlSplices::add(const TomlItem& parent, const TomlItem* after,
                      const std::vector<std::string>& sources) {
    const std::string inOneLine = joinWith(sources, ", ");
    if (parent.isSection()) {
        for (const std::string& source : sources) {
            addLine(parent, after, source);
        }
    } else if (after != nullptr) {
        addMembers(parent, *after, sources);
    } else if (!parent.items.empty()) {
        insert(parent.items.front().whole.begin, inOneLine + ", ");
    } else if (parent.form == TomlItem::Form::braces) {
        replace(parent.value, inBraces(sources));
    } else {
        insert(parent.value.begin + 1, inOneLine);
    }
}

void TomlSplices::addLine(const TomlItem& section, const TomlItem* after,
                          const std::string& source) {
    if (after != nullptr || !section.key.empty()) {
        const TomlItem& above = after != nullptr ? *after : section;
        const TomlItem& model =
            after != nullptr || section.items.empty() ? above : section.items[0];
        insert(endOfLine(above.whole.end), lineEnd_ + indentAt(model.whole.begin) + source);
    } else if (!section.items.empty()) {
        insert(startOfLine(section.items.front().lead), source + lineEnd_);
    } else if (outline_.sections.size() > 1) {
        insert(startOfLine(outline_.sections[1].lead), source + lineEnd_ + lineEnd_);
    } else {
        const bool onNewLine = startOfLine(text_.size()) == text_.size();
        insert(text_.size(), onNewLine ? source + lineEnd_ : lineEnd_ + source);
    }
}

void TomlSplices::addMembers(const TomlItem& parent, const TomlItem& after,
                             const std::vector<std::string>& sources) {
    const bool oneALine = parent.form == TomlItem::Form::list && startsLine(after.whole.begin);
    const std::string gap = oneALine ? lineEnd_ + indentAt(after.whole.begin) : " ";
    const std::string added = gap + joinWith(sources, ',' + gap);
    const std::size_t end = std::max(after.whole.end, after.comma.end);
    if (!hasComma(after)) {
        insert(end, ",");
    }
    insert(oneALine && endsLine(end) ? endOfLine(end) : end, added + (hasComma(after) ? "," : ""));
}

void TomlSplices::addSections(const TomlItem& after, const TomlItem& model,
                              const std::string& array, const std::vector<TomlEntries>& tables) {
    const std::string indent = model.key.empty() ? "" : indentAt(model.whole.begin);
    const std::string keyIndent =
        model.items.empty() ? indent : indentAt(model.items.front().whole.begin);
    std::vector<std::string> sections;
    for (const TomlEntries& entries : tables) {
        std::string& section = sections.emplace_back(indent + "[[" + tomlKey({array}) + "]]");
        for (const auto& [key, value] : entries) {
            section += std::format("{}{}{} = {}", lineEnd_, keyIndent, tomlKey({key}), value);
        }
    }
    const std::string gap = lineEnd_ + lineEnd_;
    const std::string added = joinWith(sections, gap);

    const bool isLast = &after == &outline_.sections.back();
    const std::size_t limit = isLast ? text_.size() : startOfLine((&after + 1)->lead);
    if (after.key.empty() && after.items.empty()) {
        const std::size_t last = text_.substr(0, limit).find_last_not_of(" \t\r\n");
        if (last == nowhere || last < startOfText(text_)) {
            insert(limit, added + (isLast ? lineEnd_ : gap));
        } else {
            insert(endOfLine(last), gap + added);
        }
        return;
    }
    // Comment lines directly below the last key belong to its section.
    std::size_t at = endOfLine(endOfKeys(after));
    while (startOfNextLine(at) < limit &&
           text_.substr(pastSpaces(startOfNextLine(at))).starts_with('#')) {
        at = endOfLine(startOfNextLine(at));
    }
    insert(at, gap + added);
}

void TomlSplices::removeItem(const TomlItem& item, const TomlItem* anchor) {
    const bool commaIsNext = hasComma(item) && item.comma.begin == pastSpaces(item.whole.end);
    TextSpan span{item.whole.begin, commaIsNext ? item.comma.end : item.whole.end};
    if (startsLine(span.begin) && endsLine(span.end)) {
        span = {startOfLine(anchor == nullptr ? item.lead : span.begin), startOfNextLine(span.end)};
    } else if (commaIsNext && !endsLine(span.end)) {
        span.end = pastSpaces(span.end);
    }
    if (anchor != nullptr) {
        rescueComments(span, *anchor);
    }
    replace(span, {});
    if (hasComma(item) && !commaIsNext) {
        replace(item.comma, {});
    }
}

void TomlSplices::remove(const TomlItem& parent, const std::vector<bool>& marked,
                         const TomlItem* anchor) {
    const TomlItem* lastKept = nullptr;
    for (std::size_t index = 0; index < marked.size(); ++index) {
        const TomlItem& item = parent.items[index];
        if (marked[index]) {
            removeItem(item, parent.isSection() ? &item : anchor);
        } else {
            lastKept = &item;
        }
    }
    // A list that did not end in a comma must not come to.
    if (lastKept != nullptr && hasComma(*lastKept) && !hasComma(parent.items.back())) {
        const TextSpan comma = lastKept->comma;
        replace({comma.begin, endsLine(comma.end) ? comma.end : pastSpaces(comma.end)}, {});
    }
}

void TomlSplices::removeHeader(const TomlItem& section) {
    const std::size_t start = startOfLine(section.lead);
    const std::size_t above = text_.substr(0, start).find_last_not_of(" \t\r\n");
    if (above != nowhere && above >= startOfText(text_)) {
        replace({startOfNextLine(above), start}, {});
    }
    removeItem(section, &section);
}

void TomlSplices::eraseSection(const TomlItem& section) {
    const std::size_t next = text_.find_first_not_of(" \t\r\n", endOfLine(endOfKeys(section)));
    replace({startOfLine(section.lead), next == nowhere ? text_.size() : startOfLine(next)}, {});
}

std::string TomlSplices::result() {
    std::ranges::stable_sort(splices_, {}, [](const Splice& splice) {
        return std::pair(splice.span.begin, splice.span.end);
    });
    std::string result;
    std::size_t done = 0;
    for (const auto& [span, text] : splices_) {
        result += TextSpan{done, std::max(done, span.begin)}.in(text_);
        result += text;
        done = std::max(done, span.end);
    }
    result += text_.substr(done);

    // Where the last lines went, the text still ends as it did.
    if (done == text_.size() && result.ends_with('\n') && !splices_.empty() &&
        splices_.back().span.begin < done) {
        const std::size_t last = result.find_last_not_of(" \t\r\n");
        result.erase(last == nowhere ? 0 : result.find_first_of("\r\n", last));
        result += text_.ends_with('\n') && result.size() > startOfText(result) ? lineEnd_ : "";
    }
    return result;
}

} // namespace kanbanflow
