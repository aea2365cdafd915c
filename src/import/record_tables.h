#pragma once

#include "import/records.h"
#include "import/table_cells.h"

namespace kanbanflow {

/// Of an event log, a board's dates, JMeter's samples or a Nextflow trace. Throws InputError.
Records readRecords(TableCells& cells);

} // namespace kanbanflow
