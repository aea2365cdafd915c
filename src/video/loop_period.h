#pragma once

#include "history/totals.h"
#include "scenario/scenario.h"

namespace kanbanflow {

/// A stretch after which every tray is where it was, and every job as far along.
struct LoopPeriod {
    Nanos start = 0;
    Nanos length = 0;
    Figures figures;
};

bool hasFixedTimes(const Scenario& scenario);

/// The shortest, once the flow has warmed up; nothing if there is none up to `longest`.
std::optional<LoopPeriod> periodOf(const Scenario& scenario, Nanos longest);

} // namespace kanbanflow
