#include "toml_edit/toml_value.h"

#include "base/quantity.h"

#include "base/suggestion.h"
#include "base/toml_field.h"

#include "engine/text.h"

#include <algorithm>

#include <cmath>
#include <format>

namespace kanbanflow {
namespace {

std::string asDocument(std::string_view value) { return "value = " + std::string(value); }

toml::table parseValue(std::string_view value) { return parseToml(asDocument(value), "value"); }

bool isBareKey(std::string_view key) {
    return !key.empty() && std::ranges::all_of(key, [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
    });
}

} // namespace

std::string tomlString(std::string_view text) {
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view escapes = "\"\\nrt";
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (const std::size_t index = special.find(letter); index != std::string_view::npos) {
            quoted += {'\\', escapes[index]};
        } else if (code < 0x20 || code == 0x7f) {
            quoted += std::format("\\u{:04X}", code);
        } else {
            quoted += letter;
        }
    }
    return quoted + '"';
}

std::string tomlKey(const KeyPath& path) {
    std::string key;
    for (const std::string& part : path) {
        key += (key.empty() ? "" : ".") + (isBareKey(part) ? part : tomlString(part));
    }
    return key;
}

std::string tomlDuration(double nanos) {
    const double whole = std::round(nanos);
    Unit unit = timeUnitFor(whole);
    // 130 s is no round number of minutes.
    if (unit.size > oneSecond && std::fmod(whole, unit.size / 100) != 0) {
        unit = {"s", oneSecond};
    }
    return tomlString(
        std::format("{}{}", exactNumber(whole / unit.size), unit.name == "µs" ? "us" : unit.name));
}

std::string tomlList(const std::vector<std::string>& values) {
    return std::format("[{}]", joinWith(values, ", "));
}

std::string inBraces(const std::vector<std::string>& assignments) {
    return assignments.empty() ? "{}" : std::format("{{ {} }}", joinWith(assignments, ", "));
}

std::string tomlTable(const TomlEntries& entries) {
    std::vector<std::string> assignments;
    for (const auto& [key, value] : entries) {
        assignments.push_back(tomlKey({key}) + " = " + value);
    }
    return inBraces(assignments);
}

std::string plainText(std::string_view tomlValue) {
    if (tomlValue.find_first_of("\"'") != 0) {
        return std::string(tomlValue);
    }
    return parseValue(tomlValue)["value"].value_or(std::string());
}

bool sameMeaning(std::string_view oneValue, std::string_view otherValue) {
    if (oneValue == otherValue) {
        return true;
    }
    const toml::table one = parseValue(oneValue);
    const toml::table other = parseValue(otherValue);
    if (one["value"].is_number() && other["value"].is_number() &&
        one["value"].type() != other["value"].type()) {
        return one["value"].value<double>() == other["value"].value<double>();
    }
    return one == other;
}

std::string onOneLine(const TomlItem& item, std::string_view text) {
    const std::string_view source = item.value.in(text);
    if (!source.contains('\n')) {
        return std::string(source);
    }
    if (item.form == TomlItem::Form::scalar) {
        return tomlString(plainText(source));
    }
    std::vector<std::string> members;
    for (const TomlItem& member : item.items) {
        members.push_back((member.key.empty() ? "" : tomlKey(member.key) + " = ") +
                          onOneLine(member, text));
    }
    return item.form == TomlItem::Form::list ? tomlList(members) : inBraces(members);
}

TomlValue::TomlValue(std::string_view source) : text_(asDocument(source)) {
    if (parseValue(source).size() != 1) {
        throw InputError("value", say("%1 is more than one value", inQuotes(source)));
    }
    item_ = std::move(outlineOf(text_).sections.front().items.front());
}

std::vector<std::string> TomlValue::members() const {
    if (item_.form == TomlItem::Form::scalar) {
        return {onOneLine(item_, text_)};
    }
    std::vector<std::string> sources;
    for (const TomlItem& member : item_.items) {
        sources.push_back(onOneLine(member, text_));
    }
    return sources;
}

} // namespace kanbanflow
