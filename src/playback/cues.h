#pragma once

#include "scenario/scenario.h"

#include <ranges>

namespace kanbanflow {

/// Of the cues that have fired by `now`, the latest that passes the test; or null.
template <class Test>
const Cue* latestCue(const Scenario& scenario, Nanos now, Test test) {
    const auto fired = std::ranges::subrange(
        scenario.cues.begin(), std::ranges::upper_bound(scenario.cues, now, {}, &Cue::at));
    const auto latest = std::ranges::find_last_if(fired, test);
    return latest.empty() ? nullptr : &latest.front();
}

inline const Cue* speedCueAt(const Scenario& scenario, Nanos now) {
    return latestCue(scenario, now, [](const Cue& cue) { return cue.speed.has_value(); });
}

inline Closeup closeupAt(const Scenario& scenario, Nanos now) {
    const Cue* cue =
        latestCue(scenario, now, [](const Cue& any) { return any.closeup.has_value(); });
    return cue != nullptr ? cue->closeup.value_or(Closeup{}) : Closeup{};
}

inline std::string captionAt(const Scenario& scenario, Nanos now) {
    const Cue* cue = latestCue(scenario, now, [](const Cue& any) { return !any.caption.empty(); });
    return cue != nullptr ? cue->caption : std::string();
}

} // namespace kanbanflow
