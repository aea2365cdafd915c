#include "analysis/long_run.h"

#include "analysis/luck.h"
#include "engine/text.h"

#include <cmath>
#include <numeric>
#include <ranges>

namespace kanbanflow {
namespace {

constexpr std::int64_t fewestItems = 400;
/// No run ends early with fewer.
constexpr std::int64_t fewestItemsToTrust = 4'000;
/// A run that was too short becomes the warm-up of one this much longer, twice at the most.
constexpr std::int64_t stretch = 4;
constexpr std::int64_t mostStretch = stretch * stretch;
constexpr double goodMargin = 0.025;
/// Past this load, nearly all of a run goes into filling a queue.
constexpr double runawayLoad = 8;

class LongRun {
public:
    LongRun(const Scenario& scenario, const Effort& effort)
        : scenario_(scenario), effort_(effort), topology_(scenario.graph), queues_(topology_),
          inTheory_(trafficInTheory(scenario, topology_)),
          first_(std::max(effort.items, fewestItems)),
          trial_(scenario, queues_.links, inTheory_ ? &*inTheory_ : nullptr,
                 2 * mostStretch * first_, effort.stop, effort.notesWaits) {}

    Estimate estimate() {
        std::int64_t items =
            mayEndEarly() ? std::min(first_, std::max(first_ / mostStretch, fewestItemsToTrust))
                          : first_;
        trial_.warmUp(items / 8);
        for (;;) {
            const Measurement run = trial_.measure(items);
            Estimate result = summarise(run, items);
            if (const double more = items < first_ ? lengthNeededFor(result) : 1; more > 1) {
                items = std::llround(
                    std::min(asValue(first_), asValue(items) * std::max(2.0, 1.5 * more)));
                continue;
            }
            if (mayGoOn(items) && wantsLongerRun(result)) {
                items *= stretch;
                continue;
            }
            if (result.unstable && result.standstill.end == End::running) {
                completeOverload(result, run, items);
            } else if (effort_.polishes && !missesRareJobs_ && result.isSurelyStable() &&
                       result.throughput.value > 0) {
                polishLeadTimes(result, items);
            }
            return result;
        }
    }

private:
    /// A queue may tip over late, and a loop or a join may end in a deadlock at any time.
    bool mayEndEarly() const {
        return effort_.precision > 0 && queues_.links.empty() &&
               !std::ranges::any_of(scenario_.graph.links, &LinkSpec::loop) &&
               !std::ranges::any_of(scenario_.graph.nodes, &NodeSpec::joins);
    }

    /// For the precision that is wanted, as a multiple of the run that gave this.
    double lengthNeededFor(const Estimate& result) const {
        const auto& [mean, p95, p99, whyAbsent, wantsLonger] = result.leadTime;
        if (!mean || !p95 || !p99 || missesRareJobs_ || !result.unreached.empty() ||
            !result.passedOver.empty() || result.standstill.end != End::running) {
            return noLimit;
        }
        return std::pow(
            std::max({result.throughput.relativeMargin() / effort_.precision,
                      mean->relativeMargin() / goodMargin, p95->relativeMargin() / goodMargin}),
            2);
    }

    bool mayGoOn(std::int64_t items) const {
        // A large flow takes many items to warm up and to fill its batches, and those count too.
        const double spent =
            effort_.patience == Effort::Patience::full ? 0 : trial_.counts().started;
        return effort_.patience != Effort::Patience::hasty && items < mostStretch * first_ &&
               spent < asValue(3 * first_);
    }

    /// Not for a flow so large that merely filling it has taken several runs' worth.
    bool mayRefine() const {
        return effort_.needsPercentiles && trial_.counts().started < asValue(7 * first_);
    }

    Estimate summarise(const Measurement& run, std::int64_t items) {
        Estimate result{.ending = endingOf(trial_.run())};
        const bool stops = result.ending.end != End::running;
        if (!stops) {
            result.standstill = standstillOf(trial_.run().rules(), run.resting);
            findNodesThatNeverRun(result, run);
        }
        takeBounds(result, run.counts);
        if (stops) {
            result.figures.meanInFlight = asValue(trial_.run().rules().inFlight());
            result.leadTime.whyAbsent = say("the flow stops");
            return result;
        }
        result.figures = run.figures;
        result.throughput = throughputWithoutLuck(run, scenario_, result.bounds);
        if (!queues_.links.empty()) {
            result.load = loadOf({scenario_, queues_, run, result.traffic, result.bounds, items,
                                  effort_.measuresLoad, effort_.stop});
            result.unstable = result.load->isTooHigh;
        }
        const RareJobs rare = rareJobsOf(run, result);
        result.turnedAway = shareTurnedAway(run.counts);
        result.lost = mapped(run.counts.lost,
                             [&](double lost) { return lost / std::max(1.0, run.counts.started); });
        const bool fills = isStillFilling(result);
        if (!fills) {
            allowFor(rare, result.ceiling(), result.throughput);
            result.throughputAsRun =
                result.unstable ? std::nullopt : std::optional(run.perSecond(&Stretch::completed));
        }
        if (fills && !result.unstable) {
            missesRareJobs_ = result.throughput.value > 0;
            result.leadTime.whyAbsent =
                result.throughput.value > 0
                    ? say("a rare branch is still filling up at the end of the simulation")
                    : say("the flow stops");
        } else if (!result.isSurelyStable()) {
            result.leadTime.whyAbsent =
                result.load.value_or(Load{}).isCertain
                    ? say("a queue grows without end")
                    : say("the flow is so near its limit that a queue may grow without end");
        } else {
            result.leadTime = leadTimesIn(run, Batches::inOneRun, rare, scenario_.graph);
        }
        return result;
    }

