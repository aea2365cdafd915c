#pragma once

#include "analysis/limit_text.h"

namespace kanbanflow {

/// What limits a flow's throughput.
struct Verdict {
    enum class Type : std::uint8_t { limited, balanced, variability, unstable, stopped };

    Type type = Type::stopped;
    /// Every member of the tie.
    std::vector<Bound> bottleneck;
    Estimate estimate;
    /// With arrivals: how much more of them the flow could take, as a share. Negative if
    /// overloaded.
    std::optional<double> headroom;
    std::string headline;
    /// One plain sentence that goes with the headline, without its full stop.
    std::string gist;
    /// The arithmetic, clause by clause.
    std::vector<std::string> reasons;
    /// One for each of `estimate.flows`.
    std::vector<Verdict> flows;

    std::string sentence() const;
};

/// The jobs in a run that is long enough for any verdict to stand, and still takes no time to speak
/// of. The window and the command both use it, so that they agree.
inline constexpr std::int64_t decidingJobs = 400'000;

inline Effort decidingEffort(const Scenario& scenario, std::stop_token stop = {}) {
    return {.items = itemsWorth(decidingJobs, scenario),
            .stop = std::move(stop),
            .precision = usualPrecision};
}

/// For a first verdict, which must keep up with a slider.
inline Effort firstEffort(const Scenario& scenario, std::stop_token stop = {}) {
    return {itemsWorth(25'000, scenario), std::move(stop), Effort::Patience::hasty};
}

Verdict verdictOn(const Scenario& scenario, Effort effort);

} // namespace kanbanflow
