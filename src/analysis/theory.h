#pragma once

#include "analysis/estimate.h"

namespace kanbanflow {

/// A formula with this flow's numbers in it, or the reason why it does not apply.
struct TheoryNote {
    std::string title;
    std::string text;
    bool applies = true;
};

/// The exact throughput of one kanban link between two nodes with exponential times; absent for any
/// other flow. With one producer fork, this is the M/M/c/K queue.
std::optional<double> exactThroughput(const Scenario& scenario);

/// The balance rule, the ceiling and the exact value.
std::vector<TheoryNote> theoryOf(const Scenario& scenario, const Estimate& estimate);

/// Little's law, with measured figures.
TheoryNote littlesLaw(const Scenario& scenario, const Figures& figures, bool unstable);

} // namespace kanbanflow
