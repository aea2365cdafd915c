#pragma once

#include "engine/types.h"

#include <algorithm>
#include <chrono>

namespace kanbanflow {

using WallClock = std::chrono::steady_clock;

/// How flow time follows the wall clock.
struct Pace {
    /// Seconds of flow time in a second of wall time.
    double speed = 1;
    bool paused = false;
};

/// Converts between wall time and flow time.
class FlowClock {
public:
    FlowClock(Nanos flowTime, Pace pace) { set(flowTime, pace); }

    void set(Nanos flowTime, Pace pace) {
        wallOrigin_ = WallClock::now();
        flowOrigin_ = flowTime;
        pace_ = pace;
    }

    Pace pace() const { return pace_; }

    Nanos now() const {
        if (pace_.paused) {
            return flowOrigin_;
        }
        return flowTimeAfter(flowOrigin_,
                             Span(WallClock::now() - wallOrigin_).count() * pace_.speed);
    }

    /// When flow time will be reached at this pace; within a year, so that a wait cannot overflow.
    WallClock::time_point when(Nanos flowTime) const {
        const Span ahead(static_cast<double>(flowTime - flowOrigin_) / pace_.speed);
        return wallOrigin_ +
               std::chrono::ceil<WallClock::duration>(std::min<Span>(ahead, std::chrono::years(1)));
    }

private:
    using Span = std::chrono::duration<double, std::nano>;

    WallClock::time_point wallOrigin_;
    Nanos flowOrigin_ = 0;
    Pace pace_;
};

} // namespace kanbanflow
