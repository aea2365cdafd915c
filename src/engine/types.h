#pragma once

#include <cstdint>
#include <limits>

namespace kanbanflow {

using NodeId = std::int32_t;
using LinkId = std::int32_t;
using JobId = std::int32_t;
using PartId = std::int32_t;
using Card = std::int32_t;
using Kind = std::int32_t;
using PoolId = std::int32_t;

/// Flow time, or a span of it.
using Nanos = std::int64_t;

/// Stands for a missing id, card or kind.
inline constexpr std::int32_t none = -1;
inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
inline constexpr Nanos never = std::numeric_limits<Nanos>::max();
inline constexpr Nanos oneSecond = 1'000'000'000;

constexpr double toSeconds(Nanos time) { return static_cast<double>(time) / oneSecond; }

namespace limits {
inline constexpr int nodes = 500;
inline constexpr int links = 2'000;
inline constexpr int pools = 100;
inline constexpr int unitsPerPool = 1'000'000;
inline constexpr int forksPerNode = 1'024;
inline constexpr int traysPerLink = 100'000;
inline constexpr int partsInFlight = 10'000'000;
inline constexpr int jobsPerItem = 1'000'000;
inline constexpr int itemsPerInstant = 1'000'000;
/// 250 years, which 64 bits hold.
inline constexpr Nanos flowTime = oneSecond * 3600 * 24 * 365 * 250;
} // namespace limits

/// Stops at the limit of flow time.
template <class Number>
constexpr Nanos flowTimeAfter(Nanos time, Number nanos) {
    const Nanos left = limits::flowTime - time;
    return time + (nanos < static_cast<Number>(left) ? static_cast<Nanos>(nanos) : left);
}

} // namespace kanbanflow
