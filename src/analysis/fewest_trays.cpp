#include "analysis/fix_trials.h"

#include <cmath>
#include <ranges>

namespace kanbanflow {
namespace {

constexpr double wantedShare = 0.95;
constexpr std::size_t mostLinksToTrim = 24;
/// So many trays beyond what theory asks stand for endless ones.
constexpr int ample = 256;

bool isTrays(const Bound& bound) { return bound.type == Bound::Type::trays; }

/// What the flow could complete each second if its queues never ran empty.
double capacityOf(const Estimate& estimate) {
    return estimate.load && estimate.load->share.value > 0
               ? estimate.load->offered / estimate.load->share.value
               : estimate.throughput.value;
}

/// Theory gives each link a floor. This adds the same number to all until it is enough, and then
/// takes back what each can spare.
class Trimmer {
public:
    Trimmer(const Scenario& scenario, const Effort& effort)
        : trials_(scenario, {.items = effort.items, .stop = effort.stop, .measuresLoad = true}),
          queues_(Topology(scenario.graph)),
          links_(trials_.now().bounds | std::views::filter(isTrays) |
                 std::ranges::to<std::vector>()) {}

    std::optional<Fix> trim() {
        const Estimate& now = trials_.now();
        throughput_ = leastAllowed(true);
        capacity_ = leastAllowed(false);
        if (links_.empty() || !(std::min(throughput_, capacity_) > 0)) {
            return {};
        }
        extras_.assign(links_.size(), ample);
        Estimate endless = attempt().after;
        if (now.isSurelyStable() && !endless.isSurelyStable()) {
            // The trays before a queue are what keeps it from running away, so they stay.
            std::erase_if(links_, [&](const Bound& link) { return isFeeder(link); });
            extras_.resize(links_.size());
            endless = attempt().after;
        }
        if (links_.empty() || endless.throughput.value == 0) {
            return {};
        }
        mustBeStable_ = endless.isSurelyStable();
        throughput_ = targetFor(endless.throughput.value, throughput_);
        capacity_ = targetFor(capacityOf(endless), capacity_);

        findLeast(ample, [&](int extra) { std::ranges::fill(extras_, extra); });
        for (int& own : extras_ | std::views::reverse |
                            std::views::take(links_.size() > 1 ? mostLinksToTrim : 0)) {
            findLeast(own, [&](int extra) { own = extra; });
        }
        return attempt();
    }

private:
    bool isFeeder(const Bound& bound) const {
        return queues_.holdsBackSources(bound, trials_.scenario().graph);
    }

    /// By the other resources on one side of the queues.
    double leastAllowed(bool feeder) const {
        const auto& bounds = trials_.now().bounds;
        const auto least = std::ranges::find_if(bounds, [&](const Bound& bound) {
            return !isTrays(bound) && isFeeder(bound) == feeder;
        });
        return least != bounds.end() ? least->perSecond() : noLimit;
    }

    /// A bound is more exact than a run that comes near it.
    static double targetFor(double reached, double bound) {
        return wantedShare * (std::abs(reached - bound) < tieMargin * reached ? bound : reached);
    }

    Fix attempt() const {
        Settings settings;
        for (const auto& [link, extra] : std::views::zip(links_, extras_)) {
            const double needed = std::ceil(
                ((isFeeder(link) ? throughput_ : capacity_) * link.secondsPerItem) - 1e-9);
            Setting& setting = settings.emplace_back(link.raisedBy(0, trials_.scenario()));
            setting.value = std::clamp<double>(setting.value + needed - link.units + extra, 1,
                                               limits::traysPerLink);
        }
        return trials_.run(settings);
    }

    bool isEnough(const Estimate& estimate) const {
        constexpr double rounding = 1 - 1e-4;
        const bool drains =
            !std::ranges::all_of(links_, [&](const Bound& link) { return isFeeder(link); });
        return estimate.throughput.value >= throughput_ * rounding &&
               (!drains || capacityOf(estimate) >= capacity_ * rounding) &&
               (!mustBeStable_ || estimate.isSurelyStable());
    }

    template <class SetExtra>
    void findLeast(int most, SetExtra setExtra) {
        const auto range = std::views::iota(0, most);
        setExtra(*std::ranges::partition_point(range, [&](int extra) {
            setExtra(extra);
            return !isEnough(attempt().after);
        }));
    }

    FixTrials trials_;
    Queues queues_;
    std::vector<Bound> links_;
    std::vector<int> extras_;
    /// In completed items per second: before the queues, and behind them.
    double throughput_ = 0;
    double capacity_ = 0;
    bool mustBeStable_ = false;
};

} // namespace

std::optional<Fix> fewestTrays(const Scenario& scenario, const Effort& effort) {
    const std::vector<Scenario> flows = separateFlowsOf(scenario);
    if (flows.empty()) {
        return Trimmer(scenario, effort).trim();
    }
    Settings all;
    for (const Scenario& flow : flows) {
        all.append_range(Trimmer(flow, effort).trim().value_or(Fix{}).settings);
    }
    return all.empty() ? std::nullopt : std::optional(FixTrials(scenario, effort).run(all));
}

} // namespace kanbanflow
