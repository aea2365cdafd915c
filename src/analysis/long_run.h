#pragma once

#include "analysis/estimate.h"

namespace kanbanflow {

/// Of a scenario as `endlessVersionOf` gives it.
Estimate longRunEstimate(const Scenario& endless, const Effort& effort);

/// The flow time after which the number in flight has levelled off, from an empty start.
Nanos warmupOf(const Scenario& scenario);

} // namespace kanbanflow
