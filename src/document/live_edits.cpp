#include "document/edits.h"

#include "base/quantity.h"
#include "document/patches.h"
#include "scenario/override.h"
#include "scenario/reader.h"

#include "engine/text.h"

#include <cassert>
#include <cmath>

namespace kanbanflow {
namespace {

const Key& checkedKeyOf(const Setting& setting, const Graph& graph) {
    requireThatExists(graph, keyOf(setting.knob).scope, setting.target);
    return keyOf(setting, graph);
}

/// Turns the difference between two scenarios into patches of the first one's text.
class SettingWriter {
public:
    SettingWriter(const TomlText& toml, const Scenario& before, const Scenario& after)
        : toml_(toml), before_(before), after_(after), scratch_(after), topology_(after.graph),
          kinds_(kindsAtNodes(after.graph)) {}

    void write(const Setting& setting) {
        const Key& key = checkedKeyOf(setting, after_.graph);
        const std::int32_t id = setting.target;
        const KeyRef place{tableOf(key.scope, id), {std::string(key.name)}};
        if (!done_.emplace(setting.knob, id).second) {
            return;
        }
        const double value = after_.valueOf(setting);
        if (!key.appliesTo({after_, topology_, id}) || value == noLimit) {
            if (value != before_.valueOf(setting)) {
                patches_.push_back({place, {}});
            }
        } else if (setting.knob == Knob::time) {
            writeTime(key, place);
        } else if (value != impliedValue(setting, place)) {
            put(key, place, isTime(setting.knob) ? tomlDuration(value) : exactNumber(value));
        }
    }

    const std::vector<TomlPatch>& patches() const { return patches_; }

private:
    /// What the text would give if this key were left alone.
    double impliedValue(const Setting& setting, const KeyRef& place) const {
        return place.path.front() == "wip" && !toml_.valueAt(place)
                   ? after_.graph.defaultWip(after_.graph.links[setting.target])
                   : before_.valueOf(setting);
    }

    void put(const Key& key, const KeyRef& place, const std::string& value) {
        requireValid(key, value, scratch_, place.table.index);
        patches_.push_back({place, value});
    }

    void writeTime(const Key& key, const KeyRef& place) {
        const NodeId id = place.table.index;
        const ByKind& was = before_.models[id].time;
        const ByKind& time = after_.models[id].time;
        const std::vector<Kind>& kinds = kinds_[id];
        const double first = time.of(kinds.empty() ? none : kinds.front());
        if (was.values.empty() &&
            std::ranges::all_of(kinds, [&](Kind kind) { return time.of(kind) == first; })) {
            if (first != was.otherwise) {
                put(key, place, tomlDuration(first));
            }
            return;
        }
        if (was.values.empty() && kinds.front() == none) {
            refuseEdit(say("items without a kind come here, so the time cannot differ by kind"));
        }
        TomlEntries entries;
        for (const std::string& name : was.values.empty() ? namesOf(kinds) : toml_.keysIn(place)) {
            const auto& known = after_.graph.kinds;
            const auto kind = static_cast<Kind>(std::ranges::find(known, name) - known.begin());
            const auto written = toml_.valueAt({place.table, {"time", name}});
            entries.emplace_back(name, written && time.of(kind) == was.of(kind)
                                           ? *written
                                           : tomlDuration(time.of(kind)));
        }
        put(key, place, tomlTable(entries));
    }

    std::vector<std::string> namesOf(const std::vector<Kind>& kinds) const {
        std::vector<std::string> names;
        for (const Kind kind : kinds) {
            names.push_back(after_.graph.kinds[kind]);
        }
        return names;
    }

    const TomlText& toml_;
    const Scenario& before_;
    const Scenario& after_;
    Scenario scratch_;
    Topology topology_;
    std::vector<std::vector<Kind>> kinds_;
    std::set<std::pair<Knob, std::int32_t>> done_;
    std::vector<TomlPatch> patches_;
};

void addTimesBetween(const ByKind& from, const ByKind& to, NodeId id,
                     std::vector<Setting>& settings) {
    if (to.values.empty() &&
        (from.otherwise != to.otherwise || std::ranges::any_of(from.values, [&](const auto& entry) {
             return entry.second != to.otherwise;
         }))) {
        settings.push_back({Knob::time, id, to.otherwise});
    }
    for (const auto& [kind, time] : to.values) {
        if (from.of(kind) != time) {
            settings.push_back({Knob::time, id, time, kind});
        }
    }
}

} // namespace

std::string applySettings(const std::string& text, std::span<const Setting> settings) {
    TomlText toml(text);
    const Scenario before = readKeysOnly(text);
    Scenario after = before;
    for (const Setting& setting : settings) {
        requireThatExists(before.graph, checkedKeyOf(setting, before.graph).scope, setting.target);
        after.apply(setting);
    }
    SettingWriter writer(toml, before, after);
    for (const Setting& setting : settings) {
        writer.write(setting);
    }
    // A WIP that is not written would follow the forks.
    for (LinkId id = 0; id < after.graph.linkCount(); ++id) {
        writer.write({Knob::trays, id});
    }
    toml.apply(writer.patches());
    return toml.text();
}

std::string applyFixedOverrides(std::string text, const std::vector<std::string>& overrides) {
    for (const std::string& assignment : overrides) {
        if (const auto [address, value] = parseOverride(readKeysOnly(text), assignment);
            !address.key->knob) {
            text = setTyped(text, address.key->scope, address.targets.front(), address.key->name,
                            value);
        }
    }
    return text;
}

std::string withoutSteps(const std::string& text) {
    TomlText toml(text);
    std::vector<TableRef> steps(toml.count("step"), {"step"});
    for (int index = 0; index < std::ssize(steps); ++index) {
        steps[index].index = index;
    }
    toml.eraseAll(steps);
    toml.remove({}, "homework");
    return toml.text();
}

bool sameStructure(const Scenario& one, const Scenario& other) {
    const auto staysAlike = [&](const Key& key) {
        return key.effect == Effect::cosmetic || key.storage.isSame == nullptr ||
               std::ranges::all_of(idsIn(key.scope, one.graph), [&](std::int32_t id) {
                   return key.storage.isSame(one, other, id);
               });
    };
    return one.graph.nodeCount() == other.graph.nodeCount() &&
           one.graph.linkCount() == other.graph.linkCount() &&
           one.graph.poolCount() == other.graph.poolCount() &&
           one.graph.kinds == other.graph.kinds &&
           one.procedure.has_value() == other.procedure.has_value() &&
           std::ranges::all_of(allKeys(), staysAlike);
}

std::vector<Setting> settingsBetween(const Scenario& from, const Scenario& to) {
    assert(from.graph.nodeCount() == to.graph.nodeCount() &&
           from.graph.linkCount() == to.graph.linkCount());
    std::vector<Setting> settings;
    for (const Key& key : allKeys()) {
        // Of keys that share a knob, the first stands for all.
        if (!key.knob || &keyOf(*key.knob) != &key) {
            continue;
        }
        const Knob knob = *key.knob;
        for (const std::int32_t id : idsIn(key.scope, to.graph)) {
            const Setting setting{knob, id, to.valueOf({knob, id})};
            if (setting.knob == Knob::time) {
                addTimesBetween(from.models[id].time, to.models[id].time, id, settings);
            } else if (setting.value != from.valueOf(setting)) {
                settings.push_back(setting);
            }
        }
    }
    return settings;
}

} // namespace kanbanflow
