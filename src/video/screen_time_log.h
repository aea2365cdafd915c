#pragma once

#include "video/film.h"

#include <deque>

namespace kanbanflow {

/// Notes which flow time was on the screen when, so that the last half minute can be shown again.
class ScreenTimeLog {
public:
    static constexpr Nanos length = 30 * oneSecond;

    /// `seconds` is the screen time since the last call.
    void note(const Playback& playback, double seconds);
    void noteCloseup(const Closeup& closeup) { chosen_ = closeup; }
    void clear() { *this = {}; }

    /// As far as the player's history still has it; nothing if no time has passed.
    std::optional<Film> film(const Playback& playback) const;

private:
    std::deque<PaceChange> paces_;
    Closeup cued_;
    std::optional<Closeup> chosen_;
    Nanos stoodStill_ = 0;
};

} // namespace kanbanflow
