#include "app/sessions/cue_recorder.h"

#include <cmath>

namespace kanbanflow {

Nanos roundedForCue(Nanos time, double timeScale) {
    const Nanos grain = std::max<Nanos>(1, std::llround(timeScale * oneSecond / 100));
    return time / grain * grain;
}

void CueRecorder::start(const Playback& playback) {
    recording_ = true;
    const Cue* cued = speedCueAt(playback.scenario(), 0);
    if (playback.speed() != (cued != nullptr ? cued->speed : 1)) {
        cues_.push_back({.speed = playback.speed()});
    }
    ++revision_;
}

std::vector<Cue> CueRecorder::stop() {
    recording_ = false;
    ++revision_;
    return std::exchange(cues_, {});
}

bool CueRecorder::followsClosely(const Playback& playback) const {
    return !cues_.empty() && playback.screenTime() - lastScreenTime_ < longestPauseInGesture;
}

Cue& CueRecorder::cueFor(const Playback& playback, bool continues) {
    ++revision_;
    lastScreenTime_ = playback.screenTime();
    Cue& cue = continues ? cues_.back() : cues_.emplace_back();
    cue.at = roundedForCue(playback.now(), playback.timeScale());
    return cue;
}

void CueRecorder::noteSettings(const Playback& playback, const std::vector<Setting>& settings,
                               bool continues) {
    if (recording_) {
        auto& all = cueFor(playback, continues && !cues_.empty() && !cues_.back().settings.empty())
                        .settings;
        std::erase_if(all, [&](const Setting& old) {
            return std::ranges::contains(settings, old.target, &Setting::target);
        });
        all.append_range(settings);
        std::ranges::sort(all, {}, &Setting::target);
    }
}

void CueRecorder::noteSpeed(const Playback& playback) {
    if (recording_) {
        cueFor(playback, followsClosely(playback) && cues_.back().speed).speed = playback.speed();
    }
}

void CueRecorder::noteCloseup(const Playback& playback, const Closeup& closeup) {
    if (recording_) {
        cueFor(playback, followsClosely(playback) && cues_.back().closeup).closeup = closeup;
    }
}

} // namespace kanbanflow
