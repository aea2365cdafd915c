#pragma once

#include "cli/command_line.h"
#include "scenario/scenario.h"

namespace kanbanflow {

struct AnalyzeOptions {
    bool json = false;
    bool fewestTrays = false;
    std::int64_t moreForks = 0;
    std::vector<std::string> targets;
    std::string reportFile;
};

/// Prints the verdict, the fixes and the theory, and returns the exit status.
int analyzeScenario(const Scenario& scenario, const AnalyzeOptions& options, Console console,
                    const Graphics& graphics);

} // namespace kanbanflow
