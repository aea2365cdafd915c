#include "import/flow_parts.h"

#include "engine/text.h"
#include "scenario/scenario_writer.h"

#include <cmath>

namespace kanbanflow {

NodeId addArrivals(Scenario& scenario, double meanGap, double cv) {
    scenario.graph.nodes.push_back({.name = say("arrivals"), .work = Work::arrival});
    scenario.models.push_back({.time = {meanGap}, .cv = cv});
    return scenario.graph.nodeCount() - 1;
}

void addLink(Scenario& scenario, NodeId from, NodeId to, Policy policy, double weight) {
    scenario.graph.links.push_back({.from = {from},
                                    .to = {to},
                                    .policy = policy,
                                    .trays = policy == Policy::kanban ? usualTrays : 0,
                                    .weight = weight});
}

int ampleWorkers(double meanBusy) {
    return static_cast<int>(std::clamp<double>(std::ceil(meanBusy + (3 * std::sqrt(meanBusy))), 1,
                                               limits::forksPerNode));
}

NodeId addStage(Scenario& scenario, const std::string& name, std::vector<double> times,
                int workers) {
    scenario.graph.nodes.push_back({.name = name, .maxForks = workers});
    WorkModel& model = scenario.models.emplace_back(WorkModel{.time = {times.front()}});
    if (times.size() > 1) {
        model.samples = std::move(times);
    }
    return scenario.graph.nodeCount() - 1;
}

} // namespace kanbanflow
