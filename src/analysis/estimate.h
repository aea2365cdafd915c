#pragma once

#include "analysis/lead_time_figures.h"

namespace kanbanflow {

/// The precision that the window and the commands aim at: ±0.5%.
inline constexpr double usualPrecision = 0.005;

/// How hard an analysis tries. Any run goes on, to 16 times its length, while it cannot tell
/// whether the flow is stable or has not settled.
struct Effort {
    std::int64_t items = 0;
    std::stop_token stop;
    /// Many variants of a large flow cannot all take so long.
    enum class Patience : std::uint8_t { hasty, limited, full };
    Patience patience = Patience::full;
    /// It also goes on until lead times are within 2.5%.
    bool polishes = false;
    /// Measures `Estimate::load` even where stability is plain without it.
    bool measuresLoad = false;
    /// Gives each link's mean wait too.
    bool notesWaits = false;

    /// A run may end sooner than `items` once the throughput is known to within this share, and the
    /// lead times to within 2.5%. With 0 it may not, as when two runs must pair up.
    double precision = 0;
    /// Whether a missing p95 is worth a longer run, as a missing mean is.
    bool needsPercentiles = true;

    /// For another run beside this one, with no extras.
    Effort plain(std::int64_t length) const {
        return {.items = length, .stop = stop, .patience = patience, .precision = precision};
    }
};

/// How a scenario behaves as it is set now, without its cues.
struct Estimate {
    /// Completed items per second.
    Measured throughput;
    /// The same before its correction for luck, if it has had one.
    std::optional<Measured> throughputAsRun;
    LeadTimeFigures leadTime;
    /// If every source stops: the nanoseconds until the last item ends.
    std::optional<Measured> totalTime;
    /// The share of the arrivals that find max_in_flight reached.
    double turnedAway = 0;
    /// By link: the products that are lost there, for each item that starts.
    std::vector<double> lost;
    /// If the flow has queues.
    std::optional<Load> load;
    /// More comes in than can go out, for ever, and nothing limits the queue.
    bool unstable = false;
    /// False if the throughput is that of a few items, from an empty flow to an empty one.
    bool isLongRun = true;
    /// `running`, unless the flow comes to a stop before its work is done.
    Ending ending;
    /// The same for a part of a flow that goes on.
    Ending standstill;
    /// Nodes that never run: those that have work, and those that get none.
    std::vector<NodeId> passedOver;
    std::vector<NodeId> unreached;
    /// As measured, for what the fields above do not have. If the flow stops, only the number in
    /// flight.
    Figures figures;
    Traffic traffic;
    std::vector<Bound> bounds;
    /// If the scenario has separate flows, those of `separateFlowsOf`. Each bound is then in the
    /// items of its own flow.
    std::vector<Estimate> flows;

    /// Completed items per second: what the tightest bound allows a stable flow.
    double ceiling() const;
    /// The same if only forks and arrivals counted.
    std::optional<double> capacity() const;
    bool isSurelyStable() const { return !unstable && (totalTime || !load || load->isCertain); }
};

/// Every call uses the scenario's seed, so two variants see the same random numbers.
Estimate estimate(const Scenario& scenario, const Effort& effort);

/// If nothing joins some nodes to the others, neither a link nor a limit on the whole: a copy of
/// the scenario for each group, in which only its sources have items, the largest group first.
/// Otherwise empty.
std::vector<Scenario> separateFlowsOf(const Scenario& scenario);

bool hasEndlessSource(const Topology& topology);

/// The scenario with no cues, and without the sources that stop if any does not. If all stop, none
/// does in the result.
Scenario endlessVersionOf(Scenario scenario);

/// The number of items that would take about this many jobs.
std::int64_t itemsWorth(std::int64_t jobs, const Scenario& scenario);

} // namespace kanbanflow
