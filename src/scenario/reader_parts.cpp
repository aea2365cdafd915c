#include "scenario/reader_parts.h"

#include "base/suggestion.h"
#include "scenario/override.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

/// TOML turns a dotted name without quotes into nested tables.
void forEachSetting(const TomlField& table, const std::string& prefix, const Scenario& scenario,
                    const Topology& topology,
                    const std::function<void(const SettingAddress&, const TomlField&)>& take) {
    for (const TomlField& entry : table.entries()) {
        if (table.hasTooManyErrors()) {
            return;
        }
        const std::string name = prefix + entry.key();
        const SettingAddress address = addressOf(name, scenario, topology);
        if (entry.isTable() && (address.key == nullptr || address.key->knob != Knob::time)) {
            forEachSetting(entry, name + '.', scenario, topology, take);
        } else if (address.key == nullptr) {
            entry.reportAtKey(address.problem, TomlField::Code::unknownName);
        } else {
            entry.tryTo([&] { take(address, entry); });
        }
    }
}

} // namespace

TomlField required(const TomlField& table, const char* key) {
    auto field = table.entry(key);
    if (!field) {
        table.fail(say("this %1 needs \"%2\"", table.key(), key), TomlField::Code::missingKey);
    }
    return *field;
}

void refuseUnknownKeys(const TomlField& table, const std::vector<std::string_view>& known) {
    for (const TomlField& entry : table.entries()) {
        if (std::ranges::contains(known, entry.key()) || table.hasTooManyErrors()) {
            continue;
        }
        std::string hint = didYouMean(entry.key(), known);
        if (findKey(Scope::flow, entry.key()) != nullptr) {
            hint = say("; it belongs at the top of the file, above the first [[node]]");
        } else if (findKey(Scope::node, entry.key()) != nullptr) {
            hint = say("; it belongs under a [[node]]");
        } else if (findKey(Scope::link, entry.key()) != nullptr) {
            hint = say("; it belongs under a [[link]]");
        }
        entry.reportAtKey(say("unknown key %1", inQuotes(entry.key())) + hint,
                          TomlField::Code::unknownKey);
    }
}

std::string withAdvice(const ShapeError& error) {
    switch (error.code) {
    case ShapeError::Code::cycle:
        return say("%1; give the link that leads back loop = true, or set allow_deadlock = true",
                   error.reason);
    case ShapeError::Code::splitInLoop:
        return say("%1; reunite them first, at a node with join = true", error.reason);
    case ShapeError::Code::joinWithoutSplit:
        return say(R"(%1; give the node where they part route = "all")", error.reason);
    case ShapeError::Code::noSource:
        return say("%1; add a node that no link leads to", error.reason);
    default:
        return error.reason;
    }
}

NodeOrLink readNodeOrLink(const TomlField& field, const Graph& graph) {
    const std::string name = field.text();
    const NodeOrLink element = nodeOrLinkNamed(name, graph);
    if (element == NodeOrLink{}) {
        field.fail(noSuchNodeOrLink(name, graph), TomlField::Code::unknownName);
    }
    return element;
}

std::optional<Closeup> readCloseup(const TomlField& table, const Graph& graph) {
    const auto focus = table.entry("focus");
    if (!focus && !table.entry("zoom")) {
        return {};
    }
    return Closeup{required(table, "zoom").number(0.5, closestZoom),
                   focus ? readNodeOrLink(*focus, graph) : NodeOrLink{}};
}

std::vector<Setting> readSettingsTable(const TomlField& table, const Scenario& scenario,
                                       const Topology& topology) {
    std::vector<Setting> settings;
    forEachSetting(
        table, "", scenario, topology, [&](const SettingAddress& address, const TomlField& value) {
            for (const std::int32_t target : address.targets) {
                settings.append_range(readSettings(*address.key, value, scenario, target));
            }
        });
    return settings;
}

Scenario withOverrides(const Scenario& scenario, const TomlField& table) {
    Scenario changed = scenario;
    forEachSetting(table, "", scenario, Topology(scenario.graph),
                   [&](const SettingAddress& address, const TomlField& value) {
                       applyOverride(changed, address, value);
                   });
    return changed;
}

} // namespace kanbanflow
