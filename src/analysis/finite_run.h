#pragma once

#include "analysis/estimate.h"

namespace kanbanflow {

/// Of a flow whose sources all stop. Lead times and the total time are those of its own items. With
/// one source, throughput and limits are those of the long run, as if the items did not run out.
Estimate finiteRunEstimate(const Scenario& scenario, const Effort& effort);

} // namespace kanbanflow
