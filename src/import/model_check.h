#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// With fewer, chance alone can make two figures differ widely.
inline constexpr std::int64_t enoughItems = 30;

struct FlowFigures {
    /// Completed items in a second.
    double throughput = 0;
    /// The mean, in nanoseconds, from the start of an item's first stage to the end of its last.
    double leadTime = 0;

    /// 0 if they are the same, and about the sum of their differences as shares.
    double distanceTo(const FlowFigures& other) const;
};

/// Of so many items that go through the empty flow, as records have them.
FlowFigures simulatedFigures(Scenario scenario, std::int64_t items);

std::vector<std::string> comparisonOf(const FlowFigures& recorded, const FlowFigures& modelled,
                                      const Scenario& scenario, std::int64_t items);

} // namespace kanbanflow
