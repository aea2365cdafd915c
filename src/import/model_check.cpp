#include "import/model_check.h"

#include "base/quantity.h"
#include "engine/simulator.h"
#include "engine/text.h"
#include "history/metrics.h"
#include "scenario/scenario_writer.h"
#include "scenario/timed_work.h"

#include <cmath>

namespace kanbanflow {

namespace {

constexpr std::int64_t fewestItemsInAll = 2'000;
constexpr std::int64_t mostItemsInRun = 20'000;
constexpr std::int64_t mostRuns = 50;
constexpr std::int64_t mostRoundsInAll = 400'000;
constexpr double closeEnough = 1.2;

} // namespace

double FlowFigures::distanceTo(const FlowFigures& other) const {
    const auto apart = [](double one, double two) {
        return one == two ? 0 : std::abs(std::log(one / two));
    };
    return (2 * apart(throughput, other.throughput)) + apart(leadTime, other.leadTime);
}

FlowFigures simulatedFigures(Scenario scenario, std::int64_t items) {
    for (LinkSpec& link : scenario.graph.links) {
        link.trays = link.trays == usualTrays ? scenario.graph.defaultWip(link) : link.trays;
    }
    const Topology topology(scenario.graph);
    const NodeId source = topology.sources().front();
    const bool sourceIsStage = scenario.graph.nodes[source].work != Work::arrival &&
                               scenario.models[source].meanTimes().front() > 0;
    scenario.graph.nodes[source].items = std::min(items, mostItemsInRun);
    const std::int64_t runs = std::clamp<std::int64_t>(fewestItemsInAll / items, 1, mostRuns);
    double seconds = 0;
    double completed = 0;
    double leadTime = 0;
    for (std::int64_t run = 0; run < runs; ++run, ++scenario.graph.seed) {
        Metrics metrics(scenario.graph, 0, true);
        const auto flow = makeRun(scenario, &metrics);
        Simulator simulator(*flow);
        // Records begin with their first item, and not with the wait for it.
        while (flow->rules().counts().started == 0 && flow->nextDue() != never) {
            simulator.playNext();
        }
        const Nanos begun = flow->now();
        simulator.playUntil(never, mostRoundsInAll / runs);
        const Totals totals = metrics.totals(flow->now());
        seconds += toSeconds(flow->now() - begun);
        completed += asValue(totals.items.completed);
        // Nor do they show the wait for the first stage.
        double waited = 0;
        double taken = 0;
        for (const LinkId link :
             sourceIsStage ? std::vector<LinkId>{} : topology.wiring(source).outputs) {
            waited += totals.links[link].waitTime;
            taken += totals.links[link].taken;
        }
        leadTime +=
            totals.leadTime - (waited / std::max(1.0, taken) * asValue(totals.items.completed));
    }
    return {seconds > 0 ? completed / seconds : 0,
            std::max(0.0, leadTime / std::max(1.0, completed))};
}

std::vector<std::string> comparisonOf(const FlowFigures& recorded, const FlowFigures& modelled,
                                      const Scenario& scenario, std::int64_t items) {
    const auto isClose = [&](double FlowFigures::* figure) {
        return std::max(recorded.*figure, modelled.*figure) <=
               closeEnough * std::min(recorded.*figure, modelled.*figure);
    };
    const std::string verdict =
        items < enoughItems ? say("That says little, with so few items in the file: %1.", items)
        : isClose(&FlowFigures::throughput) && isClose(&FlowFigures::leadTime)
            ? say("They agree within 20%.")
        : modelled.leadTime < recorded.leadTime
            ? say("They differ, so trust the model only so far: items also wait for things that "
                  "the file does not show, such as nights, breaks or other work.")
            : say("They differ, so trust the model only so far: the real flow may have more "
                  "workers, steadier arrivals, or stages that work side by side.");
    return {say("Throughput is %1 in the file and %2 in the model.",
                formatRate(recorded.throughput, scenario.rateBasis()),
                formatRate(modelled.throughput, scenario.rateBasis())),
            say("Lead time, from an item's first work to its last, is %1 in the file and %2 in the "
                "model.",
                formatDuration(recorded.leadTime),
                formatDurationLike(modelled.leadTime, recorded.leadTime)),
            verdict};
}

} // namespace kanbanflow
