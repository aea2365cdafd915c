#include "import/stage_flow.h"

#include "engine/text.h"
#include "import/model_check.h"
#include "scenario/scenario_writer.h"

namespace kanbanflow {

namespace {

void addNodes(Scenario& scenario, const std::vector<TableStage>& stages) {
    for (const TableStage& stage : stages) {
        const NodeId id = addStage(scenario, stage.name, stage.times, stage.workers);
        WorkModel& model = scenario.models[id];
        model.cv = stage.cv;
        model.distribution = stage.lognormal ? Distribution::lognormal : Distribution::gamma;
        model.failureRate = stage.failureRate;
        model.cost = stage.cost;
        scenario.graph.nodes[id].batch = stage.batch;
    }
}

void addPools(Graph& graph, const std::vector<TableStage>& stages, Assumptions& assumptions) {
    for (auto&& [node, stage] : std::views::zip(
             graph.nodes | std::views::drop(graph.nodes.size() - stages.size()), stages)) {
        auto pool = std::ranges::find(graph.pools, stage.resource, &PoolSpec::name);
        if (stage.resource.empty() ||
            std::ranges::count(stages, stage.resource, &TableStage::resource) < 2 ||
            (pool == graph.pools.end() && graph.poolCount() == limits::pools)) {
            continue;
        }
        if (pool == graph.pools.end()) {
            pool = graph.pools.insert(pool, {stage.resource, 0, stage.cost});
        }
        pool->size = std::max(pool->size, stage.workers);
        node.uses = {{static_cast<PoolId>(pool - graph.pools.begin())}};
        assumptions.add(say("Stages with the same resource share it, as a pool with as many units "
                            "as any of them has workers."));
    }
}

void linkChain(Scenario& scenario, const std::vector<TableStage>& stages,
               Assumptions& assumptions) {
    const auto hasLimit = [](const TableStage& stage) { return stage.wip || stage.capacity; };
    // A table that leaves its last row open, and not its first, speaks of the link after each
    // stage.
    const bool after = hasLimit(stages.front()) && !hasLimit(stages.back());
    if (std::ranges::any_of(stages, hasLimit)) {
        assumptions.add(
            after ? say("A row's WIP or queue is that of the link after its stage.")
                  : say("A row's WIP or queue is that of the link before its stage, so the "
                        "first row's is not used."));
    }
    const NodeId first = scenario.graph.nodeCount() - static_cast<NodeId>(stages.size());
    for (NodeId at = 1; at < std::ssize(stages); ++at) {
        const TableStage& owner = stages[after ? at - 1 : at];
        addLink(scenario, first + at - 1, first + at,
                owner.capacity ? Policy::bounded : Policy::kanban);
        scenario.graph.links.back().trays = owner.wip.value_or(owner.capacity.value_or(usualTrays));
        if (!hasLimit(owner)) {
            assumptions.add(say("A link with no WIP has a tray for each worker at its two ends."));
        }
    }
}

Scenario chainOf(const std::vector<TableStage>& stages, std::optional<double> arrivalsPerSecond,
                 Assumptions& assumptions) {
    Scenario scenario;
    if (arrivalsPerSecond) {
        addLink(scenario, addArrivals(scenario, oneSecond / *arrivalsPerSecond, 1), 1,
                Policy::unbounded);
    } else if (stages.front().batch > 1) {
        // A source takes no batch.
        addLink(scenario, addInstantNode(scenario, say("start")), 1, Policy::kanban);
    }
    assumptions.add(arrivalsPerSecond
                        ? say("Arrivals are random (Poisson), and wait before the first "
                              "stage without limit.")
                        : say("The first stage always has work to start."));
    addNodes(scenario, stages);
    if (std::ranges::all_of(stages, [](const TableStage& stage) {
            return stage.cv == 0 && stage.times.size() == 1;
        })) {
        assumptions.add(say("The table gives no variability, so every time is fixed."));
    }
    if (std::ranges::all_of(stages, [](const TableStage& stage) { return stage.workers == 1; })) {
        assumptions.add(say("Every stage has one worker."));
    }
    addPools(scenario.graph, stages, assumptions);
    linkChain(scenario, stages, assumptions);
    makeNamesUnique(scenario.graph);
    return scenario;
}

ImportedFlow alternativesOf(const std::vector<TableStage>& stages,
                            std::optional<double> arrivalsPerSecond, Assumptions& assumptions) {
    double count = 0;
    double perSecond = 0;
    FlowFigures sums;
    for (const TableStage& stage : stages) {
        count += stage.count;
        perSecond += stage.requestsPerSecond.value_or(0);
        sums.throughput += stage.count * (1 - stage.failureRate);
        sums.leadTime += stage.count * (1 - stage.failureRate) * stage.times.front();
    }
    const bool hasRate = perSecond >= 1e-7 && perSecond <= 1e9;
    const double tested = hasRate ? perSecond : arrivalsPerSecond.value_or(1);
    assumptions.add(
        say("The rows are alternatives: each request is of one kind, as often as it was counted."));
    assumptions.add(hasRate || arrivalsPerSecond
                        ? say("Requests come at random (Poisson).")
                        : say("The table gives no rate, so one request comes each second."));
    assumptions.add(say("A response time has the server's own waiting in it, and the table does "
                        "not tell how many workers the server has. Each kind gets enough for the "
                        "load that was tested; set their real number to see what more load does."));
    ImportedFlow flow;
    Scenario& scenario = flow.scenario;
    addArrivals(scenario, oneSecond / tested, 1);
    addNodes(scenario, stages);
    for (const auto [index, stage] : std::views::enumerate(stages)) {
        const auto id = static_cast<NodeId>(index + 1);
        if (stage.workers == 1) {
            scenario.graph.nodes[id].maxForks =
                ampleWorkers(tested * stage.count / count * stage.times.front() / oneSecond);
        }
        addLink(scenario, 0, id, Policy::unbounded, 100 * stage.count / count);
    }
    makeNamesUnique(scenario.graph);
    if (hasRate && sums.throughput > 0) {
        const auto items = static_cast<std::int64_t>(std::max(1.0, count));
        flow.comparison =
            comparisonOf({perSecond * sums.throughput / count, sums.leadTime / sums.throughput},
                         simulatedFigures(scenario, items), scenario, items);
    }
    scenario.models.front().time = {oneSecond / arrivalsPerSecond.value_or(tested)};
    return flow;
}

} // namespace

ImportedFlow flowOf(const std::vector<TableStage>& stages, bool areAlternatives,
                    std::optional<double> arrivalsPerSecond, Assumptions& assumptions) {
    return areAlternatives ? alternativesOf(stages, arrivalsPerSecond, assumptions)
                           : ImportedFlow{chainOf(stages, arrivalsPerSecond, assumptions)};
}

} // namespace kanbanflow
