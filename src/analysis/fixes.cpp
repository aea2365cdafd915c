#include "analysis/fix_trials.h"
#include "engine/text.h"

#include <cmath>
#include <ranges>

namespace kanbanflow {
namespace {

using enum Bound::Type;

constexpr std::size_t mostCandidates = 32;
constexpr std::size_t mostFixes = 5;
constexpr int mostGreedySteps = 4;
constexpr double quicker = 0.8;

bool isWithinLimits(const Setting& setting) {
    return setting.value <=
               (setting.knob == Knob::maxForks ? limits::forksPerNode : limits::traysPerLink) ||
           setting.target == none;
}

/// The settings, with one more unit of this.
Settings plusOne(Settings settings, const Setting& unit) {
    const auto same = std::ranges::find_if(settings, [&](const Setting& other) {
        return other.knob == unit.knob && other.target == unit.target;
    });
    if (same == settings.end()) {
        settings.push_back(unit);
    } else {
        ++same->value;
    }
    return settings;
}

/// The fewest additions with which theory allows this throughput, among the bounds that pass the
/// test.
template <class Test>
Settings additionsFor(double perSecond, const std::vector<Bound>& bounds, const Scenario& scenario,
                      Test mayRaise) {
    Settings settings;
    for (const Bound& bound : bounds) {
        const double more =
            std::min(1e6, std::ceil((perSecond * bound.secondsPerItem) - bound.units - 1e-9));
        if (more > 0 && bound.type != arrivals && mayRaise(bound)) {
            settings.push_back(bound.raisedBy(static_cast<int>(more), scenario));
        }
    }
    return settings;
}

/// A gain in throughput shows in a short run, if that is long beside the time to fill the flow.
/// Stability and lead times do not.
int shorteningFor(const Scenario& scenario, std::int64_t items) {
    constexpr int leastItemsPerNode = 30;
    const Topology topology(scenario.graph);
    if (scenario.hasArrivals() || !Queues(topology).links.empty() || !hasEndlessSource(topology)) {
        return 1;
    }
    const std::int64_t most = items / leastItemsPerNode / scenario.graph.nodeCount();
    return most >= 16 ? 16 : most >= 4 ? 4 : 1;
}

/// Each run must first fill the flow, which takes a time that grows with the square of its size.
std::size_t candidatesFor(const Graph& graph) {
    constexpr std::size_t fewest = 3;
    constexpr std::size_t nodesForAll = 100;
    return std::clamp(mostCandidates * nodesForAll * nodesForAll /
                          (graph.nodes.size() * graph.nodes.size()),
                      fewest, mostCandidates);
}

/// Looks for what would help one flow.
class Search {
public:
    Search(const Scenario& scenario, const Effort& effort)
        : scenario_(scenario), trials_(scenario, effort, shorteningFor(scenario, effort.items)),
          now_(trials_.now()), queues_(Topology(scenario.graph)) {}

    Advice advise() const {
        if (now_.ending.end == End::fault) {
            return {};
        }
        std::vector<Settings> candidates = bestSteps({}, mostFixes + 1);
        if (const Settings lift =
                now_.isSurelyStable() ? liftOfTheTie() : madeStable({{}, now_, now_});
            !lift.empty() && !std::ranges::contains(candidates, lift)) {
            candidates.push_back(lift);
        }
        Settings guess = candidates.empty() ? Settings{} : candidates.back();
        for (NodeId id = 0; id < scenario_.graph.nodeCount(); ++id) {
            if (scenario_.graph.nodes[id].stalled > 0) {
                candidates.insert(candidates.begin(), {{Knob::stalled, id, 0}});
            }
        }
        Advice advice{trials_.gainful(candidates), trials_.gainful(speedups())};
        // Where theory misses a limit, go on from its best guess one step at a time.
        for (int step = 0; advice.fixes.empty() && !guess.empty() && !scenario_.hasArrivals() &&
                           step < mostGreedySteps;
             ++step) {
            const auto steps = bestSteps(guess, 1);
            guess = steps.empty() ? Settings{} : steps.front();
            advice.fixes = trials_.gainful({guess});
        }
        advice.fixes.resize(std::min(advice.fixes.size(), mostFixes));
        return advice;
    }

