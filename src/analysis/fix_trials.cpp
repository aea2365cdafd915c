#include "analysis/fix_trials.h"

#include "analysis/parallel.h"
#include "scenario/override.h"

#include <ranges>

namespace kanbanflow {
namespace {

/// Half of the 1% that must not be missed.
constexpr double leastGain = 1.005;
constexpr int screeningDivisor = 8;
constexpr int secondLookFactor = 4;

bool surelyGains(const Change& change) {
    return change.gain().low > 1 && change.gain().value > leastGain;
}

/// The runs can rule out neither no gain nor one of 1%, and lean towards a gain.
bool isInDoubt(const Fix& fix) {
    const Measured gain = fix.change.gain();
    return !fix.steadies() && !surelyGains(fix.change) && gain.value > 1 && gain.high > 1.01;
}

/// A gain should be known to a point or to a twentieth of itself, and a loss to be one.
bool isRough(const Fix& fix) {
    const Measured gain = fix.change.gain();
    return gain.high > 1.01 && gain.margin() > std::max(0.01, (gain.value - 1) / 20);
}

bool lacksLeadTime(const Fix& fix) {
    return surelyGains(fix.change) && !(fix.before.leadTime.mean && fix.after.leadTime.mean);
}

/// After a small change both runs have the same luck, which cancels better than it is corrected.
Measured throughputRatio(const Estimate& before, const Estimate& after) {
    const Measured corrected = after.throughput / before.throughput;
    return before.throughputAsRun && after.throughputAsRun
               ? std::ranges::min(corrected, *after.throughputAsRun / *before.throughputAsRun, {},
                                  &Measured::margin)
               : corrected;
}

Change changeBetween(const Estimate& before, const Estimate& after, const Topology& topology) {
    const auto isArrival = [&](NodeId id) { return topology.node(id).work == Work::arrival; };
    const bool hasArrivals = std::ranges::any_of(activeSources(topology), isArrival);
    using enum Change::Figure;
    const Change inThroughput{throughput, throughputRatio(before, after)};
    if (!hasArrivals && before.totalTime && after.totalTime) {
        return {totalTime, *after.totalTime / *before.totalTime};
    }
    // All that arrives comes out sooner or later, unless it is turned away or piles up.
    const bool throughputIsGiven =
        before.load && std::ranges::all_of(activeSources(topology), isArrival);
    if (!hasArrivals || before.unstable || before.throughput.value == 0 ||
        (!throughputIsGiven && surelyGains(inThroughput))) {
        return inThroughput;
    }
    if (before.leadTime.p95 && after.leadTime.p95) {
        return {p95LeadTime, *after.leadTime.p95 / *before.leadTime.p95};
    }
    return before.load && after.load ? Change{load, after.load->share / before.load->share}
                                     : Change{};
}

std::int64_t dedicatedForksIn(const Graph& graph) {
    return std::ranges::fold_left(
        graph.nodes, std::int64_t{0}, [](std::int64_t sum, const NodeSpec& node) {
            return sum + (node.work == Work::dedicated ? node.maxForks : 0);
        });
}

/// A dedicated fork is of no use without a thread to keep.
Settings withThreadsToKeep(Settings settings, const Scenario& scenario) {
    const Graph& before = scenario.graph;
    Graph after = before;
    std::ranges::for_each(settings, [&](const Setting& setting) { after.apply(setting); });
    const std::int64_t added = dedicatedForksIn(after) - dedicatedForksIn(before);
    if (added > 0 && after.threads != unlimited &&
        after.threads - dedicatedForksIn(after) <
            std::min<std::int64_t>(1, before.threads - dedicatedForksIn(before))) {
        std::erase_if(settings,
                      [](const Setting& setting) { return setting.knob == Knob::threads; });
        settings.push_back({Knob::threads, none, asValue(after.threads + added)});
    }
    return settings;
}

} // namespace

FixTrials::FixTrials(const Scenario& scenario, Effort effort, int shortening)
    : scenario_(scenario), fullLength_(effort.items), effort_(std::move(effort)) {
    effort_.items /= shortening;
    effort_.precision = 0;
    effort_.needsPercentiles = scenario.hasArrivals();
    // Where a short run is too short, `gainful` makes a longer one.
    effort_.patience = shortening > 1 ? Effort::Patience::hasty : Effort::Patience::limited;
    now_ = estimate(scenario, effort_);
}

Fix FixTrials::run(Settings settings, const Effort& effort, const Estimate& before) const {
    Fix fix{withThreadsToKeep(std::move(settings), scenario_), before};
    fix.after = estimate(with(scenario_, fix.settings), effort);
    fix.change = changeBetween(before, fix.after, Topology(scenario_.graph));
    return fix;
}

std::vector<Fix> FixTrials::runAll(const std::vector<Settings>& candidates, const Effort& effort,
                                   const Estimate& before) const {
    std::vector<Settings> valid = candidates;
    std::erase_if(valid, [&](const Settings& settings) {
        return !findShapeConflict(scenario_, settings).empty();
    });
    std::vector<Fix> fixes(valid.size());
    forEachInParallel(valid.size(),
                      [&](std::size_t index) { fixes[index] = run(valid[index], effort, before); });
    return fixes;
}

void FixTrials::rank(std::vector<Fix>& fixes) const {
    const auto unitsAdded = [&](const Fix& fix) {
        return std::ranges::fold_left(fix.settings, 0.0, [&](double sum, const Setting& setting) {
            return sum + std::abs(setting.value - std::min(scenario_.valueOf(setting), 1e9));
        });
    };
    std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
        if (fix.steadies()) {
            return std::tuple{0, unitsAdded(fix),
                              fix.after.leadTime.mean.value_or(Measured::exactly(noLimit)).value};
        }
        return std::tuple{1, -fix.change.gain().value, -fix.after.throughput.value};
    });
}