    void takeBounds(Estimate& result, const JobCounts& counts) const {
        const auto expected =
            inTheory_ ? inTheory_ : trafficWithSharesOf(counts, scenario_, topology_);
        if (expected) {
            result.traffic = *expected;
            result.bounds = boundsOf(scenario_, result.traffic);
        }
        // The equations take it that every node gets its turn, unless they know why one does not.
        const bool isExplained = !result.bounds.empty() && result.bounds.front().units == 0;
        if (!expected || result.standstill.end == End::deadlock ||
            !(result.passedOver.empty() || isExplained)) {
            result.traffic = trafficInRun(scenario_, counts);
            result.bounds =
                counts.completed > 0 ? boundsOf(scenario_, result.traffic) : std::vector<Bound>{};
        }
    }

    double shareTurnedAway(const JobCounts& counts) const {
        double arrived = 0;
        double lost = 0;
        for (const NodeId id : topology_.sources()) {
            if (topology_.node(id).work == Work::arrival &&
                scenario_.graph.maxInFlight != unlimited) {
                arrived += counts.jobs[id];
                lost += counts.dropped[id] - (scenario_.models[id].failureRate * counts.jobs[id]);
            }
        }
        return arrived > 0 ? std::max(0.0, lost / arrived) : 0;
    }

    /// Whether no item can get past while the resource is short.
    bool holdsBackAll(const Bound& bound, const Traffic& traffic) const {
        if (queues_.holdsBackSources(bound, scenario_.graph) || bound.id == none ||
            bound.type == Bound::Type::pool) {
            return queues_.holdsBackSources(bound, scenario_.graph);
        }
        const auto blocked =
            topology_.reach(bound.isNode() ? std::vector{bound.id} : topology_.link(bound.id).from,
                            Direction::upstream, [&](NodeId, LinkId by) {
                                return topology_.link(by).policy != Policy::unbounded;
                            });
        return std::ranges::any_of(
            std::views::iota(0, scenario_.graph.nodeCount()), [&](NodeId id) {
                return blocked[id] && std::abs(traffic.nodes[id].visits - traffic.started) <
                                          1e-9 * traffic.started;
            });
    }

    /// A run that gets more than a resource allows has yet to be held back by it, and so is no
    /// measurement. That leaves a range: from one job at a time up to the bound.
    bool isStillFilling(Estimate& result) const {
        const auto limit = std::ranges::find_if(result.bounds, [&](const Bound& bound) {
            return bound.isFirm && bound.type != Bound::Type::arrivals &&
                   holdsBackAll(bound, result.traffic);
        });
        if (limit == result.bounds.end() ||
            !result.throughput.isSurelyAbove(limit->perSecond() * (1 + tieMargin))) {
            return false;
        }
        const double seconds = std::ranges::fold_left(
            result.traffic.nodes | std::views::transform(&Traffic::Node::demand), 0.0, std::plus{});
        const double least = std::min(1 / seconds, limit->perSecond());
        result.throughput = {std::midpoint(least, limit->perSecond()), least, limit->perSecond()};
        return true;
    }

    void allowFor(const RareJobs& rare, double ceiling, Measured& throughput) {
        const double withRareJobs =
            throughput.value / (1 + (throughput.value * rare.secondsPerItem));
        const double lost = throughput.value - withRareJobs;
        throughput.low =
            std::max(0.0, throughput.value - std::hypot(throughput.value - throughput.low, lost));
        // Not by the run's own figure, or only the runs that came out high would be repeated.
        missesRareJobs_ = rare.secondsPerItem * ceiling > goodMargin;
    }

