#pragma once

#include "toml_edit/toml_outline.h"

#include <utility>

namespace kanbanflow {

/// Keys, each with the TOML source of its value.
using TomlEntries = std::vector<std::pair<std::string, std::string>>;

/// Quoted and escaped.
std::string tomlString(std::string_view text);
/// With quotes only where they are needed.
std::string tomlKey(const KeyPath& path);
/// Exact, as in "1.5s".
std::string tomlDuration(double nanos);
std::string tomlList(const std::vector<std::string>& values);
std::string tomlTable(const TomlEntries& entries);
/// Braces round text such as "a = 1".
std::string inBraces(const std::vector<std::string>& assignments);

/// The text of a string. Any other value stays as it is written.
std::string plainText(std::string_view tomlValue);
bool sameMeaning(std::string_view oneValue, std::string_view otherValue);

/// The source of an item's value, on one line and without comments.
std::string onOneLine(const TomlItem& item, std::string_view text);

/// A value on its own, taken apart.
class TomlValue {
public:
    /// Throws InputError if it is not one value.
    explicit TomlValue(std::string_view source);

    const std::string& text() const { return text_; }
    const TomlItem& item() const { return item_; }
    bool isTable() const { return item_.form == TomlItem::Form::braces; }
    /// The sources of a list's members or a table's values, or else of the one value.
    std::vector<std::string> members() const;

private:
    std::string text_;
    TomlItem item_;
};

} // namespace kanbanflow
