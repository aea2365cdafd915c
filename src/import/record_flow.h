#pragma once

#include "import/assumptions.h"
#include "import/flow_parts.h"
#include "import/records.h"
#include "import/table_import.h"

namespace kanbanflow {

/// The flow that would give such records: its times, routes, failures, workers, pools and arrivals.
/// Throws InputError.
ImportedFlow flowOf(Records records, const ImportRequest& request,
                    std::optional<double> arrivalsPerSecond, Assumptions& assumptions);

} // namespace kanbanflow
