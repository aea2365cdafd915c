#pragma once

#include "analysis/figure.h"

namespace kanbanflow {

/// A figure, and the value that it must not pass.
struct Target {
    /// In plain words, as in "Calls-Agents.wait_p80 ≤ 20 s".
    std::string text(const Scenario& scenario) const;

    std::string name;
    Figure figure;
    /// A percentile of the lead time or a wait, as a share. Lost items count as waiting for ever.
    std::optional<double> percentile;
    bool isUpperLimit = true;
    double limit = 0;
};

/// Reads "lead_time_p99<=500ms" or "throughput>=2/s". Throws InputError.
Target parseTarget(const std::string& text, const Scenario& scenario);

/// What one long run gives for some targets.
struct Attainment {
    bool meetsAll() const { return shortfall == 0; }

    /// For each target; infinite for a time that has no end.
    std::vector<double> values;
    /// How far they are from being met, in all. It is of use only for comparing.
    double shortfall = 0;
    bool isStable = true;
};

Attainment attainmentOf(const Scenario& endless, const std::vector<Target>& targets,
                        const Effort& effort);

} // namespace kanbanflow
