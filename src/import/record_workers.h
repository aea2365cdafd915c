#pragma once

#include "import/assumptions.h"
#include "import/records.h"
#include "scenario/scenario.h"

namespace kanbanflow {

/// Gives the stages, which are the graph's nodes from `first` on, their workers, and a pool for
/// those that they share. `period` is the time that the records cover.
void addWorkers(Graph& graph, NodeId first, const Records& records, double period,
                Assumptions& assumptions);

/// The most of these intervals that hold at one time.
int peakOf(std::vector<Nanos> starts, std::vector<Nanos> ends);

} // namespace kanbanflow