std::vector<Fix> FixTrials::screened(const std::vector<Settings>& candidates) const {
    const Effort brief{std::min(fullLength_ / screeningDivisor, effort_.items / 2), effort_.stop,
                       Effort::Patience::hasty};
    std::vector<Fix> fixes = runAll(candidates, brief, estimate(scenario_, brief));
    rank(fixes);
    return fixes;
}

std::vector<Fix> FixTrials::gainful(const std::vector<Settings>& candidates) const {
    std::vector<Fix> fixes = runAll(candidates, effort_, now_);
    for (std::int64_t items = effort_.items * secondLookFactor;
         items <= fullLength_ * secondLookFactor; items *= secondLookFactor) {
        const bool isFull = items > fullLength_;
        const auto isOpen = [&](const Fix& fix) {
            return isInDoubt(fix) || (!isFull && isRough(fix)) ||
                   (effort_.patience == Effort::Patience::hasty && lacksLeadTime(fix));
        };
        const auto open = fixes | std::views::filter(isOpen) |
                          std::views::transform(&Fix::settings) | std::ranges::to<std::vector>();
        if (!open.empty()) {
            const Effort longer{items, effort_.stop, Effort::Patience::hasty};
            std::erase_if(fixes, isOpen);
            fixes.append_range(runAll(open, longer, estimate(scenario_, longer)));
        }
    }
    std::erase_if(fixes, [&](const Fix& fix) {
        const bool upsets = now_.isSurelyStable() && !fix.after.isSurelyStable();
        return !fix.steadies() && (upsets || !surelyGains(fix.change));
    });
    rank(fixes);
    // A dedicated fork's thread can make two candidates the same.
    for (auto fix = fixes.begin(); fix != fixes.end(); ++fix) {
        fixes.erase(std::remove_if(fix + 1, fixes.end(),
                                   [&](const Fix& other) {
                                       return std::ranges::is_permutation(other.settings,
                                                                          fix->settings);
                                   }),
                    fixes.end());
    }
    return fixes;
}

} // namespace kanbanflow