    void findNodesThatNeverRun(Estimate& result, const Measurement& run) const {
        const Rules& rules = trial_.run().rules();
        const auto nodes = std::views::iota(0, scenario_.graph.nodeCount());
        // Behind one long job, any node may rest.
        if (result.standstill.end != End::running || std::ranges::any_of(nodes, [&](NodeId id) {
                return run.resting[id] && rules.node(id).working > 0;
            })) {
            return;
        }
        for (const NodeId id : nodes) {
            if (run.counts.jobs[id] > 0 || !(queues_.feeds[id] || queues_.drains[id])) {
                continue;
            }
            if (run.figures.nodes[id].shares.value_or(ForkTime{}).blocked > 0 &&
                rules.forkCounts(id).blocked > 0) {
                result.passedOver.push_back(id);
            } else if (rules.node(id).processed == 0 &&
                       (!inTheory_ || inTheory_->nodes[id].visits == 0)) {
                result.unreached.push_back(id);
            }
        }
    }

    bool wantsLongerRun(const Estimate& result) const {
        if (result.ending.end != End::running || (result.load && !result.load->isCertain)) {
            return result.ending.end == End::running;
        }
        if (result.unstable || result.throughput.value == 0) {
            return false;
        }
        return missesRareJobs_ ||
               (result.leadTime.wantsLongerRun && (!result.leadTime.mean || mayRefine()));
    }

    /// The rest stays as it is, so that a verdict is the same with and without this.
    void polishLeadTimes(Estimate& result, std::int64_t items) {
        const auto isRough = [](const std::optional<Measured>& figure) {
            return !figure || figure->relativeMargin() > goodMargin;
        };
        while (mayGoOn(items) && mayRefine() &&
               (isRough(result.leadTime.mean) || isRough(result.leadTime.p95))) {
            items *= stretch;
            const Measurement run = trial_.measure(items);
            result.leadTime =
                leadTimesIn(run, Batches::inOneRun, rareJobsOf(run, result), scenario_.graph);
        }
    }

    RareJobs rareJobsOf(const Measurement& run, const Estimate& result) const {
        return rareJobsIn(scenario_, queues_, result.traffic, run,
                          result.load ? result.load->share.value : 0);
    }

    void completeOverload(Estimate& result, const Measurement& run, std::int64_t items) {
        if (result.traffic.basis == Traffic::Basis::allCounted) {
            // Most jobs of the items that wait have not been counted yet.
            takeBounds(result, trial_.drain(items / std::int64_t{batchCount}));
            Load again = loadOf({scenario_, queues_, run, result.traffic, result.bounds, items,
                                 false, effort_.stop});
            again.isTooHigh = true;
            again.isCertain = result.load.value_or(again).isCertain;
            result.load = again;
        }
        if (const double load = result.load.value_or(Load{}).share.value;
            load > runawayLoad && load < 1e20) {
            result.throughput = throughputWithFeedAt(2 / load, items).value_or(result.throughput);
        }
    }

    /// A slower feed changes nothing, if every way out still passes a queue that is never empty.
    std::optional<Measured> throughputWithFeedAt(double speed, std::int64_t items) const {
        Trial slowed(withFeedAt(speed, scenario_, queues_), queues_.links, nullptr, 8 * items,
                     effort_.stop);
        slowed.warmUp(items / 8);
        const Measurement run = slowed.measure(items);
        std::vector<bool> isFull(scenario_.graph.links.size());
        for (const auto [queue, link] : std::views::enumerate(queues_.links)) {
            isFull[link] = run.isNeverEmpty(queue);
        }
        const auto reached = topology_.reach(activeSources(topology_), Direction::downstream,
                                             [&](NodeId, LinkId by) { return !isFull[by]; });
        for (NodeId id = 0; id < scenario_.graph.nodeCount(); ++id) {
            const Wiring& wiring = topology_.wiring(id);
            // A split's items end with their last part, and that is behind the queue.
            if (reached[id] && wiring.isSink() && !wiring.onlyAfterError &&
                !topology_.node(id).joins()) {
                return {};
            }
        }
        return run.perSecond(&Stretch::completed);
    }

    const Scenario& scenario_;
    const Effort& effort_;
    Topology topology_;
    Queues queues_;
    std::optional<Traffic> inTheory_;
    std::int64_t first_;
    Trial trial_;
    bool missesRareJobs_ = false;
};

} // namespace

Estimate longRunEstimate(const Scenario& endless, const Effort& effort) {
    return LongRun(endless, effort).estimate();
}

Nanos warmupOf(const Scenario& scenario) {
    constexpr std::int64_t mostItems = 2'400;
    const Scenario endless = endlessVersionOf(scenario);
    const Queues queues{Topology(endless.graph)};
    Trial trial(endless, queues.links, nullptr, 16 * mostItems, {});

    double level = trial.meanInFlightOver(50);
    // A flow with queues may never level off, so it is not waited for.
    for (std::int64_t items = 50; items <= (queues.links.empty() ? mostItems : 50); items *= 2) {
        if (const double before = std::exchange(level, trial.meanInFlightOver(items));
            level <= before * 1.03) {
            break;
        }
    }
    return flowTimeAfter(0, std::round(trial.seconds() * oneSecond));
}

} // namespace kanbanflow
