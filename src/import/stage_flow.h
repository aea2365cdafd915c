#pragma once

#include "import/flow_parts.h"
#include "import/table_stages.h"

namespace kanbanflow {

/// A chain of the stages or, for a load test, one of them for each item, as often as it was
/// counted.
ImportedFlow flowOf(const std::vector<TableStage>& stages, bool areAlternatives,
                    std::optional<double> arrivalsPerSecond, Assumptions& assumptions);

} // namespace kanbanflow
