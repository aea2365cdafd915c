#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// In place of a kanban link's trays, for as many as its forks call for.
inline constexpr int usualTrays = none;

/// Adds a node that takes no time, where items start or end, and returns its id.
NodeId addInstantNode(Scenario& scenario, const std::string& name);

/// Gives each node, link and pool that has no name, or that of one before it, a name of its own.
void makeNamesUnique(Graph& graph);

/// A scenario file for a flow that was measured, which has no cues, kinds or schedules. Links of
/// weight 0 are left out, with all that lies behind them. Long lists of samples are shortened.
/// Throws InputError, naming `origin`, if they cannot be.
std::string tomlOf(const Scenario& scenario, const std::string& origin);

} // namespace kanbanflow
