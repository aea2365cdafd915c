#pragma once

#include "history/metrics.h"

#include "engine/ending.h"

namespace kanbanflow {

/// The figures of a run that has ended. It refers to the run and its metrics.
struct Report {
    std::string title;
    std::string end;
    bool onThreads = false;
    Nanos elapsed = 0;
    const Rules& rules;
    const Metrics& metrics;
    Figures figures;
};

Report makeReport(const std::string& title, const Run& run, const Metrics& metrics,
                  const Ending& ending, bool onThreads);

std::string asJson(const Report& report);
std::string asText(const Report& report);

} // namespace kanbanflow
