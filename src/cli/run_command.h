#pragma once

#include "cli/command_line.h"
#include "scenario/scenario.h"

namespace kanbanflow {

struct RunOptions {
    std::int64_t items = none;
    Nanos until = never;
    Nanos warmup = 0;
    bool realClock = false;
    double speed = 1;
    bool log = false;
    bool json = false;
    std::string traceFile;
};

/// Runs the scenario to its end, prints the report, and returns the exit status.
int runScenario(Scenario scenario, const RunOptions& options, Console console);

} // namespace kanbanflow
