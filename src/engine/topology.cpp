#include "engine/topology.h"

#include <ranges>

namespace kanbanflow {

Topology::Topology(Graph graph) : graph_(std::move(graph)), wiring_(graph_.nodes.size()) {
    std::vector<NodeId> entries;
    for (LinkId id = 0; id < graph_.linkCount(); ++id) {
        wire(id);
        if (link(id).prefilled > 0) {
            entries.append_range(link(id).to);
        }
    }
    for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
        kindStreams_.emplace_back(graph_.seed, node(id).name, "kind");
        if (wiring_[id].isSource()) {
            sources_.push_back(id);
            entries.push_back(id);
        }
        if (node(id).work == Work::dedicated) {
            dedicatedNodes_.push_back(id);
        }
    }
    const auto reached = reach(entries, Direction::downstream, [](NodeId, LinkId) { return true; });
    const auto reachedWithoutError =
        reach(entries, Direction::downstream, [&](NodeId, LinkId by) { return !link(by).onError; });
    for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
        wiring_[id].onlyAfterError = reached[id] && !reachedWithoutError[id];
        for (const LinkId input :
             node(id).join == Join::pair ? wiring_[id].inputs : std::vector<LinkId>{}) {
            feeders_.resize(graph_.links.size());
            const auto feeds =
                reach(link(input).from, Direction::upstream, [](NodeId, LinkId) { return true; });
            std::ranges::copy_if(std::views::iota(0, graph_.nodeCount()),
                                 std::back_inserter(feeders_[input]),
                                 [&](NodeId other) { return feeds[other]; });
        }
    }
}

void Topology::wire(LinkId id) {
    const LinkSpec& spec = link(id);
    for (const NodeId consumer : spec.to) {
        (spec.loop ? wiring_[consumer].loopInputs : wiring_[consumer].inputs).push_back(id);
    }
    for (const NodeId producer : spec.from) {
        Wiring& wiring = wiring_[producer];
        if (spec.onError) {
            (spec.loop && spec.maxPasses != unlimited ? wiring.retryLink : wiring.errorLink) = id;
        } else {
            wiring.outputs.push_back(id);
        }
        if (spec.policy == Policy::kanban) {
            wiring.kanbanOutputs.push_back(id);
        }
    }
}

std::vector<LinkId> Topology::linksAt(NodeId id, Direction direction) const {
    const Wiring& at = wiring_[id];
    std::vector<LinkId> links = direction == Direction::upstream ? at.inputs : at.outputs;
    if (direction == Direction::upstream) {
        links.append_range(at.loopInputs);
    } else {
        std::ranges::copy_if(std::array{at.retryLink, at.errorLink}, std::back_inserter(links),
                             [](LinkId link) { return link != none; });
    }
    return links;
}

std::vector<bool> Topology::reach(std::vector<NodeId> starts, Direction direction,
                                  const std::function<bool(NodeId, LinkId)>& mayFollow) const {
    std::vector<bool> reached(graph_.nodes.size());
    std::vector<bool> followed(graph_.links.size());
    while (!starts.empty()) {
        const NodeId at = starts.back();
        starts.pop_back();
        if (reached[at]) {
            continue;
        }
        reached[at] = true;
        for (const LinkId by : linksAt(at, direction)) {
            if (!followed[by] && mayFollow(at, by)) {
                followed[by] = true;
                const auto& ends = direction == Direction::downstream ? link(by).to : link(by).from;
                starts.append_range(ends);
            }
        }
    }
    return reached;
}

std::vector<bool> Topology::nodesVisitedBy(Kind kind) const {
    std::vector<NodeId> starts;
    std::ranges::copy_if(sources_, std::back_inserter(starts), [&](NodeId id) {
        const auto& kinds = node(id).kinds;
        return kinds.empty() ? kind == none : std::ranges::contains(kinds, kind, &KindShare::kind);
    });
    return reach(starts, Direction::downstream,
                 [&](NodeId, LinkId by) { return link(by).fits(kind); });
}

std::vector<NodeId> chainOrder(const Topology& topology) {
    const Graph& graph = topology.graph();
    if (topology.sources().size() != 1 || graph.linkCount() != graph.nodeCount() - 1) {
        return {};
    }
    std::vector<NodeId> order{topology.sources().front()};
    while (std::ssize(order) < graph.nodeCount()) {
        const auto links = topology.linksAt(order.back(), Direction::downstream);
        if (links.size() != 1) {
            return {};
        }
        const LinkSpec& link = topology.link(links.front());
        if (link.from.size() != 1 || link.to.size() != 1 || link.loop ||
            std::ranges::contains(order, link.to.front())) {
            return {};
        }
        order.push_back(link.to.front());
    }
    return order;
}

} // namespace kanbanflow
