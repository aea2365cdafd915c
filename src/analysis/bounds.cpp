#include "analysis/bounds.h"

namespace kanbanflow {
namespace {

/// The least time for which each completed item keeps a place in flight.
double timeInFlight(const Graph& graph, const Traffic& traffic) {
    std::vector<double> own;
    double sum = 0;
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        sum +=
            own.emplace_back(graph.nodes[id].work == Work::arrival ? 0 : traffic.nodes[id].demand);
    }
    if (std::ranges::any_of(graph.nodes, [](const NodeSpec& node) { return node.parts > 1; })) {
        // An item's parts may all be worked on at once.
        return 0;
    }
    if (!std::ranges::contains(graph.nodes, Route::all, &NodeSpec::route)) {
        return sum;
    }
    // The parts of a split overlap in time, so only the longest way counts.
    std::vector<double> longest = own;
    bool grew = true;
    for (int round = 0; grew && round < graph.nodeCount(); ++round) {
        grew = false;
        for (const LinkSpec& link : graph.links) {
            const double before =
                longest[std::ranges::max(link.from, {}, [&](NodeId id) { return longest[id]; })];
            for (const NodeId consumer : link.to) {
                if (!link.loop && before + own[consumer] > longest[consumer]) {
                    longest[consumer] = before + own[consumer];
                    grew = true;
                }
            }
        }
    }
    return std::min(sum, std::ranges::max(longest));
}

int stalledAt(const Graph& graph, const std::vector<NodeId>& nodes) {
    int stalled = 0;
    for (const NodeId id : nodes) {
        stalled += std::min(graph.nodes[id].stalled, graph.nodes[id].maxForks);
    }
    return stalled;
}

std::vector<Bound> poolBoundsOf(const Graph& graph, const Traffic& traffic) {
    std::vector<Bound> bounds;
    for (PoolId id = 0; id < graph.poolCount(); ++id) {
        bounds.push_back({Bound::Type::pool, id, asValue(graph.pools[id].size)});
    }
    for (const auto& [node, load] : std::views::zip(graph.nodes, traffic.nodes)) {
        for (const Use use : node.uses) {
            bounds[use.pool].secondsPerItem += use.units * load.demand;
            // Too few for one job are as good as none.
            bounds[use.pool].units *=
                use.units > graph.pools[use.pool].size && load.visits > 0 ? 0 : 1;
        }
    }
    return bounds;
}

} // namespace

Setting Bound::raisedBy(int more, const Scenario& scenario) const {
    constexpr std::array knobs{Knob::maxForks,    Knob::maxForks, Knob::trays,
                               Knob::maxInFlight, Knob::threads,  Knob::poolSize};
    Setting setting{knobs.at(static_cast<std::size_t>(type)), id};
    setting.value = scenario.valueOf(setting) + more;
    return setting;
}

std::string Bound::name(const Graph& graph) const {
    if (type == Type::pool) {
        return graph.pools[id].name;
    }
    if (isNode() || type == Type::trays) {
        return isNode() ? graph.nodes[id].name : graph.links[id].name;
    }
    return type == Type::inFlight ? "max_in_flight" : "threads";
}

std::vector<Bound> boundsOf(const Scenario& scenario, const Traffic& traffic) {
    using enum Bound::Type;
    const Graph& graph = scenario.graph;
    std::vector<Bound> bounds;
    Bound threadPool{threads, none, asValue(graph.threads)};
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const NodeSpec& node = graph.nodes[id];
        const double demand = traffic.nodes[id].demand;
        bounds.push_back({node.work == Work::arrival ? arrivals : forks, id,
                          1.0 * node.maxForks - stalledAt(graph, {id}), demand});
        if (node.work == Work::dedicated) {
            const double held = std::min<double>(threadPool.units, node.maxForks);
            bounds.back().units = std::min(bounds.back().units, held);
            threadPool.units -= held;
        } else if (worksOnThread(node.work)) {
            threadPool.secondsPerItem += demand;
        }
    }
    for (LinkId id = 0; id < graph.linkCount(); ++id) {
        if (const LinkSpec& link = graph.links[id]; link.policy == Policy::kanban) {
            const int hung =
                stalledAt(graph, link.from) + (link.earlyRelease ? 0 : stalledAt(graph, link.to));
            const Traffic::Link& held = traffic.links[id];
            bounds.push_back({trays, id, std::max(0.0, 1.0 * link.trays - hung),
                              held.byProducers + (link.earlyRelease ? 0 : held.byConsumers)});
        }
    }
    bounds.push_back(threadPool);
    bounds.append_range(poolBoundsOf(graph, traffic));
    if (graph.maxInFlight != unlimited) {
        bounds.push_back(
            {inFlight, none, asValue(graph.maxInFlight), timeInFlight(graph, traffic)});
    }
    const Topology topology(graph);
    const auto sharesWork = [&](NodeId id) {
        const auto inputs = topology.linksAt(id, Direction::upstream);
        return inputs.empty() || std::ranges::any_of(inputs, [&](LinkId link) {
                   return graph.links[link].to.size() > 1;
               });
    };
    for (Bound& bound : bounds) {
        bound.isFirm = traffic.isExact() || (traffic.basis == Traffic::Basis::sharesCounted &&
                                             bound.type == forks && !sharesWork(bound.id));
    }
    // Beside a source that always has work, fewer arrivals would only leave more room for that.
    const bool alwaysHasWork = std::ranges::any_of(topology.sources(), [&](NodeId id) {
        return graph.nodes[id].work != Work::arrival && graph.nodes[id].items == unlimited;
    });
    std::erase_if(bounds, [&](const Bound& bound) {
        return bound.secondsPerItem <= 0 || bound.units == noLimit ||
               (bound.type == arrivals && alwaysHasWork);
    });
    std::ranges::stable_sort(bounds, {}, &Bound::perSecond);
    return bounds;
}

std::vector<Bound> tightest(const std::vector<Bound>& bounds) {
    return {bounds.begin(), std::ranges::find_if(bounds, [&](const Bound& bound) {
                return bound.perSecond() > bounds.front().perSecond() * (1 + tieMargin);
            })};
}

bool pushes(const Bound& bound, const Graph& graph) {
    const auto has = [&](const std::vector<NodeId>& ends) {
        return std::ranges::contains(ends, bound.id);
    };
    return bound.isNode() && graph.maxInFlight == unlimited && graph.nodes[bound.id].uses.empty() &&
           !graph.nodes[bound.id].ordered &&
           (bound.type == Bound::Type::arrivals || graph.threads == unlimited) &&
           std::ranges::none_of(graph.links, [&](const LinkSpec& link) {
               return has(link.to) || (has(link.from) && link.policy != Policy::unbounded);
           });
}

} // namespace kanbanflow
