#include "analysis/queues.h"

#include <ranges>

namespace kanbanflow {

namespace {

bool isUsedBy(const std::vector<bool>& nodes, PoolId pool, const Graph& graph) {
    return std::ranges::any_of(std::views::iota(0, graph.nodeCount()), [&](NodeId id) {
        return nodes[id] && std::ranges::contains(graph.nodes[id].uses, pool, &Use::pool);
    });
}

} // namespace

std::vector<NodeId> activeSources(const Topology& topology) {
    std::vector<NodeId> sources = topology.sources();
    std::erase_if(sources, [&](NodeId id) { return topology.node(id).items == 0; });
    return sources;
}

Queues::Queues(const Topology& topology) {
    const Graph& graph = topology.graph();
    const auto isQueue = [&](LinkId id) {
        const LinkSpec& link = graph.links[id];
        return link.policy == Policy::unbounded && !link.loop && link.patience == never &&
               graph.maxInFlight == unlimited;
    };
    const auto any = [](NodeId, LinkId) { return true; };
    const std::vector<NodeId> sources = activeSources(topology);
    const std::vector<bool> active = topology.reach(sources, Direction::downstream, any);
    std::vector<NodeId> consumers;
    for (const auto [id, link] : std::views::enumerate(graph.links)) {
        if (isQueue(static_cast<LinkId>(id)) &&
            std::ranges::any_of(link.from, [&](NodeId node) { return active[node]; })) {
            links.push_back(static_cast<LinkId>(id));
            consumers.append_range(link.to);
        }
    }
    feeds = topology.reach(sources, Direction::downstream,
                           [&](NodeId, LinkId by) { return !isQueue(by); });
    drains = topology.reach(consumers, Direction::downstream, any);
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const bool sharesPool =
            (graph.threads != unlimited && worksOnThread(graph.nodes[id].work)) ||
            !graph.nodes[id].uses.empty();
        const bool canBlock =
            std::ranges::any_of(topology.linksAt(id, Direction::downstream), [&](LinkId link) {
                return graph.links[link].policy != Policy::unbounded;
            });
        sidesAreApart = sidesAreApart && !(feeds[id] && (drains[id] || sharesPool));
        drainsFreely =
            drainsFreely &&
            !(drains[id] && (feeds[id] || sharesPool || canBlock || graph.nodes[id].ordered));
    }
}

bool Queues::holdsBackSources(const Bound& bound, const Graph& graph) const {
    const auto isFeeder = [&](NodeId id) { return feeds[id]; };
    if (bound.isNode()) {
        return isFeeder(bound.id);
    }
    if (bound.type == Bound::Type::pool) {
        return isUsedBy(feeds, bound.id, graph);
    }
    if (bound.type == Bound::Type::trays) {
        return std::ranges::any_of(graph.links[bound.id].from, isFeeder);
    }
    return bound.type == Bound::Type::inFlight ||
           std::ranges::any_of(std::views::iota(0, graph.nodeCount()), [&](NodeId id) {
               return isFeeder(id) && worksOnThread(graph.nodes[id].work);
           });
}

bool Queues::isBehind(const Bound& bound, const Graph& graph) const {
    if (bound.type == Bound::Type::pool) {
        return isUsedBy(drains, bound.id, graph);
    }
    const NodeId node =
        bound.type == Bound::Type::trays ? graph.links[bound.id].from.front() : bound.id;
    return node == none || drains[node];
}

Scenario withFeedAt(double speed, Scenario scenario, const Queues& queues) {
    for (auto&& [model, feeds] : std::views::zip(scenario.models, queues.feeds)) {
        model.scaleTimes(feeds ? 1 / speed : 1);
    }
    return scenario;
}

} // namespace kanbanflow
