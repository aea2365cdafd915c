#include "analysis/cheapest.h"

#include "analysis/limit_text.h"
#include "analysis/parallel.h"
#include "analysis/verdict.h"
#include "base/quantity.h"
#include "engine/text.h"
#include "scenario/keys.h"

#include <cmath>
#include <numeric>

namespace kanbanflow {

namespace {

/// For all the runs of one step of the search, and at the least for one.
constexpr std::int64_t jobsForStep = 800'000;
constexpr std::int64_t fewestJobs = 60'000;
constexpr int checkFactor = 4;
constexpr int mostChecks = 4;
constexpr int mostClimbs = 200;

/// As in "Calls-Agents.wait_p80 is 3.2 s".
std::string describe(const std::vector<Target>& targets, const std::vector<double>& values,
                     const Scenario& scenario) {
    std::vector<std::string> clauses;
    for (const auto& [target, value] : std::views::zip(targets, values)) {
        clauses.push_back(say("%1 is %2", target.name,
                              value == noLimit
                                  ? say("endless")
                                  : target.figure.format(value, scenario, target.limit)));
    }
    return joinWith(clauses, ", ");
}

/// Finds the least that each resource needs with plenty of all the others, and from there adds what
/// gains most for its cost.
class CheapestSearch {
public:
    CheapestSearch(const Scenario& scenario, const std::vector<Target>& targets,
                   const std::stop_token& stop)
        : original_(scenario), scenario_(endlessVersionOf(scenario)), targets_(targets) {
        const Graph& graph = scenario_.graph;
        for (NodeId id = 0; id < graph.nodeCount(); ++id) {
            if (graph.nodes[id].work != Work::arrival) {
                resources_.push_back(
                    {{Knob::maxForks, id}, scenario_.models[id].cost, 1, limits::forksPerNode});
            }
        }
        for (PoolId id = 0; id < graph.poolCount(); ++id) {
            Resource& pool = resources_.emplace_back(Setting{Knob::poolSize, id},
                                                     graph.pools[id].cost, 1, limits::unitsPerPool);
            for (const Use use :
                 graph.nodes | std::views::transform(&NodeSpec::uses) | std::views::join) {
                pool.least = std::max(pool.least, use.pool == id ? use.units : 0);
            }
        }
        const std::int64_t jobs =
            std::max(fewestJobs, jobsForStep / std::max<std::int64_t>(2, std::ssize(resources_)));
        effort_ = {std::max<std::int64_t>(1'000, itemsWorth(jobs, scenario_)), stop};
    }

    std::expected<Cheapest, std::string> find() {
        const auto ample = findAmple();
        if (!ample) {
            return std::unexpected(ample.error());
        }
        Counts counts(resources_.size());
        forEachInParallel(resources_.size(),
                          [&](std::size_t at) { counts[at] = leastOf(at, *ample); });
        for (int check = 0; check < mostChecks; ++check) {
            counts = climb(counts, *ample);
            if (check == 0) {
                trim(counts);
                effort_.items *= checkFactor;
            }
            // Other random numbers, since the search favours what was lucky with its own.
            scenario_.graph.seed += 1;
            if (const Attainment fresh = attain(counts); fresh.meetsAll()) {
                return answer(counts, fresh);
            }
        }
        return std::unexpected(
            say("the target is too near what the flow can do for the runs to agree"));
    }

private:
    struct Resource {
        Setting setting;
        double cost = 1;
        int least = 1;
        int most = 1;
    };
    /// For each resource.
    using Counts = std::vector<int>;

    Scenario scenarioWith(const Counts& counts) const {
        Scenario scenario = scenario_;
        for (const auto& [resource, count] : std::views::zip(resources_, counts)) {
            scenario.apply({resource.setting.knob, resource.setting.target, asValue(count)});
        }
        for (LinkSpec& link : scenario.graph.links) {
            if (link.policy == Policy::kanban) {
                const double trays =
                    std::ceil(std::abs(trayFactor_) * scenario.graph.defaultWip(link));
                link.trays =
                    std::max(trayFactor_ > 0 ? link.trays : 1,
                             static_cast<int>(std::min<double>(trays, limits::traysPerLink)));
            }
        }
        return scenario;
    }

    Attainment attain(const Counts& counts) const {
        return attainmentOf(scenarioWith(counts), targets_, effort_);
    }

    /// Enough of everything, and a rule for the trays, which cost nothing.
    std::expected<Counts, std::string> findAmple() {
        const Estimate now = estimate(scenario_, firstEffort(scenario_, effort_.stop));
        double wanted = now.load ? now.load->offered : now.throughput.value;
        for (const Target& target : targets_) {
            wanted = target.name == "throughput" && !target.isUpperLimit
                         ? std::max(wanted, target.limit)
                         : wanted;
        }
        std::optional<Attainment> nearest;
        const bool hasTrays =
            std::ranges::contains(scenario_.graph.links, Policy::kanban, &LinkSpec::policy);
        // A source that always has work fills every tray, so fewer can be quicker.
        for (const double factor : hasTrays ? std::vector{2.0, -1.0, -0.5} : std::vector{1.0}) {
            trayFactor_ = factor;
            for (const double spare : {1.5, 3.0, 10.0, 40.0}) {
                Counts counts = mapped(resources_, [&](const Resource& resource) {
                    const auto bound = std::ranges::find_if(now.bounds, [&](const Bound& any) {
                        const Setting own = any.raisedBy(0, scenario_);
                        return own.knob == resource.setting.knob &&
                               own.target == resource.setting.target;
                    });
                    const double needed =
                        bound == now.bounds.end() ? 0 : wanted * bound->secondsPerItem;
                    return static_cast<int>(std::min<double>(
                        resource.most,
                        std::ceil(spare * std::max<double>(needed, resource.least))));
                });
                const Attainment reached = attain(counts);
                if (reached.meetsAll()) {
                    return counts;
                }
                nearest = !nearest || reached.shortfall < nearest->shortfall ? reached : nearest;
            }
        }
        const Attainment best = nearest.value_or(Attainment{});
        return std::unexpected(
            best.isStable ? say("however many forks, units and trays there are, %1 at best",
                                describe(targets_, best.values, scenario_))
                          : say("no number of forks, units and trays makes the flow run steadily"));
    }

    int leastOf(std::size_t at, Counts counts) const {
        const auto range = std::views::iota(resources_[at].least, counts[at]);
        return *std::ranges::partition_point(range, [&](int count) {
            counts[at] = count;
            return !attain(counts).meetsAll();
        });
    }

    Counts climb(Counts counts, const Counts& ample) const {
        Attainment now = attain(counts);
        for (int step = 0; step < mostClimbs && !now.meetsAll(); ++step) {
            // Large resources grow by a twentieth, or the steps would be countless.
            const auto raised = [&](std::size_t at) {
                Counts next = counts;
                next[at] = std::min(resources_[at].most, next[at] + 1 + (next[at] / 40));
                return next;
            };
            std::vector<Attainment> tried(resources_.size());
            forEachInParallel(tried.size(),
                              [&](std::size_t at) { tried[at] = attain(raised(at)); });
            const auto gainOf = [&](std::size_t at) {
                return (now.shortfall - tried[at].shortfall) /
                       std::max(1e-9, resources_[at].cost * (raised(at)[at] - counts[at]));
            };
            const std::size_t best =
                std::ranges::max(std::views::iota(std::size_t{0}, tried.size()), {}, gainOf);
            if (now.shortfall - tried[best].shortfall > 1e-3 * now.shortfall) {
                counts = raised(best);
                now = tried[best];
                continue;
            }
            // Several are the limit at once, so all go a part of the way to what is ample.
            const Counts before = counts;
            std::ranges::transform(counts, ample, counts.begin(), [](int count, int most) {
                return std::max(count, count + ((most - count + 3) / 4));
            });
            if (counts == before) {
                break;
            }
            now = attain(counts);
        }
        return counts;
    }

    /// Takes back what a later step has made needless, the dearest first.
    void trim(Counts& counts) const {
        auto order =
            std::views::iota(std::size_t{0}, resources_.size()) | std::ranges::to<std::vector>();
        std::ranges::stable_sort(order, std::greater{},
                                 [&](std::size_t at) { return resources_[at].cost; });
        for (const std::size_t at : order) {
            Counts fewer = counts;
            --fewer[at];
            if (fewer[at] >= resources_[at].least && attain(fewer).meetsAll()) {
                counts[at] = leastOf(at, fewer);
            }
        }
    }

    Cheapest answer(const Counts& counts, const Attainment& fresh) const {
        const Scenario found = scenarioWith(counts);
        Cheapest cheapest{.cost = costOf(found), .values = fresh.values};
        auto candidates = mapped(resources_, &Resource::setting);
        for (const LinkId id : idsIn(Scope::link, found.graph)) {
            candidates.push_back({Knob::trays, id});
        }
        for (Setting setting : candidates) {
            setting.value = found.valueOf(setting);
            if (setting.value != original_.valueOf(setting)) {
                cheapest.settings.push_back(setting);
            }
        }
        return cheapest;
    }

    const Scenario& original_;
    Scenario scenario_;
    const std::vector<Target>& targets_;
    std::vector<Resource> resources_;
    Effort effort_;
    /// A kanban link gets this multiple of its default WIP. If it is positive, it keeps any more
    /// that it has.
    double trayFactor_ = 1;
};

} // namespace

double costOf(const Scenario& scenario) {
    double cost = 0;
    for (const auto& [node, model] : std::views::zip(scenario.graph.nodes, scenario.models)) {
        cost += node.work == Work::arrival ? 0 : node.maxForks * model.cost;
    }
    return std::ranges::fold_left(scenario.graph.pools, cost, [](double sum, const PoolSpec& pool) {
        return sum + (pool.size * pool.cost);
    });
}

std::expected<Cheapest, std::string> cheapestFor(const Scenario& scenario,
                                                 const std::vector<Target>& targets,
                                                 const std::stop_token& stop) {
    if (std::ranges::all_of(scenario.graph.nodes,
                            [](const NodeSpec& node) { return node.work == Work::arrival; })) {
        return std::unexpected(say("the flow has no forks to choose"));
    }
    return CheapestSearch(scenario, targets, stop).find();
}

std::string outcomeOf(const std::expected<Cheapest, std::string>& cheapest,
                      const std::vector<Target>& targets, const Scenario& scenario) {
    if (!cheapest) {
        return say("There is no way: %1.", cheapest.error());
    }
    const std::string figures = describe(targets, cheapest->values, scenario);
    return cheapest->settings.empty()
               ? say("The flow as it is meets that, and nothing cheaper does: %1.", figures)
               : say("That costs %1, against %2 now. In a fresh run, %3.",
                     formatNumber(cheapest->cost), formatNumber(costOf(scenario)), figures);
}

} // namespace kanbanflow
