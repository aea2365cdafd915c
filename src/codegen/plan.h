#pragma once

#include "scenario/scenario.h"

#include <set>

namespace kanbanflow::code {

/// A scenario, reshaped so that each of its nodes and links is one call of the library.
struct Plan {
    Graph graph;
    /// A time by kind lists only the kinds that differ from the rest.
    std::vector<WorkModel> models;
    /// The nodes in the order in which they read best.
    std::vector<NodeId> order;
    /// Why a node that the scenario lacks is there.
    std::map<NodeId, std::string> remarks;
    std::map<NodeId, std::int64_t> retries;
    /// Links that need a predicate, though they take every kind.
    std::set<LinkId> takingAll;
    /// Where the program differs from the scenario, in a line each.
    std::vector<std::string> notes;
};

Plan planFor(const Scenario& scenario);

} // namespace kanbanflow::code
