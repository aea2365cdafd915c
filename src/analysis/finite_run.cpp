#include "analysis/finite_run.h"

#include "analysis/long_run.h"

#include "engine/text.h"

#include <cmath>

namespace kanbanflow {
namespace {

constexpr std::int64_t mostRunsPerBatch = 50;

double itemsOf(const Scenario& scenario) {
    const Topology topology(scenario.graph);
    return std::ranges::fold_left(topology.sources(), 0.0, [&](double sum, NodeId id) {
        return sum + asValue(topology.node(id).items);
    });
}

Scenario withShareOfItems(double share, Scenario scenario) {
    scenario.cues.clear();
    for (NodeSpec& node : scenario.graph.nodes) {
        node.items = node.items == unlimited ? unlimited
                                             : std::llround(std::ceil(share * asValue(node.items)));
    }
    return scenario;
}

/// Whole runs with other random numbers, as many in each batch.
struct WholeRuns {
    WholeRuns(Scenario scenario, const Effort& effort) {
        const std::int64_t items = std::llround(itemsOf(scenario));
        const bool varies = isRandom(scenario);
        const std::int64_t each =
            varies ? std::clamp<std::int64_t>(effort.items / std::int64_t{batchCount} / items, 1,
                                              mostRunsPerBatch)
                   : 1;
        const std::uint64_t seed = scenario.graph.seed;
        RandomStream seeds(seed, "", "whole runs");
        for (Stretch& batch : std::span(all.batches).first(varies ? batchCount : 1)) {
            for (std::int64_t run = 0; run < each && ending.end == End::done; ++run) {
                scenario.graph.seed = seeds();
                Trial trial(scenario, {}, nullptr, 64 * items, effort.stop);
                add(batch, trial.playOut(each * items));
                all.counts.add(trial.counts(), 1);
                ending = endingOf(trial.run());
            }
        }
        if (!varies) {
            all.batches.fill(Stretch(all.batches.front()));
        }
        ByBatch<double> runs{};
        runs.fill(asValue(each));
        totalTime = ratioOf(all.each(&Stretch::seconds), runs) * oneSecond;
    }

    static void add(Stretch& sum, const Stretch& run) {
        sum.seconds += run.seconds;
        sum.completed += run.completed;
        sum.leadTime += run.leadTime;
        sum.leadTimes.append_range(run.leadTimes);
    }

    Measurement all;
    Measured totalTime;
    Ending ending{End::done};
};

} // namespace

Estimate finiteRunEstimate(const Scenario& scenario, const Effort& effort) {
    const auto mostItems = std::max(400.0, asValue(effort.items) * (isRandom(scenario) ? 0.25 : 2));
    const double share = std::min(1.0, mostItems / itemsOf(scenario));
    const WholeRuns runs(withShareOfItems(share, scenario), effort);

    const std::vector<NodeId> sources = activeSources(Topology(scenario.graph));
    Estimate result;
    if (sources.size() == 1) {
        Effort unpolished = effort;
        unpolished.polishes = false;
        result = longRunEstimate(endlessVersionOf(scenario), unpolished);
    }
    if (runs.ending.end != End::done) {
        return {.leadTime = {.whyAbsent = say("the flow stops")},
                .ending = runs.ending,
                .traffic = result.traffic,
                .bounds = result.bounds};
    }
    if (result.throughput.value == 0 || result.standstill.end != End::running) {
        result = {.throughput = runs.all.perSecond(&Stretch::completed),
                  .isLongRun = false,
                  .traffic = trafficInRun(scenario, runs.all.counts)};
        result.bounds = runs.all.counts.completed > 0 ? boundsOf(scenario, result.traffic)
                                                      : std::vector<Bound>{};
    }
    const bool piles = std::exchange(result.unstable, false);
    if (share == 1) {
        result.totalTime = runs.totalTime;
        result.leadTime = leadTimesIn(runs.all, Batches::independent, {}, scenario.graph);
        return result;
    }
    // Two shorter runs tell the time to fill and empty the flow from the time for each item.
    const Measured half = WholeRuns(withShareOfItems(share / 2, scenario), effort).totalTime;
    const double halves = 2 * ((1 / share) - 1);
    const double total = runs.totalTime.value + (halves * (runs.totalTime.value - half.value));
    ByBatch<double> errors{};
    std::ranges::transform(
        runs.totalTime.errors, half.errors, errors.begin(), [&](double full, double part) {
            return (((1 + halves) * runs.totalTime.value * full) - (halves * half.value * part)) /
                   std::max(1.0, total);
        });
    result.totalTime = Measured::withErrors(total, errors);
    if (piles || !result.isLongRun) {
        result.leadTime = {
            .whyAbsent =
                say("it depends on the number of items, and there are too many to simulate")};
    }
    return result;
}

} // namespace kanbanflow
