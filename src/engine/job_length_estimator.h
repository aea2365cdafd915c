#pragma once

#include "engine/flow_clock.h"
#include "engine/graph.h"

namespace kanbanflow {

/// How many threads a node's jobs are worth.
enum class JobLength : std::uint8_t {
    /// One: sharing them would cost more than they take.
    brief,
    /// One for each core: they cannot be waiting for anything, so more would only take turns.
    quick,
    /// One for each job.
    any,
};

/// Learns the length of each node's jobs.
///
/// Two threads that take turns with the rules move them from core to core, which costs from 0.2 to
/// 2 µs a job, depending on the machine. So that cost is measured as well.
class JobLengthEstimator {
public:
    explicit JobLengthEstimator(const Graph& graph);

    JobLength lengthAt(NodeId node) const { return nodes_[node].length; }
    /// How many further jobs a fork may do in a row, before it is worth another turn at the rules.
    int followersAt(NodeId node) const { return nodes_[node].followers; }
    /// Counts a job. A clock read costs half an empty job, so they are timed only now and then.
    bool isToBeTimed(NodeId node) { return --nodes_[node].untilNextSample <= 0; }

    /// `body` is the time of so many `jobs` in a row, and `handOver` that from their end until the
    /// rules had settled again.
    void learn(NodeId node, int jobs, WallClock::duration body, WallClock::duration handOver,
               bool wasShared);
    void forget();

private:
    struct Node {
        /// Async work only has to be set going.
        bool isAsync = false;
        JobLength length = JobLength::any;
        int briefInARow = 0;
        int quickInARow = 0;
        int untilNextSample = 0;
        int followers = 0;

        void judge();
    };

    std::vector<Node> nodes_;
    WallClock::duration sharingCost_;
};

} // namespace kanbanflow
