#include "document/repair_candidates.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "document/cue_settings.h"
#include "scenario/reader.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

using Trust = RepairCandidate::Trust;

/// For a change that must leave the other keys alone.
Repair patching(std::string label, std::function<void(TomlText&)> change) {
    return {std::move(label), [change = std::move(change)](const std::string& text) {
                TomlText toml(text);
                change(toml);
                return toml.text();
            }};
}

Repair naming(const TableRef& table, const std::string& stem, const Graph& graph) {
    auto taken = namesIn(graph);
    const std::string name = takeFreeName(taken, stem);
    return patching(say("Name it %1", inQuotes(name)), [=](TomlText& toml) {
        toml.apply({{{table, {"name"}}, tomlString(name), true}});
    });
}

Repair addingNode(std::string label, const std::string& name) {
    return patching(std::move(label),
                    [=](TomlText& toml) { toml.append("node", {{"name", tomlString(name)}}); });
}

std::set<std::int32_t> idsFrom(std::int32_t first, std::int32_t count) {
    std::set<std::int32_t> ids;
    for (std::int32_t id = first; id < count; ++id) {
        ids.insert(id);
    }
    return ids;
}

class KeyProposer {
public:
    KeyProposer(const KeyRef& place, const TomlText& toml, const Scenario& scenario)
        : place_(place), id_(place.table.index), toml_(toml), scenario_(scenario),
          graph_(scenario.graph), name_(place.path.empty() ? "" : place.path.front()),
          key_{place.table, {name_}} {}

    RepairCandidates propose() {
        const std::string& array = place_.table.array;
        if (array == "node") {
            forNode();
        } else if (array == "link") {
            forLink();
        } else if (array == "cue") {
            forCue();
        } else if (!place_.path.empty() && name_ != "format") {
            forAnyKey(keyNames(array == "pool" ? Scope::pool : Scope::flow),
                      {"pool", "node", "link", "cue"});
        }
        return std::move(candidates_);
    }

private:
    void add(Repair repair, Trust trust = Trust::safe) {
        candidates_.push_back({std::move(repair), trust});
    }

    void forAnyKey(std::vector<std::string_view> known,
                   const std::vector<std::string_view>& more = {}) {
        known.append_range(more);
        for (const std::string_view other : known) {
            if (!std::ranges::contains(known, name_) && !didYouMean(name_, {other}).empty()) {
                add(patching(say("Change %1 to %2", inQuotes(name_), inQuotes(other)),
                             [key = key_, name = std::string(other)](TomlText& toml) {
                                 toml.renameKeys({{key, name}});
                             }));
            }
        }
        // At the top level, the key may hold all the nodes or links, which a revision keeps count
        // of.
        const std::string label = say("Remove %1", inQuotes(name_));
        if (place_.table.array.empty()) {
            add(patching(label, [name = name_](TomlText& toml) { toml.remove({}, name); }));
        } else {
            add(repairBy(label, {{key_, {}}}));
        }
    }

    void forNode() {
        if (id_ >= limits::nodes) {
            add(deleting(say("Delete the nodes beyond the limit"),
                         idsFrom(limits::nodes, graph_.nodeCount()), {}));
        } else if (place_.path.empty() || name_ == "name") {
            const std::string& name = graph_.nodes[id_].name;
            add(naming(place_.table, name.empty() ? say("Node") : name, graph_));
            add(deleting(say("Delete this node"), {id_}, {}), Trust::certain);
        } else {
            if ((name_ == "time" || name_ == "size") && !toml_.keysIn(key_).empty()) {
                add(repairBy(say("Match %1 to the kinds that come here", inQuotes(name_)),
                             {fittedToKinds(toml_, key_, kindsAtNodes(graph_)[id_], graph_)}));
            }
            forAnyKey(keyNames(Scope::node));
        }
    }

