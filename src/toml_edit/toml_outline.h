#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kanbanflow {

/// The parts of a dotted key, without their quotes.
using KeyPath = std::vector<std::string>;

/// Bytes of a text.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
    bool holds(std::size_t at) const { return begin <= at && at < end; }
};

/// A key with its value, a member of a list, or a header with the keys under it.
struct TomlItem {
    enum class Form : std::uint8_t { scalar, list, braces, section, arraySection };

    Form form = Form::scalar;
    KeyPath key;
    std::vector<TextSpan> keySpans;
    /// Of a section, only the header.
    TextSpan whole;
    TextSpan value;
    std::vector<TomlItem> items;
    /// The comma that follows it, if any.
    TextSpan comma;
    /// Where the comment lines directly above it begin; with none, `whole.begin`.
    std::size_t lead = 0;

    bool isSection() const { return form == Form::section || form == Form::arraySection; }
};

/// Where everything is written. toml++ keeps no place for a comment, a comma, or the second
/// mention of a dotted key, and a patch needs them all.
struct TomlOutline {
    /// The first is the top level, which has no header.
    std::vector<TomlItem> sections;
    std::vector<TextSpan> comments;
};

/// The text must be valid TOML.
TomlOutline outlineOf(std::string_view text);

/// Past any byte order mark.
std::size_t startOfText(std::string_view text);

} // namespace kanbanflow
