#pragma once

#include "engine/rules.h"

namespace kanbanflow {

/// Adds up a run's levels over time from a look now and then, which costs its jobs nothing.
class LevelSampler {
public:
    /// In fork nanoseconds.
    struct NodeSums {
        double working = 0;
        double starved = 0;
        double blocked = 0;
    };

    explicit LevelSampler(const Graph& graph)
        : nodes(graph.nodes.size()), waiting(graph.links.size()) {}

    /// Takes the present levels for those of all the time since the last look.
    void look(Nanos now, const Rules& rules) {
        const auto span = static_cast<double>(now - covered);
        for (std::size_t id = 0; id < nodes.size(); ++id) {
            auto& sums = nodes[id];
            const ForkCounts forks = rules.forkCounts(static_cast<NodeId>(id));
            sums = {sums.working + (span * forks.working), sums.starved + (span * forks.starved),
                    sums.blocked + (span * forks.blocked)};
        }
        for (std::size_t id = 0; id < waiting.size(); ++id) {
            waiting[id] += span * rules.link(static_cast<LinkId>(id)).products;
        }
        covered = now;
        ++looks;
    }

    /// Often while the run is young, so that a short one has its figures too.
    Nanos nextLook() const {
        return covered + std::clamp<Nanos>(covered / 500, 500'000, 20'000'000);
    }

    std::vector<NodeSums> nodes;
    /// By link, in product nanoseconds.
    std::vector<double> waiting;
    Nanos covered = 0;
    std::int64_t looks = 0;
    /// When the run was done, which a run with no observer does not note itself; or 0.
    Nanos ended = 0;
};

} // namespace kanbanflow
