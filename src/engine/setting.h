#pragma once

#include "engine/types.h"

#include <string>
#include <vector>

namespace kanbanflow {

/// What can change while a flow runs.
enum class Knob : std::uint8_t {
    trays,
    weight,
    maxForks,
    time,
    cv,
    failureRate,
    stalled,
    items,
    threads,
    maxInFlight,
    batch,
    batchWait,
    patience,
    poolSize,
};

constexpr bool isTime(Knob knob) {
    return knob == Knob::time || knob == Knob::batchWait || knob == Knob::patience;
}

inline constexpr double noLimit = std::numeric_limits<double>::infinity();

constexpr double asValue(std::int64_t count) {
    return count == unlimited ? noLimit : static_cast<double>(count);
}

struct Setting {
    Knob knob = Knob::trays;
    /// The link, node or pool; none for the whole flow.
    std::int32_t target = none;
    /// Times are in nanoseconds.
    double value = 0;
    /// Narrows `time` to one kind, or `stalled` to one fork.
    std::int32_t detail = none;

    std::int64_t count() const {
        return value == noLimit ? unlimited : static_cast<std::int64_t>(value);
    }
    bool operator==(const Setting&) const = default;
};

struct TimedSettings {
    Nanos at = 0;
    std::vector<Setting> settings;

    bool operator==(const TimedSettings&) const = default;
};

} // namespace kanbanflow
