#pragma once

#include "base/quantity.h"
#include "engine/text.h"

#include <format>

namespace kanbanflow {

/// A point in flow time: as a stopwatch shows it, or with a unit where the flow is scaled. The
/// unit is that of the `latest` time on the same axis.
inline std::string flowTimeText(Nanos time, double timeScale, Nanos latest = 0) {
    if (timeScale < 0.1 || timeScale > 1) {
        const Unit unit = timeUnitFor(
            std::max(static_cast<double>(std::max(time, latest)), timeScale * oneSecond));
        return std::format("{} {}",
                           time == 0 ? "0" : formatFigure(static_cast<double>(time) / unit.size),
                           unit.name);
    }
    const Nanos seconds = time / oneSecond;
    return seconds < 3600
               ? std::format("{}:{:02}", seconds / 60, seconds % 60)
               : std::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

/// What a second on the screen stands for; empty if the flow is not scaled.
inline std::string paceText(double timeScale, double speed) {
    const double nanos = timeScale * speed * oneSecond;
    const double beside = nanos < 0.1 * oneSecond ? nanos : std::max<double>(nanos, oneSecond);
    return timeScale == 1 ? "" : say("1 s on screen is %1", formatDurationLike(nanos, beside));
}

} // namespace kanbanflow
