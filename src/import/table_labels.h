#pragma once

#include "import/table_stages.h"

#include <functional>

namespace kanbanflow {

/// Whether a row that has this in place of a new stage's name sums up the rows before it. `time`
/// gives the row's time, and is called only where the label leaves a doubt.
bool isSummary(std::string_view label, const std::vector<TableStage>& stages,
               const std::function<std::optional<double>()>& time);

/// In a table of samples, each slip in a name has made a stage of its own. Joins those that differ
/// only in letter case, and returns what is to be said of them and of any that are still suspect.
std::vector<std::string> reconcileSpellings(std::vector<TableStage>& stages);

} // namespace kanbanflow
