#pragma once

#include "import/records.h"
#include "scenario/scenario.h"

#include <map>

namespace kanbanflow {

/// How often items went from one stage to the next. `none` stands for before the first and after
/// the last.
using Steps = std::map<std::pair<std::int32_t, std::int32_t>, double>;

/// Sorts the spans by item and start, and numbers the stages from the earliest in an item to the
/// latest, without those that have no span. If there are too many for a picture, those with the
/// least work become one. Returns how many did.
int orderStages(Records& records);

/// Of ordered records. An item that fails at its last stage does not go on from it.
Steps stepsIn(const Records& records);

/// Links the stages, which are the scenario's nodes from `first` on, and the node before them if
/// there is one. A way back becomes a loop link, where the rules allow that.
void addRoutes(Scenario& scenario, NodeId first, const Steps& steps, Policy policy);

/// The spans of one item at a time.
inline auto byItem(const Records& records) {
    return records.spans | std::views::chunk_by([](const Span& one, const Span& next) {
               return one.item == next.item;
           });
}

} // namespace kanbanflow
