#pragma once

#include "analysis/cheapest.h"
#include "analysis/fixes.h"

namespace kanbanflow {

/// All that has been found out about one flow.
struct Analysis {
    Verdict verdict;
    Advice advice;
    std::optional<Fix> fewestTrays;
    std::optional<Fix> moreForks;
    std::vector<Target> targets;
    std::expected<Cheapest, std::string> cheapest;
    /// The long run with that.
    Estimate withCheapest;
};

/// The verdict, with lead times as precise as they can be had, and the fixes. If it is stopped
/// once it has the verdict, it gives that alone.
Analysis analysisOf(const Scenario& scenario, const std::stop_token& stop = {});

/// A figure with its 95% interval, as in "4.2 s (95%: 4.11 s to 4.29 s)".
struct FigureText {
    std::string name;
    std::string value;
};
/// The throughput, the total time and the lead times, where there are any.
std::vector<FigureText> figureTextsOf(const Estimate& estimate, Nanos rateBasis);
/// A sentence; empty if none is missing.
std::string whyLeadTimesAreMissing(const Estimate& estimate);

} // namespace kanbanflow
