#pragma once

#include "analysis/fixes.h"

namespace kanbanflow {

using Settings = std::vector<Setting>;

/// Tries settings on one flow, and compares each run with that of the flow as it is.
class FixTrials {
public:
    /// Runs are `shortening` times shorter than the effort says, until a gain needs more.
    FixTrials(const Scenario& scenario, Effort effort, int shortening = 1);

    const Scenario& scenario() const { return scenario_; }
    const Estimate& now() const { return now_; }

    Fix run(Settings settings) const { return run(std::move(settings), effort_, now_); }
    /// By short runs, the most promising first.
    std::vector<Fix> screened(const std::vector<Settings>& candidates) const;
    /// Those that surely gain, best first.
    std::vector<Fix> gainful(const std::vector<Settings>& candidates) const;

private:
    Fix run(Settings settings, const Effort& effort, const Estimate& before) const;
    std::vector<Fix> runAll(const std::vector<Settings>& candidates, const Effort& effort,
                            const Estimate& before) const;
    void rank(std::vector<Fix>& fixes) const;

    const Scenario& scenario_;
    std::int64_t fullLength_;
    Effort effort_;
    Estimate now_;
};

} // namespace kanbanflow
