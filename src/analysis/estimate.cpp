#include "analysis/estimate.h"

#include "analysis/finite_run.h"
#include "analysis/long_run.h"

#include "engine/text.h"

#include <ranges>

namespace kanbanflow {
namespace {

Estimate estimateOfOneFlow(const Scenario& scenario, const Effort& effort) {
    const Topology topology(scenario.graph);
    return hasEndlessSource(topology) || activeSources(topology).empty()
               ? longRunEstimate(endlessVersionOf(scenario), effort)
               : finiteRunEstimate(scenario, effort);
}

void addFlow(Estimate& whole, const Estimate& flow) {
    whole.unstable = whole.unstable || flow.unstable;
    if (const Ending& stop = flow.ending.end != End::running ? flow.ending : flow.standstill;
        stop.end > whole.standstill.end) {
        whole.standstill = stop;
    }
    whole.bounds.append_range(flow.bounds);
    whole.traffic.basis = std::max(whole.traffic.basis, flow.traffic.basis);
    for (auto&& [sum, node] : std::views::zip(whole.traffic.nodes, flow.traffic.nodes)) {
        sum = node.visits > 0 ? node : sum;
    }
}

Estimate estimateOfAll(const Scenario& scenario, const std::vector<Scenario>& flows,
                       const Effort& effort) {
    Estimate whole;
    whole.traffic.nodes.resize(scenario.graph.nodes.size());
    Effort each = effort;
    each.items = effort.items / std::max<std::int64_t>(1, std::ssize(flows) / 2);
    for (const Scenario& flow : flows) {
        addFlow(whole, whole.flows.emplace_back(estimateOfOneFlow(flow, each)));
    }
    std::ranges::stable_sort(whole.bounds, {}, &Bound::perSecond);
    const bool allStop = !hasEndlessSource(Topology(scenario.graph));
    for (const Estimate& flow : whole.flows) {
        whole.throughput =
            whole.throughput + (allStop || !flow.totalTime ? flow.throughput : Measured{});
    }
    if (whole.unstable) {
        whole.leadTime.whyAbsent = say("the queue of one flow grows without end");
        return whole;
    }
    // The items of all the flows are mixed as they are in one run.
    Estimate mixed = estimateOfOneFlow(scenario, effort.plain(effort.items));
    whole.leadTime = mixed.leadTime;
    whole.totalTime = mixed.totalTime;
    whole.ending = mixed.ending;
    whole.figures = std::move(mixed.figures);
    return whole;
}

} // namespace

bool hasEndlessSource(const Topology& topology) {
    return std::ranges::any_of(topology.sources(),
                               [&](NodeId id) { return topology.node(id).items == unlimited; });
}

double Estimate::ceiling() const {
    if (!flows.empty()) {
        return std::ranges::fold_left(flows | std::views::transform(&Estimate::ceiling), 0.0,
                                      std::plus{});
    }
    if (bounds.empty()) {
        return throughput.value;
    }
    return traffic.isExact() || unstable ? bounds.front().perSecond()
                                         : std::max(throughput.value, bounds.front().perSecond());
}

std::optional<double> Estimate::capacity() const {
    if (!flows.empty()) {
        return std::ranges::fold_left(flows, 0.0, [](double sum, const Estimate& flow) {
            return sum + flow.capacity().value_or(0);
        });
    }
    const auto node = std::ranges::find_if(bounds, &Bound::isNode);
    return node == bounds.end() ? std::nullopt : std::optional(node->perSecond());
}

Estimate estimate(const Scenario& scenario, const Effort& effort) {
    const std::vector<Scenario> flows = separateFlowsOf(scenario);
    return flows.empty() ? estimateOfOneFlow(scenario, effort)
                         : estimateOfAll(scenario, flows, effort);
}

std::vector<Scenario> separateFlowsOf(const Scenario& scenario) {
    const Graph& graph = scenario.graph;
    if (graph.threads != unlimited || graph.maxInFlight != unlimited || scenario.procedure ||
        !graph.pools.empty()) {
        return {};
    }
    // Each node gets the lowest id of its group.
    auto groupOf = std::views::iota(0, graph.nodeCount()) | std::ranges::to<std::vector>();
    for (const LinkSpec& link : graph.links) {
        for (const auto* ends : {&link.from, &link.to}) {
            for (const NodeId node : *ends) {
                const auto [kept, gone] = std::minmax({groupOf[node], groupOf[link.to.front()]});
                std::ranges::replace(groupOf, gone, kept);
            }
        }
    }
    const Topology topology(graph);
    std::vector<NodeId> groups;
    for (const NodeId source : activeSources(topology)) {
        if (!std::ranges::contains(groups, groupOf[source])) {
            groups.push_back(groupOf[source]);
        }
    }
    if (groups.size() < 2) {
        return {};
    }
    std::ranges::stable_sort(groups, std::greater{},
                             [&](NodeId group) { return std::ranges::count(groupOf, group); });
    std::vector<Scenario> flows(groups.size(), scenario);
    for (auto&& [flow, group] : std::views::zip(flows, groups)) {
        for (const NodeId source : topology.sources()) {
            flow.graph.nodes[source].items *= groupOf[source] == group ? 1 : 0;
        }
    }
    return flows;
}

Scenario endlessVersionOf(Scenario scenario) {
    scenario.cues.clear();
    const bool anyEndless = hasEndlessSource(Topology(scenario.graph));
    for (WorkModel& model : scenario.models) {
        // A schedule that ends is taken to begin again.
        if (Schedule& schedule = model.schedule; !schedule.stretches.empty() &&
                                                 schedule.period == 0 &&
                                                 schedule.stretches.back().rate == 0) {
            schedule.period = schedule.stretches.back().from;
            schedule.stretches.pop_back();
        }
    }
    for (NodeSpec& node : scenario.graph.nodes) {
        node.items = node.items == 0 || (anyEndless && node.items != unlimited) ? 0 : unlimited;
    }
    return scenario;
}

std::int64_t itemsWorth(std::int64_t jobs, const Scenario& scenario) {
    const Scenario endless = endlessVersionOf(scenario);
    const Topology topology(endless.graph);
    double jobsPerItem =
        scenario.graph.nodeCount() / std::max(1.0, asValue(std::ssize(activeSources(topology))));
    if (const auto traffic = trafficInTheory(endless, topology)) {
        jobsPerItem =
            std::ranges::fold_left(traffic->nodes | std::views::transform(&Traffic::Node::visits),
                                   0.0, std::plus{}) /
            traffic->started;
    }
    return static_cast<std::int64_t>(asValue(jobs) / std::max(2.0, jobsPerItem));
}

} // namespace kanbanflow
