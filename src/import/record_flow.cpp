#include "import/record_flow.h"

#include "base/toml_field.h"
#include "engine/text.h"
#include "import/model_check.h"
#include "import/record_routes.h"
#include "import/record_workers.h"
#include "scenario/scenario_writer.h"

#include <cmath>
#include <set>

namespace kanbanflow {

namespace {

/// What the records say of the items as a whole.
struct ItemFacts {
    explicit ItemFacts(const Records& records) {
        std::vector<Nanos> ends;
        double completed = 0;
        double timeInFlight = 0;
        for (const auto item : byItem(records)) {
            const Nanos end = std::ranges::max(item, {}, &Span::end).end;
            const auto leadTime = static_cast<double>(end - item.front().start);
            const double work = std::ranges::fold_left(item, 0.0, [](double sum, const Span& span) {
                return sum + static_cast<double>(span.work);
            });
            starts.push_back(item.front().start);
            ends.push_back(end);
            timeInFlight += leadTime;
            completed += item.back().failed ? 0 : 1;
            figures.leadTime += item.back().failed ? 0 : leadTime;
            sideBySide += records.hasClock && work > 1.05 * leadTime ? 1 : 0;
        }
        std::ranges::sort(starts);
        period = static_cast<double>(std::ranges::max(ends)) - static_cast<double>(starts.front());
        figures = {period > 0 ? completed / period * oneSecond : 0,
                   figures.leadTime / std::max(1.0, completed)};
        meanInFlight = period > 0 ? timeInFlight / period : 0;
        peakInFlight = peakOf(starts, std::move(ends));
    }

    std::int64_t count() const { return std::ssize(starts); }
    double meanGap() const {
        return count() > 1
                   ? (static_cast<double>(starts.back()) - static_cast<double>(starts.front())) /
                         asValue(count() - 1)
                   : 0;
    }
    double cvOfGaps() const {
        constexpr double mostCv = 10;
        double squares = 0;
        for (const auto [one, next] : std::views::pairwise(starts)) {
            squares += std::pow((static_cast<double>(next - one) / meanGap()) - 1, 2);
        }
        return std::min(mostCv, std::sqrt(squares / asValue(count() - 1)));
    }

    std::vector<Nanos> starts;
    FlowFigures figures;
    double period = 0;
    double meanInFlight = 0;
    int peakInFlight = 0;
    /// The items that had work done in several stages at once.
    std::int64_t sideBySide = 0;
};

class FlowBuilder {
public:
    FlowBuilder(const Records& records, Assumptions& assumptions)
        : records_(records), assumptions_(assumptions), items_(records), steps_(stepsIn(records)) {}

    ImportedFlow build(std::optional<double> arrivalsPerSecond) {
        const bool hasArrivals = records_.hasClock && !records_.isOneBatch &&
                                 items_.meanGap() >= 1 && items_.meanGap() <= longestDuration;
        const auto entries = std::ranges::count(steps_ | std::views::keys | std::views::keys, none);
        ImportedFlow flow;
        Scenario& scenario = flow.scenario;
        if (hasArrivals) {
            addArrivals(scenario, items_.meanGap(), items_.cvOfGaps());
        } else if (arrivalsPerSecond || entries > 1 || steps_.begin()->first.second != 0) {
            addInstantNode(scenario, say("start"));
        }
        const NodeId first = scenario.graph.nodeCount();
        addStages(scenario);
        addWorkers(scenario.graph, first, records_, items_.period, assumptions_);
        addRoutes(scenario, first, steps_,
                  hasArrivals || arrivalsPerSecond || records_.isOneBatch ? Policy::unbounded
                                                                          : Policy::kanban);
        makeNamesUnique(scenario.graph);
        noteWhatIsLeftOut();

        if (items_.figures.throughput > 0) {
            FlowFigures modelled = simulatedFigures(scenario, items_.count());
            if (hasArrivals && !arrivalsPerSecond) {
                limitInFlightIfThatFits(scenario, modelled);
            }
            flow.comparison = comparisonOf(items_.figures, modelled, scenario, items_.count());
        }
        feed(scenario, arrivalsPerSecond);
        return flow;
    }

private:
    void addStages(Scenario& scenario) const {
        std::vector<std::vector<double>> times(records_.stages.size());
        std::vector<double> failures(times.size());
        for (const auto item : byItem(records_)) {
            std::ranges::for_each(item, [&](const Span& span) {
                times[span.stage].push_back(
                    std::min(static_cast<double>(span.work), longestDuration));
            });
            failures[item.back().stage] += item.back().failed ? 1 : 0;
        }
        for (auto&& [stage, own] : std::views::enumerate(times)) {
            const double failureRate = failures[stage] / static_cast<double>(own.size());
            own.resize(
                std::ranges::adjacent_find(own, std::not_equal_to{}) == own.end() ? 1 : own.size());
            addStage(scenario, records_.stages[static_cast<std::int32_t>(stage)], std::move(own),
                     1);
            scenario.models.back().failureRate = failureRate;
        }
    }

