#pragma once

#include "engine/graph.h"

namespace kanbanflow {

/// A live value as people read it, as in "1.5 s".
std::string formatValue(Knob knob, double value);
/// As in "score maxForks 4 → 5".
std::string describeChange(const Setting& setting, double from, const Graph& graph);

/// As in "1 s → 0.8 s".
std::string formatFromTo(const Setting& setting, double from);

} // namespace kanbanflow
