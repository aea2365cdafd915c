#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// A flow that has been imported, and sentences on how well it matches its file.
struct ImportedFlow {
    Scenario scenario;
    std::vector<std::string> comparison;
};

/// Adds a node of arrivals, and returns its id.
NodeId addArrivals(Scenario& scenario, double meanGap, double cv);
/// The trays of a link that has none of its own follow from its forks.
void addLink(Scenario& scenario, NodeId from, NodeId to, Policy policy, double weight = 1);
/// For a stage whose measured time has its waiting in it: so many that it adds next to none.
int ampleWorkers(double meanBusy);

/// Adds a node whose jobs take these times, in nanoseconds, and returns its id.
NodeId addStage(Scenario& scenario, const std::string& name, std::vector<double> times,
                int workers);

} // namespace kanbanflow
