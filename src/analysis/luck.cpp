#include "analysis/luck.h"

namespace kanbanflow {

namespace {

/// Beyond these, a few jobs make a batch's luck, and twenty batches cannot tell its effect.
constexpr double mostCvForLuck = 2;
constexpr double longestSampleForLuck = 20;
constexpr double fewestJobsInBatch = 10;

/// In seconds. Absent unless the node's times are random, with one mean and no long tail.
std::optional<double> knownMeanOf(const NodeSpec& node, const WorkModel& model) {
    const double mean = model.meanTimes().front();
    const bool isMild = model.samples.empty()
                            ? model.cv > 0 && model.cv <= mostCvForLuck
                            : std::ranges::max(model.samples) <= longestSampleForLuck * mean;
    const bool isOneJob = node.batch == 1 && node.join != Join::pair && node.stalled == 0 &&
                          model.timePerItem == 0 && model.schedule.stretches.empty();
    return isMild && isOneJob && model.time.values.empty() ? std::optional(mean / oneSecond)
                                                           : std::nullopt;
}

} // namespace

Measured throughputWithoutLuck(const Measurement& run, const Scenario& scenario,
                               const std::vector<Bound>& bounds) {
    // Each control costs precision, so the nodes share two: those that allow least, and the rest.
    std::vector<ByBatch<double>> luck(2);
    double least = noLimit;
    for (const Bound& bound : bounds | std::views::filter(&Bound::isNode)) {
        const auto mean = knownMeanOf(scenario.graph.nodes[bound.id], scenario.models[bound.id]);
        least = std::min(least, bound.perSecond());
        if (!mean || bound.units == 0 ||
            run.counts.jobs[bound.id] < fewestJobsInBatch * batchCount) {
            continue;
        }
        const double load = least / bound.perSecond();
        for (auto&& [sum, batch] :
             std::views::zip(luck[load > 1 - tieMargin ? 0 : 1], run.batches)) {
            sum += load * load * (batch.working[bound.id] - (*mean * batch.jobs[bound.id])) /
                   bound.units;
        }
    }
    return correctedBy(std::move(luck), run.perSecond(&Stretch::completed));
}

} // namespace kanbanflow
