#pragma once

#include "analysis/verdict.h"
#include "plot/plot.h"

namespace kanbanflow {

/// What each resource allows, as bars.
Plot limitPlot(const Scenario& scenario, const Verdict& verdict);

} // namespace kanbanflow
