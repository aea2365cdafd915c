#pragma once

#include "analysis/estimate.h"

namespace kanbanflow {

struct LimitText {
    std::string headline;
    std::string gist;
    std::string evidence;
};

/// Says that this one resource is the limit, with its arithmetic.
LimitText limitTextOf(const Bound& bound, const Scenario& scenario, const Traffic& traffic);

/// A resource in words, such as `"score"` or `the trays of "read-score"`.
std::string describe(const Bound& bound, const Graph& graph);

/// As in "a, b and c", or "a, b, c and 4 more".
std::string inWords(std::vector<std::string> names);
inline constexpr std::size_t mostNames = 3;

/// As in "1.5 items a second".
std::string rateInWords(double perSecond, const Scenario& scenario);
std::string formatPercent(double share);

/// With no more digits than are known.
std::string formatRate(const Measured& perSecond, Nanos typicalTime);
std::string knownDuration(const Measured& nanos);

} // namespace kanbanflow
