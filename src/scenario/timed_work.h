#pragma once

#include "scenario/random_draws.h"

#include "engine/run.h"

namespace kanbanflow {

/// A run whose bodies take the scenario's times and draw its routes and failures.
std::unique_ptr<Run> makeRun(const Scenario& scenario, Observer* observer);

/// All that a run of a scenario with no procedure has come to.
struct RunState {
    struct Work {
        JobId job = none;
        Nanos deadline = 0;
        Outcome outcome;
    };

    Rules rules;
    RandomDraws draws;
    Nanos now = 0;
    /// The cues up to this time have fired.
    Nanos lastInstant = 0;
    /// In the order in which they started.
    std::vector<Work> jobs;
};

/// A run that goes on exactly as the one with this state would. `scenario` has its settings.
std::unique_ptr<Run> resumeRun(const Scenario& scenario, RunState state, Observer& observer);

/// Adds the producer that the event shows to feed a link, which a procedure does not declare.
/// Returns whether it was new.
bool discoverProducer(Graph& graph, const Event& event);

/// Runs a procedure for a while on the virtual clock, to discover which of its blocks feed which.
void rehearse(Scenario& scenario);

/// Why real threads could not keep this scenario's time at this speed; empty if they can.
std::string whyThreadsCannotKeepTime(const Scenario& scenario, double speed);

} // namespace kanbanflow