    void noteWhatIsLeftOut() {
        if (const auto origins = steps_ | std::views::keys | std::views::keys;
            std::ranges::adjacent_find(origins) != origins.end()) {
            assumptions_.add(say("Where ways part, an item goes on by chance, as often as the file "
                                 "has each way, whatever it has been through."));
        }
        if (items_.sideBySide > 0) {
            assumptions_.add(say("In %1 of %2 items, stages worked side by side. The model does "
                                 "them one after the other, so its lead time is longer.",
                                 items_.sideBySide, items_.count()));
        }
    }

    /// Where work is let in only as other work ends, random arrivals would build a queue that never
    /// was.
    void limitInFlightIfThatFits(Scenario& scenario, FlowFigures& modelled) const {
        constexpr double fitsWell = 0.2;
        if (items_.count() < enoughItems || modelled.distanceTo(items_.figures) < fitsWell) {
            return;
        }
        Scenario limited = scenario;
        limited.graph.nodes.front().work = Work::blocking;
        limited.graph.nodes.front().name = say("start");
        limited.models.front() = {.time = {0}};
        makeNamesUnique(limited.graph);
        const auto mean = std::max<std::int64_t>(1, std::llround(items_.meanInFlight));
        // Only a close fit counts, since a limit can always be found that gives the lead time.
        double best = std::min(modelled.distanceTo(items_.figures) / 2, fitsWell);
        for (const std::int64_t limit :
             std::set<std::int64_t>{mean, mean + 1, mean + 2, items_.peakInFlight}) {
            limited.graph.maxInFlight = std::clamp<std::int64_t>(limit, 1, limits::partsInFlight);
            const FlowFigures figures = simulatedFigures(limited, items_.count());
            if (figures.distanceTo(items_.figures) < best) {
                best = figures.distanceTo(items_.figures);
                modelled = figures;
                scenario = limited;
            }
        }
    }

    void feed(Scenario& scenario, std::optional<double> arrivalsPerSecond) {
        NodeSpec& source = scenario.graph.nodes.front();
        if (arrivalsPerSecond) {
            source.work = Work::arrival;
            scenario.models.front() = {.time = {oneSecond / *arrivalsPerSecond}, .cv = 1};
            assumptions_.add(say("Arrivals are random (Poisson), at the rate that you gave in "
                                 "place of the file's."));
        } else if (source.work == Work::arrival) {
            assumptions_.add(say(
                "An item arrives when its first work starts, so the file cannot tell how long it "
                "waited before that. Nor does it tell of limits on queues, or of working hours."));
        } else if (records_.isOneBatch) {
            source.items = items_.count();
            assumptions_.add(say("All %1 items are there from the start.", source.items));
        } else if (scenario.graph.maxInFlight != unlimited) {
            assumptions_.add(say("New work starts whenever fewer than %1 items are in flight, "
                                 "which fits the file better than arrivals do.",
                                 scenario.graph.maxInFlight));
        } else {
            assumptions_.add(say("The file does not tell when items come, so the first stage "
                                 "always has work to start."));
        }
    }

    const Records& records_;
    Assumptions& assumptions_;
    ItemFacts items_;
    Steps steps_;
};

} // namespace

ImportedFlow flowOf(Records records, const ImportRequest& request,
                    std::optional<double> arrivalsPerSecond, Assumptions& assumptions) {
    if (std::ranges::none_of(records.spans, &Span::work)) {
        throw InputError(request.origin, records.spans.empty()
                                             ? say("it has no work that has ended")
                                             : say("none of its work takes any time"));
    }
    request.progress(0.8);
    if (const int merged = orderStages(records); merged > 0) {
        assumptions.add(say("The %1 stages with the least work are taken as one.", merged));
    }
    request.progress(0.9);
    return FlowBuilder(records, assumptions).build(arrivalsPerSecond);
}

} // namespace kanbanflow
