#pragma once

#include "analysis/bounds.h"

namespace kanbanflow {

/// Where work can pile up in a flow. A queue is an unbounded link, other than a loop or one with
/// patience, in a flow with no max_in_flight.
struct Queues {
    explicit Queues(const Topology& topology);

    /// Whether the resource slows the sources down when it is short, and so cannot be overloaded.
    bool holdsBackSources(const Bound& bound, const Graph& graph) const;

    /// Whether items need the resource after they have passed a queue.
    bool isBehind(const Bound& bound, const Graph& graph) const;

    std::vector<LinkId> links;
    /// By node: it is a source that has items, or one reaches it without passing a queue.
    std::vector<bool> feeds;
    /// By node: a queue leads to it.
    std::vector<bool> drains;
    /// No node and no thread both feeds and drains, so the two sides do not slow each other.
    bool sidesAreApart = true;
    /// A draining node waits only for products, so it can take just what its forks allow.
    bool drainsFreely = true;
};

/// The sources that have items.
std::vector<NodeId> activeSources(const Topology& topology);

/// The flow with the times of the nodes that feed its queues divided by `speed`.
Scenario withFeedAt(double speed, Scenario scenario, const Queues& queues);

} // namespace kanbanflow
