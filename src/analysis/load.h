#pragma once

#include "analysis/queues.h"
#include "analysis/trial.h"

namespace kanbanflow {

/// What flows into a flow's queues, against what the rest can take from them.
struct Load {
    /// The first over the second, where that is highest.
    Measured share;
    /// What the sources would complete each second, if the rest could take it all.
    double offered = 0;
    /// The queue at which a run found that share; none if theory did.
    LinkId link = none;
    /// What flows into that queue each second, if the share is the run's and not that of the
    /// bounds.
    std::optional<double> measuredInflow;
    bool isTooHigh = false;
    /// False if the share is too near 1 for the runs to tell on which side it is.
    bool isCertain = true;
};

/// A flow with queues, and a run of it.
struct LoadQuestion {
    const Scenario& scenario;
    const Queues& queues;
    const Measurement& run;
    const Traffic& traffic;
    const std::vector<Bound>& bounds;
    /// The length of any further run.
    std::int64_t items = 0;
    /// Otherwise it is enough to know on which side of 1 the share is.
    bool wantsShare = false;
    std::stop_token stop;
};

Load loadOf(const LoadQuestion& question);

} // namespace kanbanflow
