#include "video/screen_time_log.h"

#include <cmath>

namespace kanbanflow {
namespace {

/// A pause is cut to this, or it would push all that happened out of the film.
constexpr Nanos longestPause = 2 * oneSecond;

} // namespace

void ScreenTimeLog::note(const Playback& playback, double seconds) {
    if (std::exchange(cued_, closeupAt(playback.scenario(), playback.now())) !=
        closeupAt(playback.scenario(), playback.now())) {
        chosen_.reset();
    }
    Nanos passed = std::llround(seconds * oneSecond);
    if (!paces_.empty() && paces_.back().flow == playback.now()) {
        passed = std::min(passed, longestPause - stoodStill_);
        stoodStill_ += passed;
    } else {
        // After a pause, a step or a seek is a jump, not a long slide.
        passed = playback.isPaused() ? std::min(passed, oneSecond / 60) : passed;
        stoodStill_ = 0;
    }
    if (paces_.empty() || passed > 0) {
        paces_.push_back({paces_.empty() ? 0 : paces_.back().video + passed, playback.now(), 0,
                          playback.speed(), chosen_});
    }
    while (paces_.back().video - paces_.front().video > length &&
           paces_.back().video - paces_[1].video >= length) {
        paces_.pop_front();
    }
}

std::optional<Film> ScreenTimeLog::film(const Playback& playback) const {
    const auto isGone = [&](const PaceChange& pace) {
        return pace.flow < playback.timeline().begin() || pace.flow > playback.timeline().end();
    };
    const std::vector<PaceChange> paces(std::find_if(paces_.rbegin(), paces_.rend(), isGone).base(),
                                        paces_.end());
    if (paces.size() < 2) {
        return {};
    }
    Film film = filmOf(playback, paces);
    film.scenes.front().length = std::min(film.length(), length);
    return film;
}

} // namespace kanbanflow
