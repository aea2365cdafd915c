#include "document/repair_candidates.h"

#include "base/suggestion.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

using Trust = RepairCandidate::Trust;

/// Each proposal costs a reading of the whole file.
constexpr std::size_t mostOfOneSort = 3;

/// The nearest nodes that pass the test, among `starts` and the nodes that lead to them.
std::vector<NodeId> nearestUpstream(const Topology& flow, std::vector<NodeId> starts,
                                    const std::function<bool(NodeId)>& passes) {
    std::set<NodeId> seen(starts.begin(), starts.end());
    std::vector<NodeId> found;
    for (std::size_t at = 0; at < starts.size() && found.size() < mostOfOneSort; ++at) {
        const NodeId node = starts[at];
        if (passes(node)) {
            found.push_back(node);
        }
        for (const LinkId input : flow.wiring(node).inputs) {
            std::ranges::copy_if(flow.link(input).from, std::back_inserter(starts),
                                 [&](NodeId producer) { return seen.insert(producer).second; });
        }
    }
    return found;
}

std::string nameOf(NodeId id, const Topology& flow) { return inQuotes(flow.node(id).name); }

/// Adds a node, and a link that joins it to `other` on the given side of that.
Repair addingNeighbour(std::string label, const std::string& stem, NodeId other, Direction side) {
    return revising(std::move(label), [=](FlowEdit& edit) {
        auto taken = namesIn(edit.graph());
        const std::string name = takeFreeName(taken, stem);
        const std::string& otherName = edit.graph().nodes[other].name;
        edit.toml().append("node", {{"name", tomlString(name)}});
        edit.toml().append("link", side == Direction::downstream ? plainLink(otherName, name)
                                                                 : plainLink(name, otherName));
    });
}

/// Takes a node out of one end of a shared link, and gives it a copy.
Repair unsharing(NodeId node, LinkId id, std::vector<NodeId> LinkSpec::* end,
                 const Topology& flow) {
    return revising(say("Give %1 a link of its own in place of %2", nameOf(node, flow),
                        inQuotes(flow.link(id).name)),
                    [=](FlowEdit& edit) {
                        const Graph& graph = edit.graph();
                        std::vector<LinkSpec> links = graph.links;
                        LinkSpec own = links[id];
                        own.*end = {node};
                        std::erase(links[id].*end, node);
                        edit.setEnds(links);
                        edit.toml().append("link",
                                           copyOfLink(edit.toml(), id, namesOf(own.from, graph),
                                                      namesOf(own.to, graph)));
                    });
}

void proposeForLoop(LinkId id, const Topology& flow, RepairCandidates& candidates) {
    const LinkSpec& link = flow.link(id);
    const auto add = [&](Repair repair) {
        candidates.push_back({std::move(repair), Trust::risky});
    };
    add(addingNeighbour(say("Add a way out of the loop"), say("Done"), link.from.front(),
                        Direction::downstream));
    add(repairBy(say("Make this an ordinary link"), {{linkKey(id, "loop"), {}}}));
    const auto branches = [&](NodeId node) { return flow.wiring(node).outputs.size() > 1; };
    const auto merges = [&](NodeId node) { return flow.wiring(node).inputs.size() > 1; };
    for (const NodeId node : nearestUpstream(
             flow, link.from, [&](NodeId at) { return merges(at) && !flow.node(at).joins(); })) {
        add(repairBy(say("Make %1 a join", nameOf(node, flow)), {{nodeKey(node, "join"), "true"}}));
    }
    for (const NodeId node : nearestUpstream(flow, link.from, [&](NodeId at) {
             return branches(at) && flow.node(at).route == Route::all;
         })) {
        add(repairBy(say("Stop splitting at %1", nameOf(node, flow)),
                     {{nodeKey(node, "route"), {}}}));
    }
    // Every item passes only where paths part or meet.
    for (const NodeId node : nearestUpstream(flow, link.from, [&](NodeId at) {
             return (branches(at) || merges(at)) && !std::ranges::contains(link.from, at);
         })) {
        add(repairBy(say("Lead the loop to %1", nameOf(node, flow)),
                     {{linkKey(id, "to"), tomlString(flow.node(node).name)}}));
    }
}

