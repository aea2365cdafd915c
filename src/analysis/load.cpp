#include "analysis/load.h"

#include <cmath>
#include <ranges>

namespace kanbanflow {
namespace {

/// How far past its capacity a flow is driven, to keep its queue from ever running empty.
constexpr double floodLoad = 1.25;
constexpr int mostFloods = 6;

std::int64_t leastIn(const Stretch& batch, std::size_t queue) { return batch.queues[queue].least; }

class LoadFinder {
public:
    explicit LoadFinder(const LoadQuestion& question)
        : asked_(question), graph_(asked_.scenario.graph), isRandom_(isRandom(asked_.scenario)),
          starts_(startRate()) {}

    Load find() const {
        // With any randomness, a queue has no steady length even at a load of exactly 1.
        const double edge = isRandom_ ? 1 - 1e-6 : 1 + 1e-6;
        Load load{.offered = starts_.value / asked_.traffic.started};
        load.share = shareByBounds(false);

        const bool isExact = asked_.traffic.isExact() && asked_.queues.drainsFreely;
        const bool pastBounds =
            shareByBounds(true).isSurelyAbove(asked_.traffic.isExact() ? edge : 1 + tieMargin);
        const bool keepsUp =
            !pastBounds && ((isExact && load.share.isSurelyBelow(edge)) || everyQueueComesBack());
        const bool isMeasured =
            !isExact && (asked_.wantsShare || !(pastBounds || keepsUp)) && measureCapacity(load);
        if (pastBounds && !load.share.isSurelyAbove(edge)) {
            load = {shareByBounds(true), load.offered};
        }
        if (pastBounds || keepsUp) {
            load.isTooHigh = pastBounds;
        } else if (isExact || isMeasured) {
            load.isTooHigh = load.share.value > edge;
            load.isCertain = load.share.isSurelyAbove(edge) || load.share.isSurelyBelow(edge);
        } else {
            // No queue could be kept full, so all that can be asked is whether they still empty.
            load.isCertain = std::ranges::none_of(queueNumbers(), [&](std::size_t queue) {
                return asked_.run.isNeverEmpty(queue, batchCount / 4);
            });
        }
        if (!load.isTooHigh && load.share.value > 1) {
            load.share = load.share * (1 / load.share.value);
        }
        return load;
    }

private:
    std::ranges::iota_view<std::size_t, std::size_t> queueNumbers() const {
        return std::views::iota(std::size_t{0}, asked_.queues.links.size());
    }

    /// Exact where nothing can hold the sources back.
    Measured startRate() const {
        double perSecond = 0;
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            const NodeSpec& node = graph_.nodes[id];
            const WorkModel& model = asked_.scenario.models[id];
            if (!asked_.queues.feeds[id]) {
                continue;
            }
            if (!pushes(
                    {node.work == Work::arrival ? Bound::Type::arrivals : Bound::Type::forks, id},
                    graph_) ||
                !model.time.values.empty() || node.stalled > 0) {
                return asked_.run.perSecond(&Stretch::started);
            }
            perSecond += node.maxForks * (oneSecond / std::max(1.0e-3, model.meanTimes().front()));
        }
        return Measured::exactly(perSecond);
    }

    /// At the tightest resource behind the queues.
    Measured shareByBounds(bool mustBeFirm) const {
        const auto busiest = std::ranges::find_if(asked_.bounds, [&](const Bound& bound) {
            return !asked_.queues.holdsBackSources(bound, graph_) && (bound.isFirm || !mustBeFirm);
        });
        const double seconds =
            busiest == asked_.bounds.end() ? 0 : std::min(1e30, 1 / busiest->perSecond());
        return starts_ * (seconds / asked_.traffic.started);
    }

    /// A queue that empties again and again is stable. With fixed times it may also stand still.
    bool everyQueueComesBack() const {
        const auto& batches = asked_.run.batches;
        return std::ranges::all_of(queueNumbers(), [&](std::size_t queue) {
            return isRandom_
                       ? std::ranges::all_of(
                             batches,
                             [&](const Stretch& batch) { return leastIn(batch, queue) == 0; })
                       : leastIn(batches.back(), queue) <= leastIn(batches[batchCount / 2], queue);
        });
    }

    Measured inflowOf(std::size_t queue) const {
        const LinkId id = asked_.queues.links[queue];
        if (asked_.traffic.isExact() && asked_.queues.sidesAreApart &&
            !graph_.nodes[graph_.links[id].to.front()].joins()) {
            return starts_ * (asked_.traffic.links[id].products / asked_.traffic.started);
        }
        return starts_ * ratioOf(asked_.run.each([&](const Stretch& batch) {
                   return batch.queues[queue].arrived;
               }),
                                 asked_.run.each(&Stretch::started));
    }

    /// What leaves a queue that is never empty is the most that can. Returns whether there was one.
    bool takeCapacityFrom(const Measurement& run, Load& load) const {
        std::optional<Measured> highest;
        LinkId where = none;
        double inflow = 0;
        for (const std::size_t queue : queueNumbers()) {
            if (!run.isNeverEmpty(queue)) {
                continue;
            }
            const auto taken =
                run.each([&](const Stretch& batch) { return batch.queues[queue].taken; });
            const Measured share = inflowOf(queue) / ratioOf(taken, run.each(&Stretch::seconds));
            if (!highest || share.low > highest->low) {
                highest = share;
                inflow = inflowOf(queue).value;
                where = asked_.queues.links[queue];
            }
        }
        if (!highest) {
            return false;
        }
        // The bounds have no noise, so they stand where the run says the same of a clear case, or
        // was over before the first job of a very slow node. They also know of an overload that
        // the run hides behind an earlier one.
        const double byBounds = load.share.value;
        const bool agrees = byBounds >= highest->low && byBounds <= highest->high &&
                            (highest->isSurelyAbove(1) || highest->isSurelyBelow(1));
        const bool sawNothing = highest->value == std::numeric_limits<double>::max();
        if (byBounds > highest->high &&
            (asked_.traffic.isExact() || shareByBounds(true).low > highest->high ||
             highest->isSurelyAbove(1))) {
            where = none;
        } else if (!agrees && !(sawNothing && byBounds > 1)) {
            load.share = *highest;
            load.measuredInflow = inflow;
        }
        load.link = where;
        return true;
    }

    /// Floods the queues, if the run itself has kept none of them full.
    bool measureCapacity(Load& load) const {
        if (takeCapacityFrom(asked_.run, load)) {
            return true;
        }
        if (!asked_.queues.sidesAreApart || load.share.value == 0) {
            return false;
        }
        double speed = floodLoad / std::min(1.0, load.share.value);
        for (int flood = 0; flood < mostFloods; ++flood, speed *= 2) {
            Trial trial(withFeedAt(speed, asked_.scenario, asked_.queues), asked_.queues.links,
                        nullptr, 8 * asked_.items, asked_.stop);
            trial.warmUp(asked_.items / 4);
            if (takeCapacityFrom(trial.measure(asked_.items), load)) {
                return true;
            }
        }
        return false;
    }

    const LoadQuestion& asked_;
    const Graph& graph_;
    bool isRandom_;
    Measured starts_;
};

} // namespace

Load loadOf(const LoadQuestion& question) { return LoadFinder(question).find(); }

} // namespace kanbanflow
