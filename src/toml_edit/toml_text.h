#pragma once

#include "base/diagnostic.h"
#include "toml_edit/toml_value.h"

#include <memory>
#include <optional>

namespace kanbanflow {

/// `{}` is the top level, and `{"node", 2}` the third node.
struct TableRef {
    std::string array;
    int index = 0;

    bool operator==(const TableRef&) const = default;
};

/// A key of a table, or one within that key's value. With no path, the table itself.
struct KeyRef {
    TableRef table;
    KeyPath path;

    bool operator==(const KeyRef&) const = default;
};

struct TomlPatch {
    KeyRef key;
    /// With none, the key is removed.
    std::optional<std::string> value;
    /// A new key goes above the others, not below.
    bool first = false;
};

/// A TOML text that changes only where it is told to. Comments go only with an erased table.
///
/// A change that cannot be made throws InputError and leaves the text as it was. Each call reads
/// the whole text again, so make many changes with the forms that take a list.
class TomlText {
public:
    /// Throws InputError if it is not TOML.
    explicit TomlText(std::string text);

    const std::string& text() const;
    int count(const std::string& array) const;

    /// The TOML source of the value, on one line and without comments.
    std::optional<std::string> valueOf(const TableRef& table, std::string_view key) const;
    std::optional<std::string> valueAt(const KeyRef& key) const;
    /// The keys directly within this one, in the order in which they are written.
    std::vector<std::string> keysIn(const KeyRef& key) const;
    /// What is written at a place that toml++ names.
    KeyRef keyAt(int line, int column) const;

    void set(const TableRef& table, std::string_view key, const std::string& tomlValue);
    void remove(const TableRef& table, std::string_view key);
    /// As if one after the other.
    void apply(const std::vector<TomlPatch>& patches);
    /// Gives the last part of each key a new name, where it stands.
    void renameKeys(const std::vector<std::pair<KeyRef, std::string>>& names);

    /// After the last of its kind; with none yet, in the order node, link, cue.
    TableRef append(const std::string& array, const TomlEntries& entries);
    void appendAll(const std::string& array, const std::vector<TomlEntries>& tables);
    /// To another place in its array, with the comment lines directly above it.
    void move(const TableRef& table, int to);
    /// With the comment lines directly above it.
    void erase(const TableRef& table);
    void eraseAll(const std::vector<TableRef>& tables);

private:
    std::shared_ptr<const class TomlIndex> index_;
};

} // namespace kanbanflow