    std::optional<Fix> placeForks(int count) const {
        std::vector<Bound> nodes = nodesThatMayHelp();
        if (nodes.empty()) {
            return {};
        }
        // Each fork goes to the node that allows least. Runs decide the last one, where variability
        // may have a say.
        Settings placed;
        for (int fork = 1; fork < count; ++fork) {
            ++nodes.front().units;
            placed = plusOne(placed, nodes.front().raisedBy(1, scenario_));
            std::ranges::stable_sort(nodes, {}, &Bound::perSecond);
        }
        std::vector<Settings> candidates;
        for (std::size_t last = 0; last < std::min(nodes.size(), mostFixes); ++last) {
            std::vector<Bound> raised = nodes;
            ++raised[last].units;
            Settings settings = plusOne(placed, nodes[last].raisedBy(1, scenario_));
            const double ceiling = std::ranges::min(raised, {}, &Bound::perSecond).perSecond();
            settings.append_range(
                additionsFor(ceiling, now_.bounds, scenario_,
                             [](const Bound& bound) { return bound.type == trays; }));
            if (std::ranges::all_of(settings, isWithinLimits)) {
                candidates.push_back(settings);
            }
        }
        const std::vector<Fix> best = trials_.gainful(candidates);
        return best.empty() ? std::nullopt : std::optional(best.front());
    }

private:
    /// To feed a queue faster is no help while it runs away.
    bool mayHelp(const Bound& bound) const {
        return bound.type != arrivals &&
               (now_.isSurelyStable() || queues_.isBehind(bound, scenario_.graph));
    }

    std::vector<Bound> nodesThatMayHelp() const {
        std::vector<Bound> nodes = now_.bounds;
        std::erase_if(nodes,
                      [&](const Bound& bound) { return bound.type != forks || !mayHelp(bound); });
        return nodes;
    }

    /// The fix's settings, and as few more as it takes to keep up with what is offered.
    Settings madeStable(const Fix& fix) const {
        const Scenario changed = with(scenario_, fix.settings);
        const Estimate& flow = fix.after;
        const auto isBehindQueue = [&](const Bound& bound) {
            return queues_.isBehind(bound, changed.graph);
        };
        const double offered = flow.load.value_or(Load{}).offered;
        Settings tried;
        // Theory's least is enough only if nothing is random and nothing waits for anything else.
        for (const double spare : {1.0, 1.02, 1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0}) {
            Settings settings = additionsFor(offered * spare, flow.bounds, changed, isBehindQueue);
            if (!std::ranges::all_of(settings, isWithinLimits)) {
                break;
            }
            if (!settings.empty() && std::exchange(tried, settings) != settings) {
                settings.insert_range(settings.begin(), fix.settings);
                if (trials_.run(settings).after.isSurelyStable()) {
                    return settings;
                }
            }
        }
        return fix.settings.empty() ? limitInFlight() : Settings{};
    }

    /// The last resort, where no number of forks would do: room for twice what keeps all busy.
    Settings limitInFlight() const {
        const double seconds = std::ranges::fold_left(
            now_.traffic.nodes | std::views::transform(&Traffic::Node::demand), 0.0, std::plus{});
        const double items = std::ceil(2 * now_.ceiling() * seconds);
        return items > 0 ? Settings{{Knob::maxInFlight, none,
                                     std::min<double>(items, limits::partsInFlight)}}
                         : Settings{};
    }

    /// One more unit of each resource that is near the limit, and one more place in each queue.
    Settings units() const {
        const std::size_t most = candidatesFor(scenario_.graph);
        Settings all;
        for (const Bound& bound : now_.bounds) {
            if (mayHelp(bound) && all.size() < most) {
                all.push_back(bound.raisedBy(1, scenario_));
            }
            if (bound.type == forks && mayHelp(bound) &&
                scenario_.graph.nodes[bound.id].batch > 1) {
                all.push_back({Knob::batch, bound.id, scenario_.graph.nodes[bound.id].batch + 1.0});
            }
        }
        for (LinkId id = 0; id < scenario_.graph.linkCount() && all.size() < 2 * most; ++id) {
            if (const LinkSpec& link = scenario_.graph.links[id]; link.policy == Policy::bounded) {
                all.push_back({Knob::trays, id, link.trays + 1.0});
            }
        }
        std::erase_if(all, std::not_fn(isWithinLimits));
        return all;
    }

