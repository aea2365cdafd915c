#include "analysis/variants.h"

namespace kanbanflow {

Scenario withPolicy(Scenario scenario, Policy policy) {
    Graph& graph = scenario.graph;
    for (LinkSpec& link : graph.links) {
        const bool fromArrivals = std::ranges::any_of(
            link.from, [&](NodeId id) { return graph.nodes[id].work == Work::arrival; });
        // A procedure names its next block only after its work, too late to claim a tray.
        if (link.loop || link.whenFull == WhenFull::drop || fromArrivals || link.policy == policy ||
            (scenario.procedure && policy == Policy::kanban)) {
            continue;
        }
        link.trays =
            link.policy == Policy::unbounded ? graph.defaultWip(link) : std::max(link.trays, 1);
        link.policy = policy;
        link.earlyRelease = false;
    }
    for (Cue& cue : scenario.cues) {
        std::erase_if(cue.settings, [&](const Setting& setting) {
            return setting.knob == Knob::trays &&
                   graph.links[setting.target].policy == Policy::unbounded;
        });
    }
    return scenario;
}

} // namespace kanbanflow
