#include "document/flow_edit.h"

#include "document/cue_settings.h"
#include "scenario/reader.h"

#include <numeric>

namespace kanbanflow {
namespace {

bool fits(const ByKind& byKind, const std::vector<Kind>& kinds) {
    return std::ranges::equal(byKind.values, kinds, {}, &std::pair<const Kind, double>::first);
}

} // namespace

FlowEdit::FlowEdit(const std::string& text)
    : original_(text), before_(readKeysOnly(text)), toml_(original_),
      formerNodes_(graph().nodes.size()), formerLinks_(graph().links.size()), textOfNow_(text),
      now_(before_) {
    std::ranges::iota(formerNodes_, 0);
    std::ranges::iota(formerLinks_, 0);
}

std::int32_t FlowEdit::formerId(Scope scope, std::int32_t id) const {
    const auto& former = scope == Scope::node ? formerNodes_ : formerLinks_;
    return id < std::ssize(former) ? former[id] : none;
}

const Scenario& FlowEdit::now() {
    if (textOfNow_ != toml_.text()) {
        textOfNow_ = toml_.text();
        now_ = readKeysOnly(textOfNow_);
    }
    return now_;
}

void FlowEdit::setEnds(const std::vector<LinkSpec>& links) {
    std::vector<TomlPatch> patches;
    for (LinkId id = 0; id < std::ssize(links); ++id) {
        for (const auto& [key, end] :
             {std::pair{"from", &LinkSpec::from}, std::pair{"to", &LinkSpec::to}}) {
            if (links[id].*end != graph().links[id].*end) {
                patches.push_back({linkKey(id, key), tomlNames(namesOf(links[id].*end, graph()))});
            }
        }
    }
    toml_.apply(patches);
}

void FlowEdit::erase(const std::set<NodeId>& nodes, std::set<LinkId> erasedLinks,
                     std::vector<LinkSpec> links) {
    const auto isErased = [&](NodeId id) { return nodes.contains(id); };
    for (LinkId id = 0; id < std::ssize(links); ++id) {
        const LinkSpec& former = graph().links[id];
        LinkSpec& link = links[id];
        std::erase_if(link.from, isErased);
        std::erase_if(link.to, isErased);
        if ((link.from.empty() && !former.from.empty()) ||
            (link.to.empty() && !former.to.empty())) {
            erasedLinks.insert(id);
        }
        if (erasedLinks.contains(id)) {
            link = former;
        }
    }
    setEnds(links);

    std::vector<TableRef> tables;
    for (const NodeId id : nodes) {
        tables.push_back(tableOf(Scope::node, id));
    }
    for (const LinkId id : erasedLinks) {
        tables.push_back(tableOf(Scope::link, id));
    }
    toml_.eraseAll(tables);
    std::erase_if(formerNodes_, isErased);
    std::erase_if(formerLinks_, [&](LinkId id) { return erasedLinks.contains(id); });
}

void FlowEdit::nameLinks() {
    const Graph& current = now().graph;
    std::set<std::string> held;
    std::ranges::transform(current.nodes, std::inserter(held, held.end()), &NodeSpec::name);
    std::vector<LinkId> newlyImplied;
    for (LinkId id = 0; id < current.linkCount(); ++id) {
        const LinkId former = formerId(Scope::link, id);
        const std::string& name = current.links[id].name;
        if (name.empty() || (former != none && graph().links[former].name == name) ||
            toml_.valueAt(linkKey(id, "name"))) {
            held.insert(name);
        } else {
            newlyImplied.push_back(id);
        }
    }
    std::set<std::string> taken = namesIn(current);
    std::vector<TomlPatch> patches;
    for (const LinkId id : newlyImplied) {
        if (const std::string& name = current.links[id].name; !held.insert(name).second) {
            patches.push_back({linkKey(id, "name"), tomlString(takeFreeName(taken, name)), true});
        }
    }
    toml_.apply(patches);
}

void FlowEdit::followNames() {
    // Of several with one name, a cue means the first.
    Fates fates;
    const auto follow = [&](const auto& formerSpecs, const auto& specs, const auto& formerIds) {
        for (std::int32_t former = 0, id = 0; former < std::ssize(formerSpecs); ++former) {
            const bool stays = id < std::ssize(formerIds) && formerIds[id] == former;
            fates.emplace(formerSpecs[former].name,
                          stays ? std::optional(specs[id++].name) : std::nullopt);
        }
    };
    follow(graph().nodes, now().graph.nodes, formerNodes_);
    follow(graph().links, now().graph.links, formerLinks_);
    std::erase_if(fates, [](const auto& fate) { return fate.first.empty() || fate.second == ""; });
    followInCues(toml_, graph(), fates);
}

void FlowEdit::pruneIdleKeys(const KeyRef& spared) {
    const Scenario& current = now();
    const Topology was(graph());
    const Topology is(current.graph);
    std::vector<TomlPatch> patches;
    for (const Key& key : allKeys()) {
        const auto& formerIds = key.scope == Scope::node ? formerNodes_ : formerLinks_;
        for (std::int32_t id = 0; key.whyIdle != nullptr && id < std::ssize(formerIds); ++id) {
            const KeyRef place{tableOf(key.scope, id), {std::string(key.name)}};
            if (key.appliesTo({before_, was, formerIds[id]}) && !key.appliesTo({current, is, id}) &&
                place != spared) {
                patches.push_back({place, {}});
            }
        }
    }
    for (NodeId id = 0; id < std::ssize(formerNodes_); ++id) {
        if (is.wiring(id).inputs.size() < 2 && was.wiring(formerNodes_[id]).inputs.size() >= 2) {
            patches.push_back({nodeKey(id, "join"), {}});
        }
    }
    toml_.apply(patches);
}

void FlowEdit::pruneWhen() {
    const Graph& current = now().graph;
    const auto isGone = [&](Kind former) {
        return !std::ranges::contains(current.kinds, graph().kinds[former]);
    };
    std::vector<TomlPatch> patches;
    for (LinkId id = 0; id < std::ssize(formerLinks_); ++id) {
        if (std::ranges::any_of(graph().links[formerLinks_[id]].when, isGone)) {
            patches.push_back(withoutUnknownKinds(toml_, id, current));
        }
    }
    toml_.apply(patches);
}

void FlowEdit::pruneValuesByKind() {
    const Scenario& current = now();
    const auto formerKinds = kindsAtNodes(graph());
    const auto kinds = kindsAtNodes(current.graph);
    std::vector<TomlPatch> patches;
    for (NodeId id = 0; id < std::ssize(formerNodes_); ++id) {
        const NodeId former = formerNodes_[id];
        for (const auto& [name, value] :
             {std::pair{"time", &WorkModel::time}, std::pair{"size", &WorkModel::size}}) {
            const KeyRef key = nodeKey(id, name);
            const ByKind& was = before_.models[former].*value;
            if (!was.values.empty() && fits(was, formerKinds[former]) &&
                !toml_.keysIn(key).empty()) {
                patches.push_back(fittedToKinds(toml_, key, kinds[id], current.graph));
            }
        }
    }
    toml_.apply(patches);
}

void FlowEdit::pruneCues() {
    auto strays = strayCueSettings(toml_, now());
    if (strays.empty()) {
        return;
    }
    std::set<std::pair<std::string, std::optional<std::string>>> strayBefore;
    for (const CueSetting& setting : strayCueSettings(original_, before_)) {
        strayBefore.emplace(setting.name, setting.kind);
    }
    std::erase_if(strays, [&](const CueSetting& setting) {
        return strayBefore.contains({setting.name, setting.kind});
    });
    removeCueSettings(toml_, strays);
}

std::string FlowEdit::finish() {
    nameLinks();
    followNames();
    return toml_.text();
}

std::string FlowEdit::finishAndPrune(const KeyRef& spared) {
    finish();
    // Each of these can leave work for those after it.
    pruneIdleKeys(spared);
    pruneWhen();
    pruneValuesByKind();
    pruneCues();
    return toml_.text();
}

} // namespace kanbanflow
