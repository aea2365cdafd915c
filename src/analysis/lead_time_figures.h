#pragma once

#include "analysis/rare_jobs.h"

namespace kanbanflow {

/// In nanoseconds. A figure is absent where no honest interval can be had.
struct LeadTimeFigures {
    std::optional<Measured> mean;
    std::optional<Measured> p95;
    std::optional<Measured> p99;
    /// Why any of them is absent, as a clause.
    std::string whyAbsent;
    /// The mean or the p95 is absent, and a run that is a few times as long may give it.
    bool wantsLongerRun = false;
};

/// The batches must be independent runs, or stretches of one run.
enum class Batches : std::uint8_t { independent, inOneRun };

LeadTimeFigures leadTimesIn(const Measurement& run, Batches kind, const RareJobs& rare,
                            const Graph& graph);

} // namespace kanbanflow
