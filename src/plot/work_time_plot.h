#pragma once

#include "plot/plot.h"
#include "scenario/scenario.h"

namespace kanbanflow {

/// How a node's work times are distributed, from the draws that a run would make.
Plot workTimePlot(const Scenario& scenario, NodeId node);

} // namespace kanbanflow