    void forLink() {
        if (id_ >= limits::links) {
            add(deleting(say("Delete the links beyond the limit"), {},
                         idsFrom(limits::links, graph_.linkCount())));
            return;
        }
        const LinkSpec& link = graph_.links[id_];
        const bool atEnd = name_ == "from" || name_ == "to";
        if (atEnd) {
            forEnd(name_ == "from" ? link.from : link.to);
        } else if (hasBothEnds(link) && (place_.path.empty() || name_ == "name")) {
            add(naming(place_.table, link.name, graph_));
        }
        if (place_.path.empty() && link.policy == Policy::bounded) {
            const std::string capacity = std::to_string(graph_.defaultWip(link));
            add(repairBy(say("Give it a capacity of %1", capacity),
                         {{linkKey(id_, "capacity"), capacity}}));
            add(repairBy(say("Make this a kanban link"), {{linkKey(id_, "policy"), {}}}));
        }
        if (name_ == "when") {
            if (const TomlPatch patch = withoutUnknownKinds(toml_, id_, graph_); patch.value) {
                add(repairBy(say("Keep only %1", *patch.value), {patch}));
            }
        }
        if (atEnd || place_.path.empty()) {
            add(deleting(say("Delete this link"), {}, {id_}), Trust::certain);
        } else {
            forAnyKey(keyNames(Scope::link));
        }
    }

    void forEnd(const std::vector<NodeId>& found) {
        const std::set<std::string> taken = namesIn(graph_);
        for (const std::string& name : writtenNames(toml_, key_)) {
            if (!taken.contains(name) && !trimmed(name).empty() &&
                graph_.nodeCount() < limits::nodes) {
                add(addingNode(say("Add the node %1", inQuotes(name)), name));
                break;
            }
        }
        if (!found.empty()) {
            const std::string names = tomlNames(namesOf(found, graph_));
            add(repairBy(say("Keep only %1", names), {{key_, names}}));
        }
    }

    void forCue() {
        if (name_ == "set" && place_.path.size() > 1) {
            forCueSetting();
        } else if (!place_.path.empty() && name_ != "at") {
            forAnyKey({cueKeys.begin(), cueKeys.end()});
        }
        add(patching(say("Delete this cue"),
                     [cue = place_.table](TomlText& toml) { toml.erase(cue); }),
            Trust::certain);
    }

    /// What is gone is gone for every cue, so one mend serves them all.
    void forCueSetting() {
        auto strays = strayCueSettings(toml_, scenario_);
        const auto here = std::ranges::find(strays, place_, &CueSetting::key);
        std::string label = say("Remove this setting");
        if (here == strays.end() || here->owner.empty()) {
            strays = {{.key = place_}};
        } else {
            const std::string owner = here->owner;
            std::erase_if(strays, [&](const CueSetting& stray) { return stray.owner != owner; });
            label = strays.size() == 1 ? say("Remove %1", inQuotes(strays.front().name))
                                       : say("Remove such settings of %1", inQuotes(owner));
        }
        add(patching(label, [strays](TomlText& toml) { removeCueSettings(toml, strays); }));
    }

    const KeyRef& place_;
    std::int32_t id_;
    const TomlText& toml_;
    const Scenario& scenario_;
    const Graph& graph_;
    std::string name_;
    KeyRef key_;
    RepairCandidates candidates_;
};

} // namespace

Repair revising(std::string label, std::function<void(FlowEdit&)> change) {
    return {std::move(label), [change = std::move(change)](const std::string& text) {
                FlowEdit edit(text);
                change(edit);
                return edit.finishAndPrune();
            }};
}

Repair repairBy(std::string label, const std::vector<TomlPatch>& patches) {
    return revising(std::move(label), [=](FlowEdit& edit) { edit.toml().apply(patches); });
}

Repair deleting(std::string label, const std::set<NodeId>& nodes, const std::set<LinkId>& links) {
    return revising(std::move(label),
                    [=](FlowEdit& edit) { edit.erase(nodes, links, edit.graph().links); });
}

Repair addingFirstNode() { return addingNode(say("Add a node"), say("Node")); }

RepairCandidates candidatesAt(const KeyRef& place, const TomlText& toml, const Scenario& scenario) {
    return KeyProposer(place, toml, scenario).propose();
}

} // namespace kanbanflow
