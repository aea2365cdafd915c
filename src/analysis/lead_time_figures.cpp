#include "analysis/lead_time_figures.h"

#include "base/suggestion.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

/// A wider interval rests on so few long waits that it is itself uncertain.
constexpr double widestMargin = 0.3;

} // namespace

LeadTimeFigures leadTimesIn(const Measurement& run, Batches kind, const RareJobs& rare,
                            const Graph& graph) {
    if (run.total(&Stretch::completed) == 0) {
        return {.whyAbsent = say("no item completes")};
    }
    Measured mean = ratioOf(run.each(&Stretch::leadTime), run.each(&Stretch::completed));
    if (kind == Batches::inOneRun && !mean.isSteady()) {
        return {.whyAbsent = say("the flow had not settled by the end of the simulation"),
                .wantsLongerRun = true};
    }
    mean.allowForSkew();
    const bool rareJobsMatter = rare.leadTime * oneSecond > widestMargin / 2 * mean.value;
    mean.high += rare.leadTime * oneSecond;

    ByBatch<std::span<const double>> samples;
    std::ranges::transform(run.batches, samples.begin(),
                           [](const Stretch& batch) { return std::span(batch.leadTimes); });
    LeadTimeFigures figures{mean, percentileOf(samples, 0.95, rare.itemsDelayed),
                            percentileOf(samples, 0.99, rare.itemsDelayed)};
    for (std::optional<Measured>* figure : {&figures.mean, &figures.p95, &figures.p99}) {
        if (!*figure || (*figure)->relativeMargin() > widestMargin) {
            figure->reset();
            figures.whyAbsent =
                rareJobsMatter
                    ? say("%1 has rare, very long jobs, and the simulation saw too few of them",
                          inQuotes(graph.nodes[rare.node].name))
                    : say("long waits are too rare and too long for the simulation to measure");
        }
    }
    // Such a tail takes far more than the longest run.
    figures.wantsLongerRun = !(figures.mean && figures.p95) && !rareJobsMatter;
    return figures;
}

} // namespace kanbanflow
