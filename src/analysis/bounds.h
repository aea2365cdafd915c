#pragma once

#include "analysis/traffic.h"

namespace kanbanflow {

/// Limits within this share of each other tie.
inline constexpr double tieMargin = 0.02;

/// One resource, and the throughput that it alone would allow: its units over the time for which
/// each completed item holds one.
struct Bound {
    enum class Type : std::uint8_t { forks, arrivals, trays, inFlight, threads, pool };

    Type type = Type::forks;
    /// The node, link or pool.
    std::int32_t id = none;
    /// Without those that stalled forks or dedicated ones have taken out of use.
    double units = 0;
    double secondsPerItem = 0;
    /// It would hold at any load, even if no run has seen it at work.
    bool isFirm = false;

    double perSecond() const { return units / secondsPerItem; }
    bool isNode() const { return type == Type::forks || type == Type::arrivals; }
    /// The setting that would give it this many more units.
    Setting raisedBy(int more, const Scenario& scenario) const;
    /// The name of the node, link or top-level key.
    std::string name(const Graph& graph) const;
};

/// Every resource that items use, the tightest first.
std::vector<Bound> boundsOf(const Scenario& scenario, const Traffic& traffic);

/// The first of `bounds` and those that tie with it.
std::vector<Bound> tightest(const std::vector<Bound>& bounds);

/// Whether this is a source that nothing holds back.
bool pushes(const Bound& bound, const Graph& graph);

} // namespace kanbanflow
