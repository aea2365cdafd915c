#include "analysis/theory.h"

#include "analysis/limit_text.h"
#include "base/quantity.h"

#include "engine/text.h"

#include <cmath>

namespace kanbanflow {
namespace {

/// The pattern's own shape: a producer, a kanban link and a consumer.
struct Pair {
    int producers;
    int consumers;
    int wip;
    double productionTime;
    double consumptionTime;
    bool exponential;
};

std::optional<Pair> pairOf(const Scenario& scenario) {
    const Graph& graph = scenario.graph;
    if (graph.nodeCount() != 2 || graph.linkCount() != 1 || graph.threads != unlimited ||
        graph.maxInFlight != unlimited) {
        return {};
    }
    const LinkSpec& link = graph.links.front();
    const auto isPlain = [&](NodeId id) {
        const WorkModel& model = scenario.models[id];
        const NodeSpec& node = graph.nodes[id];
        return model.failureRate == 0 && model.time.values.empty() &&
               model.meanTimes().front() > 0 && graph.nodes[id].stalled == 0 && node.batch == 1 &&
               node.parts == 1 && !node.ordered && node.uses.empty();
    };
    if (link.policy != Policy::kanban || link.earlyRelease || link.mayLose() || link.onError ||
        !link.when.empty() || link.weight == 0 || link.from.size() != 1 || link.to.size() != 1 ||
        link.from == link.to || !isPlain(0) || !isPlain(1)) {
        return {};
    }
    const NodeId producer = link.from.front();
    const NodeId consumer = link.to.front();
    return Pair{graph.nodes[producer].maxForks,
                graph.nodes[consumer].maxForks,
                link.trays,
                scenario.models[producer].meanTimes().front() / oneSecond,
                scenario.models[consumer].meanTimes().front() / oneSecond,
                std::ranges::all_of(scenario.models, [](const WorkModel& model) {
                    return model.cv == 1 && model.distribution == Distribution::gamma &&
                           model.samples.empty();
                })};
}

/// A birth-death chain on the number of full trays.
double exponentialThroughput(const Pair& pair) {
    if (pair.producers == 0 || pair.consumers == 0) {
        return 0;
    }
    // Kept normalised at each step, so that no WIP can overflow it.
    double lastState = 1;
    double throughput = 0;
    for (int full = 1; full <= pair.wip; ++full) {
        const double emptying = std::min(pair.consumers, full) / pair.consumptionTime;
        const double weight = lastState * std::min(pair.producers, pair.wip - full + 1) /
                              pair.productionTime / emptying;
        throughput = (throughput + (weight * emptying)) / (1 + weight);
        lastState = weight / (1 + weight);
    }
    return throughput;
}

TheoryNote balanceRule(const Scenario& scenario) {
    TheoryNote note{say("The balance rule"),
                    say("#c/#p = tc/tp and WIP = #p + #c speak of one producer, one plain kanban "
                        "link and one consumer. Here, compare the limits instead."),
                    false};
    const auto pair = pairOf(scenario);
    if (!pair || pair->producers == 0 || pair->consumers == 0) {
        return note;
    }
    const double forks = 1.0 * pair->consumers / pair->producers;
    const double times = pair->consumptionTime / pair->productionTime;
    const std::string imbalance =
        forks < times ? say("too few consumers") : say("too few producers");
    Pair byRule = *pair;
    byRule.wip = pair->producers + pair->consumers;
    note.text = say("#c/#p = %1 and tc/tp = %2: %3. #p + #c = %4, and WIP is %5.",
                    formatNumber(forks), formatNumber(times),
                    std::abs((forks / times) - 1) <= tieMargin ? say("balanced") : imbalance,
                    byRule.wip, pair->wip);
    note.applies = !isRandom(scenario);
    if (!note.applies) {
        const double capacity = std::min(pair->producers / pair->productionTime,
                                         pair->consumers / pair->consumptionTime);
        note.text +=
            ' ' + say("That WIP is enough only for fixed times; with exponential ones it gives %1 "
                      "of capacity.",
                      formatPercent(exponentialThroughput(byRule) / capacity));
    }
    return note;
}

} // namespace

std::optional<double> exactThroughput(const Scenario& scenario) {
    const auto pair = pairOf(scenario);
    return pair && pair->exponential ? std::optional(exponentialThroughput(*pair)) : std::nullopt;
}

std::vector<TheoryNote> theoryOf(const Scenario& scenario, const Estimate& estimate) {
    const auto rate = [&](double perSecond) { return formatRate(perSecond, scenario.rateBasis()); };
    std::vector<TheoryNote> notes{balanceRule(scenario)};
    if (!estimate.bounds.empty() && estimate.flows.empty()) {
        const Bound& least = estimate.bounds.front();
        notes.push_back(
            {say("The ceiling"), say("Each resource allows its number over the time that an item "
                                     "holds one. The least is %1, for %2; a long run gives %3.",
                                     rate(least.perSecond()), describe(least, scenario.graph),
                                     formatRate(estimate.throughput, scenario.rateBasis()))});
        if (estimate.unstable && estimate.throughput.low > least.perSecond()) {
            notes.back().text +=
                ' ' + say("That is more, because other items pass those that pile up there.");
        }
        if (!estimate.traffic.isExact()) {
            notes.back().text +=
                ' ' + say("The visit counts are measured, since routes here depend on the load.");
        }
    }
    if (const auto exact = exactThroughput(scenario)) {
        notes.push_back(
            {"M/M/c/K", say("The exact throughput is %1; a long run gives %2 to %3.", rate(*exact),
                            rate(estimate.throughput.low), rate(estimate.throughput.high))});
    } else {
        notes.push_back({"M/M/c/K",
                         say("The exact curve needs one plain kanban link, with exponential times "
                             "(variability 1) at both ends."),
                         false});
    }
    return notes;
}

TheoryNote littlesLaw(const Scenario& scenario, const Figures& figures, bool unstable) {
    TheoryNote note{say("Little's law"), {}, false};
    if (unstable) {
        note.text = say("In flight = throughput × lead time holds only for a steady flow, and this "
                        "one piles up.");
    } else if (!figures.throughputPerSecond || !figures.meanLeadTime || !figures.meanInFlight) {
        note.text = say("In flight = throughput × lead time. Too few items have completed since "
                        "the last change.");
    } else {
        const bool loses =
            std::ranges::any_of(scenario.models,
                                [](const WorkModel& model) { return model.failureRate > 0; }) ||
            figures.failedShare > 0 ||
            std::ranges::contains(scenario.graph.nodes, Join::pair, &NodeSpec::join);
        note.applies = !loses;
        note.text = say(
            "In flight = throughput × lead time: %1 × %2 = %3, and a mean of %4 are in flight now.",
            formatRate(*figures.throughputPerSecond, scenario.rateBasis()),
            formatDuration(*figures.meanLeadTime),
            formatNumber(*figures.throughputPerSecond * *figures.meanLeadTime / oneSecond),
            formatNumber(*figures.meanInFlight));
        note.text +=
            loses ? ' ' + say("Items that fail are in flight too, so the two can differ.") : "";
    }
    return note;
}

} // namespace kanbanflow
