#include "base/syntax_hint.h"

#include "base/quantity.h"

#include "engine/text.h"

#include <algorithm>

namespace kanbanflow {
namespace {

bool hasAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.contains(part); });
}

std::string_view lineOf(std::string_view text, std::size_t number) {
    for (; number > 1 && !text.empty(); --number) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return text.substr(0, text.find_first_of("#\r\n"));
}

/// For what an editor, a word processor or a web page has done to the text.
std::string hintOnSaving(std::string_view text, std::string_view line, std::string_view complaint) {
    if (hasAny(complaint, {"utf-8"}) || text.contains('\0')) {
        return say("save the file as UTF-8 text");
    }
    if (text.starts_with("{\\rtf")) {
        return say("save the file as plain text, not as rich text");
    }
    if (hasAny(complaint, {"after '\\r'"})) {
        return say("save the file with LF or CRLF line endings");
    }
    if (trimmed(line).starts_with("```")) {
        return say("remove this line, which is Markdown");
    }
    if (hasAny(complaint, {"\\u00A0", "\\u202F", "\\u3000", "\\u200B", "\\uFEFF", "\u200b"})) {
        return say("there is a no-break or invisible space here; replace it with a plain one");
    }
    return {};
}

/// For a value that does not start with a quote.
std::string hintOnBareValue(std::string_view value) {
    std::string withPoint(value);
    std::ranges::replace(withPoint, ',', '.');
    if (parseNumber(value)) {
        return value.starts_with('.') ? say("write a 0 before the point") : "";
    }
    if (parseDuration(value)) {
        return say("put a time with a unit in quotes, as in \"200ms\"");
    }
    if (parseDuration(withPoint)) {
        return say("write decimals with a point, and thousands with no separator");
    }
    if (value.ends_with('%')) {
        return say("write a share as a number, as in 0.1 for a tenth");
    }
    if (sameWord(value, "true") || sameWord(value, "false")) {
        return say("write true and false in small letters");
    }
    if (value.starts_with('{') && !hasAny(value, {"}"})) {
        return say("a table in braces must stay on one line");
    }
    const bool isWord = value.find_first_of("[{+-0123456789") != 0 && !value.empty();
    return isWord || parseSize(value) ? say("put text in quotes") : "";
}

std::string hintOnTyping(std::string_view line, std::string_view complaint) {
    const std::size_t equals = line.find('=');
    const std::string_view value =
        equals == std::string_view::npos ? "" : trimmed(line.substr(equals + 1));
    if (hasAny(complaint, {"redefine"})) {
        return say("a table takes each key once; a line such as [[node]] may be missing above it");
    }
    if (hasAny(complaint, {"escape sequence", "unicode scalar"})) {
        return say("write a backslash twice, or a path with /");
    }
    if (hasAny(complaint, {"expected '='"})) {
        return say("write it as key = value, with no space in the key");
    }
    if (hasAny(complaint, {"saw '/'", "saw ';'"}) && !hasAny(value, {"/s"})) {
        return say("a comment starts with #");
    }
    if (hasAny(line, {"“", "”", "„"}) || value.starts_with("‘") || value.starts_with("’")) {
        return say("use straight quotes (\") in place of curly ones");
    }
    if (value.find_first_of("\"'") == 0) {
        return std::ranges::count(value, value.front()) == 1 ? say("a closing quote may be missing")
                                                             : "";
    }
    return hintOnBareValue(value);
}

} // namespace

std::string syntaxHint(std::string_view text, std::size_t lineNumber, std::string_view complaint) {
    const std::string_view line = lineOf(text, lineNumber);
    const std::string hint = hintOnSaving(text, line, complaint);
    return hint.empty() ? hintOnTyping(line, complaint) : hint;
}

} // namespace kanbanflow
