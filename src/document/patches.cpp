#include "document/patches.h"

#include "base/toml_field.h"

#include "base/quantity.h"
#include "engine/text.h"
#include "scenario/setting_address.h"

namespace kanbanflow {

TableRef tableOf(Scope scope, std::int32_t id) {
    return scope == Scope::flow ? TableRef{}
                                : TableRef{scope == Scope::node   ? "node"
                                           : scope == Scope::link ? "link"
                                                                  : "pool",
                                           id};
}

KeyRef nodeKey(NodeId id, std::string_view key) {
    return {tableOf(Scope::node, id), {std::string(key)}};
}

KeyRef linkKey(LinkId id, std::string_view key) {
    return {tableOf(Scope::link, id), {std::string(key)}};
}

void refuseEdit(const std::string& cause) { throw InputError("edit", cause); }

void requireThatExists(const Graph& graph, Scope scope, std::int32_t id) {
    if (scope == Scope::node && (id < 0 || id >= graph.nodeCount())) {
        refuseEdit(say("there is no such node"));
    }
    if (scope == Scope::pool && (id < 0 || id >= graph.poolCount())) {
        refuseEdit(say("there is no such pool"));
    }
    if (scope == Scope::link && (id < 0 || id >= graph.linkCount())) {
        refuseEdit(say("there is no such link"));
    }
}

void requireValid(const Key& key, const std::string& tomlValue, Scenario& scratch,
                  std::int32_t id) {
    const TomlField::Origin origin{std::string(key.name), false};
    const toml::table holder = parseToml("value = " + tomlValue, origin.name);
    assign(key, TomlField(origin, origin.name, *holder.get("value"), {}), scratch, id);
}

std::vector<std::vector<Kind>> kindsAtNodes(const Graph& graph) {
    const Topology topology(graph);
    std::vector<std::vector<Kind>> kinds(graph.nodes.size());
    for (Kind kind = none; kind < std::ssize(graph.kinds); ++kind) {
        const std::vector<bool> visited = topology.nodesVisitedBy(kind);
        for (NodeId id = 0; id < graph.nodeCount(); ++id) {
            if (visited[id]) {
                kinds[id].push_back(kind);
            }
        }
    }
    return kinds;
}

std::set<std::string> namesIn(const Graph& graph) {
    std::set<std::string> names;
    std::ranges::transform(graph.nodes, std::inserter(names, names.end()), &NodeSpec::name);
    std::ranges::transform(graph.links, std::inserter(names, names.end()), &LinkSpec::name);
    std::ranges::transform(graph.pools, std::inserter(names, names.end()), &PoolSpec::name);
    return names;
}

std::string takeFreeName(std::set<std::string>& taken, const std::string& stem) {
    // A copy of "Step 2" is "Step 3", not "Step 2 2".
    const std::size_t space = stem.find_last_not_of("0123456789");
    const bool numbered = space != std::string::npos && stem[space] == ' ';
    const std::string start = numbered ? stem.substr(0, space + 1) : stem + ' ';
    std::string name = stem;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = start + std::to_string(number);
    }
    return name;
}

std::vector<std::string> namesOf(const std::vector<NodeId>& ids, const Graph& graph) {
    std::vector<std::string> names;
    for (const NodeId id : ids) {
        names.push_back(graph.nodes[id].name);
    }
    return names;
}

std::vector<std::string> writtenNames(const TomlText& toml, const KeyRef& key) {
    const auto source = toml.valueAt(key);
    auto names = source ? TomlValue(*source).members() : std::vector<std::string>{};
    std::ranges::transform(names, names.begin(), plainText);
    return names;
}

std::string tomlNames(const std::vector<std::string>& names) {
    std::vector<std::string> quoted(names.size());
    std::ranges::transform(names, quoted.begin(), tomlString);
    return quoted.size() == 1 ? quoted.front() : tomlList(quoted);
}

TomlPatch withoutUnknownKinds(const TomlText& toml, LinkId link, const Graph& graph) {
    const KeyRef key = linkKey(link, "when");
    auto kinds = writtenNames(toml, key);
    std::erase_if(kinds,
                  [&](const auto& kind) { return !std::ranges::contains(graph.kinds, kind); });
    return kinds.empty() ? TomlPatch{key, {}} : TomlPatch{key, tomlNames(kinds)};
}

TomlPatch fittedToKinds(const TomlText& toml, const KeyRef& key, const std::vector<Kind>& kinds,
                        const Graph& graph) {
    const auto valueFor = [&](const std::string& kind) {
        return toml.valueAt({key.table, {key.path.front(), kind}}).value_or("");
    };
    const std::vector<std::string> written = toml.keysIn(key);
    const std::string usual = valueFor(written.front());
    if (kinds.empty() || kinds.front() == none) {
        return {key, usual};
    }
    std::vector<std::string> wanted;
    for (const Kind kind : kinds) {
        wanted.push_back(graph.kinds[kind]);
    }
    std::ranges::stable_sort(wanted, {},
                             [&](const auto& kind) { return std::ranges::find(written, kind); });
    TomlEntries entries;
    for (const std::string& kind : wanted) {
        entries.emplace_back(kind, std::ranges::contains(written, kind) ? valueFor(kind) : usual);
    }
    return {key, tomlTable(entries)};
}

TomlEntries entriesExcept(const TomlText& toml, const TableRef& table,
                          const std::set<std::string>& skipped) {
    TomlEntries entries;
    for (const std::string& key : toml.keysIn({table, {}})) {
        if (!skipped.contains(key)) {
            entries.emplace_back(key, toml.valueOf(table, key).value_or(""));
        }
    }
    return entries;
}

std::string settingsTable(const std::vector<Setting>& settings, const Scenario& scenario,
                          const std::string& table) {
    std::vector<TomlPatch> patches;
    for (const auto& [name, setting] : withNames(settings, scenario, Topology(scenario.graph))) {
        KeyPath path{"set", name};
        if (setting.knob == Knob::time && setting.detail != none) {
            path.push_back(scenario.graph.kinds[setting.detail]);
        }
        patches.push_back({{{}, path},
                           setting.value == noLimit ? tomlString("unlimited")
                           : isTime(setting.knob)   ? tomlDuration(setting.value)
                                                    : exactNumber(setting.value)});
    }
    TomlText toml("set = " + table);
    toml.apply(patches);
    return toml.valueOf({}, "set").value_or(table);
}

TomlEntries copyOfLink(const TomlText& toml, LinkId id, const std::vector<std::string>& from,
                       const std::vector<std::string>& to) {
    TomlEntries entries = entriesExcept(toml, tableOf(Scope::link, id), {"name", "from", "to"});
    entries.insert(entries.begin(), {{"from", tomlNames(from)}, {"to", tomlNames(to)}});
    return entries;
}

TomlEntries plainLink(const std::string& from, const std::string& to) {
    return {{"from", tomlString(from)}, {"to", tomlString(to)}};
}

} // namespace kanbanflow