    /// The most promising ways to add one unit to `base`, by short runs.
    std::vector<Settings> bestSteps(const Settings& base, std::size_t count) const {
        const auto plus = [&](const Setting& unit) { return plusOne(base, unit); };
        const std::vector<Fix> screened = trials_.screened(mapped(units(), plus));
        std::vector<Settings> steps;
        for (const Fix& fix : screened | std::views::take(count)) {
            // More from a source is a gain only with what it takes to drain it.
            Settings step =
                now_.isSurelyStable() && fix.after.unstable ? madeStable(fix) : fix.settings;
            if (!step.empty() && !std::ranges::contains(steps, step)) {
                steps.push_back(std::move(step));
            }
        }
        return steps;
    }

    /// What it takes to raise the ceiling past the tie.
    Settings liftOfTheTie() const {
        const auto limit = std::ranges::find_if(
            now_.bounds, [](const Bound& bound) { return bound.type != arrivals; });
        if (limit == now_.bounds.end()) {
            return {};
        }
        const auto offered = std::ranges::find(now_.bounds, arrivals, &Bound::type);
        const double least = std::max(
            {limit->perSecond(), offered == now_.bounds.end() ? 0 : offered->perSecond(), 1e-300});
        Settings lift = additionsFor(least * (1 + tieMargin), now_.bounds, scenario_,
                                     [](const Bound&) { return true; });
        std::erase_if(lift, std::not_fn(isWithinLimits));
        return lift;
    }

    std::vector<Settings> speedups() const {
        const auto quicken = [&](NodeId id, Settings& settings) {
            const WorkModel& model = scenario_.models[id];
            for (const auto& [kind, time] :
                 model.time.values.empty() ? std::map<Kind, double>{{none, model.time.otherwise}}
                                           : model.time.values) {
                if (model.samples.empty() && time > 0) {
                    settings.push_back({Knob::time, id, std::round(time * quicker), kind});
                }
            }
        };
        std::vector<Settings> candidates;
        std::vector<Bound> nodes = nodesThatMayHelp();
        // The longest jobs too, since they count for most where trays or places are the limit.
        std::vector<Bound> tried(nodes.begin(),
                                 nodes.begin() + std::min<std::ptrdiff_t>(2, std::ssize(nodes)));
        if (const auto longest = std::ranges::max_element(nodes, {}, &Bound::secondsPerItem);
            longest - nodes.begin() >= std::ssize(tried) && longest != nodes.end()) {
            tried.push_back(*longest);
        }
        for (const Bound& node : tried) {
            quicken(node.id, candidates.emplace_back());
        }
        if (const auto tie = tightest(nodes); tie.size() > 1) {
            candidates.emplace_back();
            std::ranges::for_each(tie,
                                  [&](const Bound& node) { quicken(node.id, candidates.back()); });
        }
        std::erase(candidates, Settings{});
        return candidates;
    }

    const Scenario& scenario_;
    FixTrials trials_;
    const Estimate& now_;
    Queues queues_;
};

/// The flows that are worth a search, with the largest first.
std::vector<Scenario> flowsToSearch(const Scenario& scenario) {
    std::vector<Scenario> flows = separateFlowsOf(scenario);
    flows.resize(std::clamp<std::size_t>(flows.size(), 1, mostCandidates), scenario);
    return flows;
}

} // namespace

Advice adviceOn(const Scenario& scenario, const Effort& effort) {
    Advice all;
    const std::vector<Scenario> flows = flowsToSearch(scenario);
    for (const Scenario& flow : flows) {
        const Advice own =
            Search(flow,
                   {effort.items / std::max<std::int64_t>(1, std::ssize(flows) / 2), effort.stop})
                .advise();
        all.fixes.append_range(own.fixes);
        all.speedups.append_range(own.speedups);
    }
    std::ranges::stable_partition(all.fixes, &Fix::steadies);
    return all;
}

std::optional<Fix> bestPlacesForForks(const Scenario& scenario, int forks, const Effort& effort) {
    for (const Scenario& flow : flowsToSearch(scenario)) {
        if (auto fix = Search(flow, effort).placeForks(forks)) {
            return fix;
        }
    }
    return {};
}

} // namespace kanbanflow
