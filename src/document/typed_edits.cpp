#include "document/edits.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "document/flow_edit.h"
#include "document/typed_text.h"

#include "engine/text.h"
#include "scenario/reader.h"

namespace kanbanflow {
namespace {

const Key& keyNamed(Scope scope, std::string_view name) {
    const Key* key = findKey(scope, name);
    if (key == nullptr) {
        refuseEdit(say("unknown key %1", inQuotes(name)));
    }
    return *key;
}

/// Leaving a field as it was must not respell a sound value.
bool isWrittenSo(const Key& key, std::string_view typed, const KeyRef& place, FlowEdit& edit) {
    const auto written = edit.toml().valueAt(place);
    if (!written || trimmed(typedFromToml(key, *written)) != typed) {
        return false;
    }
    Scenario scratch = edit.before();
    return attempt([&] { requireValid(key, *written, scratch, place.table.index); }).has_value();
}

/// What must come or go with a link's new value for the link to be read.
std::vector<TomlPatch> companionsOf(const Key& key, const std::string& value, LinkId id,
                                    FlowEdit& edit) {
    const LinkSpec& link = edit.graph().links[id];
    const auto isWritten = [&](const char* name) {
        return edit.toml().valueAt(linkKey(id, name)).has_value();
    };
    if (key.name == "policy" && plainText(value) == "bounded" && !isWritten("capacity")) {
        const int capacity =
            link.policy == Policy::kanban ? link.trays : edit.graph().defaultWip(link);
        return {{linkKey(id, "capacity"), std::to_string(capacity)}};
    }
    if (key.name == "loop" && value == "true" && link.policy != Policy::unbounded) {
        return {{linkKey(id, "policy"), {}}};
    }
    return {};
}

/// A change of kinds or of ends may be half of what its author has in mind, and a typing error
/// there should not cost keys all over the flow. It shows as a problem instead, with mends.
bool reachesFar(const Key& key, const std::optional<std::string>& value) {
    return key.type == ValueType::weights || key.type == ValueType::names ||
           (key.name == "loop" && value != "true");
}

/// Pools come and go with the nodes that use them.
std::string withUses(const std::string& text, NodeId id, const std::optional<std::string>& value) {
    FlowEdit edit(text);
    const Graph& graph = edit.graph();
    TomlText& toml = edit.toml();
    toml.apply({{nodeKey(id, "uses"), value}});
    for (const std::string& name : toml.keysIn(nodeKey(id, "uses"))) {
        if (!std::ranges::contains(graph.pools, name, &PoolSpec::name)) {
            if (namesIn(graph).contains(name) || toml.count("pool") >= limits::pools) {
                refuseEdit(
                    say("there can be no new pool %1: its name is taken, or there are too many",
                        inQuotes(name)));
            }
            toml.append(
                "pool",
                {{"name", tomlString(name)},
                 {"size", toml.valueAt({tableOf(Scope::node, id), {"uses", name}}).value_or("1")}});
        }
    }
    Scenario now = readKeysOnly(toml.text());
    if (value) {
        requireValid(*findKey(Scope::node, "uses"), *value, now, id);
    }
    std::vector<TableRef> unused;
    for (const Use use : graph.nodes[id].uses) {
        if (std::ranges::none_of(now.graph.nodes, [&](const NodeSpec& node) {
                return std::ranges::contains(node.uses, use.pool, &Use::pool);
            })) {
            unused.push_back(tableOf(Scope::pool, use.pool));
        }
    }
    toml.eraseAll(unused);
    return edit.finishAndPrune(nodeKey(id, "uses"));
}

} // namespace

std::string setTyped(const std::string& text, Scope scope, std::int32_t id,
                     std::string_view keyName, const std::string& typed) {
    const Key& key = keyNamed(scope, keyName);
    const std::string_view wanted = trimmed(typed);
    if (key.name == "name" && scope != Scope::pool && (scope == Scope::node || !wanted.empty())) {
        return rename(text, scope, id, typed);
    }
    FlowEdit edit(text);
    requireThatExists(edit.graph(), scope, id);
    const KeyRef place{tableOf(scope, id), {std::string(keyName)}};
    std::optional<std::string> value;
    if (!wanted.empty()) {
        if (isWrittenSo(key, wanted, place, edit)) {
            return text;
        }
        value = tomlFromTyped(key, wanted, edit.graph());
        if (Scenario scratch = edit.before(); key.type != ValueType::units) {
            requireValid(key, *value, scratch, id);
        }
    } else if (key.name == "from" || key.name == "to") {
        refuseEdit(say("a link needs %1", inQuotes(key.name)));
    }
    if (key.type == ValueType::units) {
        return withUses(text, id, value);
    }
    std::vector<TomlPatch> patches{{place, value}};
    if (scope == Scope::link && value) {
        patches.append_range(companionsOf(key, *value, id, edit));
    }
    edit.toml().apply(patches);
    return reachesFar(key, value) ? edit.finish() : edit.finishAndPrune(place);
}

std::map<std::string, std::string> typedValuesOf(const std::string& text, Scope scope,
                                                 std::int32_t id) {
    const TomlText toml(text);
    std::map<std::string, std::string> values;
    for (const std::string& name : toml.keysIn({tableOf(scope, id), {}})) {
        if (const Key* key = findKey(scope, name)) {
            values[name] = typedFromToml(*key, toml.valueOf(tableOf(scope, id), name).value_or(""));
        }
    }
    return values;
}

} // namespace kanbanflow
