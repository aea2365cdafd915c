#pragma once

#include "engine/state.h"

#include <optional>

namespace kanbanflow {

/// Fork time by state, or its shares.
struct ForkTime {
    double working = 0;
    double starved = 0;
    double blocked = 0;

    bool operator==(const ForkTime&) const = default;
};

struct NodeTotals {
    ForkTime forkTime;
    std::int64_t processed = 0;
};

struct LinkTotals {
    double downstreamTime = 0;
    double upstreamTime = 0;
    /// Of the products that were taken, if waits are noted.
    double waitTime = 0;
    double taken = 0;
};

/// Units summed over time.
struct PoolTotals {
    double held = 0;
    double size = 0;
};

/// Counts, and levels summed over time, since a run began. Two of them bound a period.
struct Totals {
    std::size_t bytes() const {
        return sizeof(Totals) + (nodes.size() * sizeof(NodeTotals)) +
               (links.size() * sizeof(LinkTotals));
    }

    Nanos at = 0;
    ItemCounts items;
    double leadTime = 0;
    double inFlightTime = 0;
    std::vector<NodeTotals> nodes;
    std::vector<LinkTotals> links;
    std::vector<PoolTotals> pools;
};

struct NodeFigures {
    std::optional<ForkTime> shares;
    std::optional<double> jobsPerSecond;
};

struct LinkFigures {
    std::optional<double> meanDownstream;
    std::optional<double> meanUpstream;
    std::optional<double> meanWait;
};

/// Rates and means over a period. What has nothing to be a mean of is absent.
struct Figures {
    Nanos period = 0;
    std::optional<double> throughputPerSecond;
    std::optional<double> meanLeadTime;
    std::optional<double> meanInFlight;
    std::vector<NodeFigures> nodes;
    std::vector<LinkFigures> links;
    /// Of the items that completed or failed.
    std::optional<double> failedShare;
    /// By pool: the share of its units in use.
    std::vector<std::optional<double>> poolsBusy;
};

Figures figuresBetween(const Totals& from, const Totals& to);

} // namespace kanbanflow
