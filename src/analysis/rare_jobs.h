#pragma once

#include "analysis/load.h"

namespace kanbanflow {

/// What a run may have missed: the jobs that are so rare that one run in twenty has none of them.
/// Its batches cannot show that, but the distributions of the work are known.
struct RareJobs {
    /// Seconds that they may add to the time between two items, and to the mean lead time.
    double secondsPerItem = 0;
    double leadTime = 0;
    /// The share of the items that they may hold up.
    double itemsDelayed = 0;
    /// The node that has most to do with `leadTime`.
    NodeId node = none;
};

/// `load` is that of the queues, or 0.
RareJobs rareJobsIn(const Scenario& scenario, const Queues& queues, const Traffic& traffic,
                    const Measurement& run, double load);

} // namespace kanbanflow
