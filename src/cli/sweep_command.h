#pragma once

#include "analysis/estimate.h"
#include "cli/command_line.h"

namespace kanbanflow {

struct SweepOptions {
    std::vector<std::string> axes;
    /// With 0, each point runs until it is known to within `precisionPercent`.
    std::int64_t items = 0;
    double precisionPercent = 100 * usualPrecision;
    std::string plotFile;
};

int runSweep(const Scenario& scenario, const SweepOptions& options, Console console,
             const Graphics& graphics);

} // namespace kanbanflow
