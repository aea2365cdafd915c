#pragma once

#include "analysis/bounds.h"
#include "analysis/trial.h"

namespace kanbanflow {

/// The run's throughput, corrected for its luck: the true mean of each work time is known, so it is
/// known by how much the run's jobs happened to be quicker or slower.
Measured throughputWithoutLuck(const Measurement& run, const Scenario& scenario,
                               const std::vector<Bound>& bounds);

} // namespace kanbanflow
