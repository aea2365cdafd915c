#include "toml_edit/toml_outline.h"

#include "toml_edit/toml_value.h"

#include <algorithm>

namespace kanbanflow {
namespace {

using Form = TomlItem::Form;

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text), at_(startOfText(text)) {}

    TomlOutline scan() {
        outline_.sections.push_back({.form = Form::section, .whole = {at_, at_}, .lead = at_});
        for (std::size_t lead = skipGap(true); at_ < text_.size(); lead = skipGap(false)) {
            TomlItem item{.whole = {at_, at_}, .lead = lead};
            if (next() == '[') {
                readHeader(item);
                outline_.sections.push_back(std::move(item));
            } else {
                readEntry(item);
                outline_.sections.back().items.push_back(std::move(item));
            }
        }
        return std::move(outline_);
    }

private:
    char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    bool isAt(std::string_view word) const { return text_.substr(at_).starts_with(word); }
    void advance(std::size_t count) { at_ = std::min(at_ + count, text_.size()); }
    void skipTo(const char* stops) {
        at_ = std::min(text_.find_first_of(stops, at_), text_.size());
    }
    void skipAll(const char* letters) {
        at_ = std::min(text_.find_first_not_of(letters, at_), text_.size());
    }

    /// Skips spaces, line ends and comments. Gives the lead of what follows.
    std::size_t skipGap(bool onOwnLine) {
        std::size_t lead = std::string_view::npos;
        for (skipAll(" \t\r"); next() == '#' || next() == '\n'; skipAll(" \t\r")) {
            if (next() == '#') {
                const std::size_t begin = at_;
                skipTo("\r\n");
                outline_.comments.push_back({begin, at_});
                lead = onOwnLine ? std::min(lead, begin) : lead;
                skipAll("\r");
            } else {
                lead = std::string_view::npos;
            }
            advance(1);
            onOwnLine = true;
        }
        return std::min(lead, at_);
    }

    void skipString() {
        const std::string quote(1, next());
        const std::string triple(3, next());
        const std::string& closing = isAt(triple) ? triple : quote;
        advance(closing.size());
        while (at_ < text_.size() && !isAt(closing)) {
            advance(quote == "\"" && next() == '\\' ? 2 : 1);
        }
        // A multi-line string may end in quotes of its own.
        skipAll(quote.c_str());
    }

    bool isAtString() const { return next() == '"' || next() == '\''; }

    void readKey(TomlItem& item) {
        for (bool more = true; more;) {
            skipAll(" \t");
            const std::size_t begin = at_;
            const bool quoted = isAtString();
            quoted ? skipString() : skipTo(" \t.=]");
            const std::string_view part =
                item.keySpans.emplace_back(TextSpan{begin, at_}).in(text_);
            item.key.push_back(quoted ? plainText(part) : std::string(part));
            skipAll(" \t");
            more = next() == '.';
            advance(1);
        }
    }

    void readHeader(TomlItem& item) {
        item.form = isAt("[[") ? Form::arraySection : Form::section;
        skipAll("[");
        readKey(item);
        skipAll("]");
        item.whole.end = at_;
    }

    void readEntry(TomlItem& item) {
        readKey(item);
        skipAll(" \t");
        readValue(item);
    }

    void readValue(TomlItem& item) {
        const std::size_t begin = at_;
        if (next() == '[' || next() == '{') {
            readMembers(item);
        } else if (isAtString()) {
            skipString();
        } else {
            // A date and its time may have a space between them.
            skipTo(",]}#\r\n");
            at_ = text_.find_last_not_of(" \t", at_ - 1) + 1;
        }
        item.value = {begin, at_};
        item.whole.end = at_;
    }

    void readMembers(TomlItem& item) {
        item.form = next() == '[' ? Form::list : Form::braces;
        advance(1);
        for (std::size_t lead = skipGap(false); at_ < text_.size() && !isAt("]") && !isAt("}");
             lead = skipGap(false)) {
            if (next() == ',') {
                item.items.back().comma = {at_, at_ + 1};
                advance(1);
                continue;
            }
            TomlItem& member = item.items.emplace_back(TomlItem{.whole = {at_, at_}, .lead = lead});
            item.form == Form::list ? readValue(member) : readEntry(member);
        }
        advance(1);
    }

    std::string_view text_;
    std::size_t at_;
    TomlOutline outline_;
};

} // namespace

TomlOutline outlineOf(std::string_view text) { return Scanner(text).scan(); }

std::size_t startOfText(std::string_view text) { return text.starts_with("\xef\xbb\xbf") ? 3 : 0; }

} // namespace kanbanflow
