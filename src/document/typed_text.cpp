#include "document/typed_text.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "document/edits.h"
#include "document/patches.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

constexpr const char* digits = "0123456789";

bool isQuote(char letter) { return letter == '"' || letter == '\''; }

bool isBetweenDigits(std::string_view text, std::size_t at) {
    return at > 0 && text.find_first_of(digits, at - 1) == at - 1 &&
           text.find_first_of(digits, at) == at + 1;
}

/// Splits at separators outside quotes. A quote counts only at the start of a word.
std::vector<std::string_view> split(std::string_view text, char separator, bool decimalCommas) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote != 0) {
            at += quote == '"' && letter == '\\' ? 1 : 0;
            quote = letter == quote ? '\0' : quote;
        } else if (isQuote(letter) && trimmed(text.substr(start, at - start)).empty()) {
            quote = letter;
        } else if (letter == separator && !(decimalCommas && isBetweenDigits(text, at))) {
            parts.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    if (const std::string_view last = trimmed(text.substr(start)); !last.empty()) {
        parts.push_back(last);
    }
    return parts;
}

std::string_view withoutBrackets(std::string_view text, char opening, char closing) {
    return text.starts_with(opening) && text.ends_with(closing)
               ? trimmed(text.substr(1, text.size() - 2))
               : text;
}

std::string tomlScalar(const Key& key, std::string_view typed) {
    std::string text = withDecimalPoint(plainText(typed));
    for (const std::string_view word : wordsOf(key)) {
        if (sameWord(word, text)) {
            return word == "true" || word == "false" ? std::string(word) : tomlString(word);
        }
    }
    const auto number = parseNumber(text);
    if (!number) {
        return tomlString(text);
    }
    if (key.type == ValueType::duration || key.type == ValueType::durations) {
        return tomlString(text + 's');
    }
    // As digits, a large seed stays exact.
    if (text.find_first_not_of(digits) == std::string::npos && text.front() != '0' &&
        text.size() < 19) {
        return text;
    }
    // In quotes, the reader refuses "1.000" where it wants a whole number.
    const bool takesFractions = key.type == ValueType::number || key.type == ValueType::point ||
                                key.type == ValueType::weights;
    return takesFractions || !text.contains('.') ? exactNumber(*number) : tomlString(text);
}

std::string tomlNamesFrom(std::string_view typed, const Graph& graph) {
    if (std::ranges::contains(graph.nodes, typed, &NodeSpec::name) && !isQuote(typed.front())) {
        return tomlString(typed);
    }
    const auto names = mapped(split(withoutBrackets(typed, '[', ']'), ',', false), plainText);
    return tomlNames(names);
}

std::string tomlNumbersFrom(const Key& key, std::string_view typed) {
    const std::string_view list = withoutBrackets(typed, '[', ']');
    // "400,0" is two numbers, but "1,5 s" is one.
    const bool decimalCommas = list.find_first_not_of("0123456789,.-") != std::string::npos;
    std::vector<std::string> values;
    for (const std::string_view part : split(list, ',', decimalCommas)) {
        values.push_back(tomlScalar(key, part));
    }
    return tomlList(values);
}

std::string tomlTableFrom(const Key& key, std::string_view typed) {
    TomlEntries entries;
    for (const std::string_view part : split(withoutBrackets(typed, '{', '}'), ',', true)) {
        auto sides = split(part, '=', false);
        // A pool's name alone stands for one of its units.
        if (key.type == ValueType::units && sides.size() == 1) {
            sides.emplace_back("1");
        }
        if (sides.size() != 2 || sides.front().empty()) {
            refuseEdit(say("write %1 as a name, \"=\" and its value", inQuotes(part)));
        }
        const std::string kind = plainText(sides.front());
        if (std::ranges::contains(entries, kind, &TomlEntries::value_type::first)) {
            refuseEdit(say("%1 is in this list twice", inQuotes(kind)));
        }
        entries.emplace_back(kind, tomlScalar(key, sides.back()));
    }
    return tomlTable(entries);
}

/// In quotes only if it would otherwise be read as something else.
std::string typedMember(const std::string& text) {
    const bool plain = !text.empty() && trimmed(text) == text &&
                       text.find_first_of(",=\n") == std::string::npos &&
                       text.find_first_of("\"'[{") != 0;
    return plain ? text : tomlString(text);
}

} // namespace

std::string withDecimalPoint(std::string text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos || !isBetweenDigits(text, comma)) {
        return text;
    }
    // "1,000" may mean one or a thousand, so it stays and is refused.
    const std::size_t end = std::min(text.find_first_not_of(digits, comma + 1), text.size());
    if (end - comma != 4 || text.starts_with("0,")) {
        text[comma] = '.';
    }
    return text;
}

std::string withShownUnit(const Key& key, const std::string& typed, std::string_view shown) {
    const std::string_view unit =
        shown.substr(std::min(shown.find_first_not_of("0123456789. "), shown.size()));
    const bool isBare = key.type == ValueType::duration && parseNumber(withDecimalPoint(typed));
    return isBare && parseTimeUnit(unit) ? std::string(trimmed(typed)).append(unit) : typed;
}

std::string tomlFromTyped(const Key& key, std::string_view typed, const Graph& graph) {
    using enum ValueType;
    if (key.type == text) {
        return tomlString(typed);
    }
    if (key.type == names) {
        return tomlNamesFrom(typed, graph);
    }
    if (key.type == durations || key.type == point) {
        return tomlNumbersFrom(key, typed);
    }
    const bool isByKind = key.type == weights || key.type == units || key.type == rates ||
                          ((key.type == duration || key.type == size) && typed.contains('='));
    return isByKind ? tomlTableFrom(key, typed) : tomlScalar(key, typed);
}

std::string typedFromToml(const Key& key, const std::string& tomlValue) {
    const TomlValue value(tomlValue);
    if (value.item().form == TomlItem::Form::scalar && key.type != ValueType::names) {
        return plainText(tomlValue);
    }
    std::vector<std::string> parts = value.members();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::string kind =
            value.isTable() ? typedMember(value.item().items[index].key.front()) + " = " : "";
        parts[index] = kind + typedMember(plainText(parts[index]));
    }
    return joinWith(parts, ", ");
}

} // namespace kanbanflow
