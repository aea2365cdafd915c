#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// What each completed item asks of the flow, on average. Times are in seconds.
struct Traffic {
    enum class Basis : std::uint8_t { theory, sharesCounted, allCounted };

    struct Node {
        double visits = 0;
        double demand = 0;
    };
    /// What is sent down the link, and the time for which its trays are held.
    struct Link {
        double products = 0;
        double byProducers = 0;
        /// The part of `byProducers` after which the tray goes back empty.
        double unused = 0;
        double byConsumers = 0;
    };

    /// A node's jobs for one kind of item.
    struct Jobs {
        NodeId node = none;
        double visits = 0;
        double seconds = 0;
    };

    std::vector<Node> nodes;
    std::vector<Link> links;
    std::vector<Jobs> jobs;
    /// Items, since some may fail.
    double started = 1;
    Basis basis = Basis::theory;

    bool isExact() const { return basis == Basis::theory; }
};

/// From the traffic equations. Absent where the routes depend on the load, as when unlike consumers
/// share a link or sources compete, or on which parts of a split survive.
std::optional<Traffic> trafficInTheory(const Scenario& scenario, const Topology& topology);

/// What a run has done.
struct JobCounts {
    void add(const JobCounts& other, double times);

    double started = 0;
    double completed = 0;
    /// By node.
    std::vector<double> jobs;
    std::vector<double> seconds;
    std::vector<double> dropped;
    /// By link: the products that have left it.
    std::vector<double> taken;
    std::vector<double> lost;
};

/// From the traffic equations, with a run's shares where routes depend on the load. Unlike counts,
/// this knows of the branches that are too rare to have been seen.
std::optional<Traffic> trafficWithSharesOf(const JobCounts& counts, const Scenario& scenario,
                                           const Topology& topology);

Traffic trafficInRun(const Scenario& scenario, const JobCounts& counts);

} // namespace kanbanflow
