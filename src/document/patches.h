#pragma once

#include "scenario/keys.h"
#include "toml_edit/toml_text.h"

#include <set>

namespace kanbanflow {

// The small pieces of which edits and mends are made.

TableRef tableOf(Scope scope, std::int32_t id);
KeyRef nodeKey(NodeId id, std::string_view key);
KeyRef linkKey(LinkId id, std::string_view key);

/// Throws InputError.
[[noreturn]] void refuseEdit(const std::string& cause);
/// Throws InputError if there is no such node or link.
void requireThatExists(const Graph& graph, Scope scope, std::int32_t id);
/// Throws the reader's own InputError if the key cannot have this value. Changes `scratch`.
void requireValid(const Key& key, const std::string& tomlValue, Scenario& scratch, std::int32_t id);

/// For each node, the kinds that can come to it, `none` among them.
std::vector<std::vector<Kind>> kindsAtNodes(const Graph& graph);
std::set<std::string> namesIn(const Graph& graph);
/// The stem, or else the first of "stem 2", "stem 3" and so on that is free. It is then taken.
std::string takeFreeName(std::set<std::string>& taken, const std::string& stem);

std::vector<std::string> namesOf(const std::vector<NodeId>& ids, const Graph& graph);
/// The names in `from`, `to` or `when` as they are written, whether or not they exist.
std::vector<std::string> writtenNames(const TomlText& toml, const KeyRef& key);
/// One name in quotes, or a list of several.
std::string tomlNames(const std::vector<std::string>& names);
/// Drops from `when` the kinds that no source lists, and the key if that is all of them.
TomlPatch withoutUnknownKinds(const TomlText& toml, LinkId link, const Graph& graph);

/// Gives a table by kind a value for just these kinds, taking its first value for any that it
/// lacks. Where items have no kind, that first value replaces the table.
TomlPatch fittedToKinds(const TomlText& toml, const KeyRef& key, const std::vector<Kind>& kinds,
                        const Graph& graph);

/// The value of a `set` key that makes these settings, and keeps the others that `table` has.
std::string settingsTable(const std::vector<Setting>& settings, const Scenario& scenario,
                          const std::string& table = "{}");

/// The keys of a link but its name, between other ends.
TomlEntries copyOfLink(const TomlText& toml, LinkId id, const std::vector<std::string>& from,
                       const std::vector<std::string>& to);
TomlEntries plainLink(const std::string& from, const std::string& to);
/// The keys of a table but these.
TomlEntries entriesExcept(const TomlText& toml, const TableRef& table,
                          const std::set<std::string>& skipped);

} // namespace kanbanflow
