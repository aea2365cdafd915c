#include "engine/graph.h"

namespace kanbanflow {
namespace {

/// Calls `use` with the field that a setting changes, if the graph has one.
template <class AnyGraph, class Use>
void withField(AnyGraph& graph, const Setting& setting, Use use) {
    const std::int32_t id = setting.target;
    switch (setting.knob) {
    case Knob::trays:
        return use(graph.links[id].trays);
    case Knob::weight:
        return use(graph.links[id].weight);
    case Knob::maxForks:
        return use(graph.nodes[id].maxForks);
    case Knob::stalled:
        return use(graph.nodes[id].stalled);
    case Knob::items:
        return use(graph.nodes[id].items);
    case Knob::threads:
        return use(graph.threads);
    case Knob::maxInFlight:
        return use(graph.maxInFlight);
    case Knob::batch:
        return use(graph.nodes[id].batch);
    case Knob::batchWait:
        return use(graph.nodes[id].batchWait);
    case Knob::patience:
        return use(graph.links[id].patience);
    case Knob::poolSize:
        return use(graph.pools[id].size);
    case Knob::time:
    case Knob::cv:
    case Knob::failureRate:
        break;
    }
}

} // namespace

void Graph::apply(const Setting& setting) {
    withField(*this, setting, [&]<class Field>(Field& field) {
        if constexpr (std::is_integral_v<Field>) {
            field = static_cast<Field>(setting.count());
        } else {
            field = setting.value;
        }
    });
}

double Graph::valueOf(const Setting& setting) const {
    double value = 0;
    withField(*this, setting, [&]<class Field>(Field field) {
        if constexpr (std::is_integral_v<Field>) {
            value = asValue(field);
        } else {
            value = field;
        }
    });
    return value;
}

int Graph::defaultWip(const LinkSpec& link) const {
    std::int64_t forks = 0;
    for (const auto* ends : {&link.from, &link.to}) {
        for (const NodeId node : *ends) {
            const bool makesOne = ends == &link.from && nodes[node].combines;
            forks += std::int64_t{nodes[node].maxForks} * (makesOne ? 1 : nodes[node].batch);
        }
    }
    return static_cast<int>(std::min<std::int64_t>(forks, limits::traysPerLink));
}

} // namespace kanbanflow