RepairCandidates candidatesForLink(LinkId id, const Topology& flow) {
    const LinkSpec& link = flow.link(id);
    RepairCandidates candidates;
    if (link.policy != Policy::unbounded) {
        candidates.push_back({repairBy(say("Make this link unbounded"),
                                       {{linkKey(id, "policy"), tomlString("unbounded")}})});
    }
    if (link.onError) {
        candidates.push_back(
            {repairBy(say("Stop using this link for errors"), {{linkKey(id, "on_error"), {}}}),
             Trust::risky});
    }
    if (link.loop) {
        proposeForLoop(id, flow, candidates);
    }
    candidates.push_back({deleting(say("Delete this link"), {}, {id}), Trust::certain});
    return candidates;
}

void proposeForJoin(NodeId id, const Topology& flow, RepairCandidates& candidates) {
    for (const NodeId node : nearestUpstream(flow, {id}, [&](NodeId at) {
             return at != id && flow.wiring(at).outputs.size() > 1 &&
                    flow.node(at).route == Route::one;
         })) {
        candidates.push_back({repairBy(say("Split at %1", nameOf(node, flow)),
                                       {{nodeKey(node, "route"), tomlString("all")}}),
                              Trust::risky});
    }
    const auto& inputs = flow.wiring(id).inputs;
    const auto shared =
        std::ranges::find_if(inputs, [&](LinkId input) { return flow.link(input).to.size() > 1; });
    if (shared != inputs.end()) {
        candidates.push_back({unsharing(id, *shared, &LinkSpec::to, flow), Trust::risky});
    }
    candidates.push_back(
        {repairBy(say("Stop joining at %1", nameOf(id, flow)), {{nodeKey(id, "join"), {}}})});
}

RepairCandidates candidatesForCycle(LinkId closing) {
    return {{repairBy(say("Make this a loop link"),
                      {{linkKey(closing, "policy"), {}}, {linkKey(closing, "loop"), "true"}})},
            {repairBy(say("Allow deadlock"), {{{{}, {"allow_deadlock"}}, "true"}})},
            {deleting(say("Delete this link"), {}, {closing}), Trust::certain}};
}

RepairCandidates candidatesForNode(NodeId id, const Topology& flow) {
    RepairCandidates candidates;
    const std::vector<LinkId> incoming = flow.linksAt(id, Direction::upstream);
    if (flow.node(id).work == Work::arrival && !incoming.empty()) {
        return {
            {repairBy(say("Give %1 ordinary work", nameOf(id, flow)), {{nodeKey(id, "work"), {}}})},
            {deleting(say("Delete the links that lead to %1", nameOf(id, flow)), {},
                      {incoming.begin(), incoming.end()})}};
    }
    if (flow.node(id).joins()) {
        proposeForJoin(id, flow, candidates);
    }
    std::vector<LinkId> shared = flow.wiring(id).kanbanOutputs;
    std::erase_if(shared, [&](LinkId link) { return flow.link(link).from.size() < 2; });
    shared.resize(shared.size() < 2 ? 0 : std::min(shared.size(), mostOfOneSort));
    for (const LinkId link : shared) {
        candidates.push_back({unsharing(id, link, &LinkSpec::from, flow)});
    }
    for (const LinkId link : shared) {
        candidates.push_back(
            {deleting(say("Delete %1", inQuotes(flow.link(link).name)), {}, {link})});
    }
    return candidates;
}

} // namespace

RepairCandidates candidatesFor(const ShapeError& error, const Topology& flow) {
    if (error.link != none) {
        return error.code == ShapeError::Code::cycle ? candidatesForCycle(error.link)
                                                     : candidatesForLink(error.link, flow);
    }
    if (error.code == ShapeError::Code::badPair) {
        return {{repairBy(say("Stop pairing at %1", nameOf(error.node, flow)),
                          {{nodeKey(error.node, "join"), {}}}),
                 Trust::certain}};
    }
    if (error.code == ShapeError::Code::manyParts) {
        return {{repairBy(say("Let %1 make one part", nameOf(error.node, flow)),
                          {{nodeKey(error.node, "parts"), {}}}),
                 Trust::certain}};
    }
    if (error.node != none) {
        return candidatesForNode(error.node, flow);
    }
    return {{addingNeighbour(say("Add a source"), say("Source"), 0, Direction::upstream)}};
}

} // namespace kanbanflow
