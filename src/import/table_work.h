#pragma once

#include "import/table_cells.h"
#include "import/table_stages.h"

namespace kanbanflow {

/// Gives the stage its time, its variability and its workers, from the present row.
void readWork(TableCells& cells, TableStage& stage);
/// After that: its failures, and what its uptime, batch and changeover make of its time.
void readLosses(TableCells& cells, TableStage& stage);
/// Of a load test: how many requests there were, and how often. Returns false if there were none.
bool readRequests(TableCells& cells, TableStage& stage);

} // namespace kanbanflow
