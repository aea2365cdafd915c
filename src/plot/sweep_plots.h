#pragma once

#include "analysis/sweep.h"
#include "plot/plot.h"

namespace kanbanflow {

/// Throughput and lead time: curves for one setting, or heat maps for two. `titles` name the
/// settings, and `now` has their present values, where they have one.
std::vector<Plot> plotsOf(const Sweep& sweep, const QStringList& titles,
                          const std::vector<std::optional<double>>& now);

} // namespace kanbanflow
