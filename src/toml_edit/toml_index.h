#pragma once

#include "toml_edit/toml_text.h"

#include <map>

namespace kanbanflow {

/// An item, as part of one table. That table may be spread over several sections.
struct TomlMention {
    const TomlItem* item = nullptr;
    /// Null for a section, and for the table itself.
    const TomlItem* parent = nullptr;
    /// The nearest item, this or one that holds it, before which a comment may stand.
    const TomlItem* anchor = nullptr;
    /// From the table down.
    KeyPath path;
};

bool startsWith(const KeyPath& path, const KeyPath& start);

/// A valid TOML text, with its tables found.
class TomlIndex {
public:
    explicit TomlIndex(std::string text);
    TomlIndex(const TomlIndex&) = delete;
    TomlIndex& operator=(const TomlIndex&) = delete;

    const std::string& text() const { return text_; }
    const TomlOutline& outline() const { return outline_; }

    /// The sections or braces of each table in an array. A table's own come first.
    using Tables = std::vector<std::vector<const TomlItem*>>;
    const Tables& tablesOf(const std::string& array) const;
    /// Throws InputError if there is no such table.
    const std::vector<const TomlItem*>& partsOf(const TableRef& table) const;
    /// The list, if the array is written as `array = [...]`.
    const TomlItem* listOf(const std::string& array) const;

    /// The table itself and then every key in it, however deep, in the order of the text.
    std::vector<TomlMention> mentionsIn(const TableRef& table) const;
    KeyRef keyAt(std::size_t offset) const;

private:
    std::string text_;
    TomlOutline outline_;
    std::vector<const TomlItem*> top_;
    std::map<std::string, Tables> arrays_;
};

} // namespace kanbanflow
