#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// The same flow with this policy on every link that may have it, to compare it with. A queue gets
/// the WIP as its capacity, and the other way round.
Scenario withPolicy(Scenario scenario, Policy policy);

} // namespace kanbanflow
