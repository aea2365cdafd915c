#pragma once

#include "playback/playback.h"

namespace kanbanflow {

/// Notes what the user does as cues, for a video.
class CueRecorder {
public:
    bool isRecording() const { return recording_; }
    const std::vector<Cue>& cues() const { return cues_; }
    /// Rises with every change.
    std::int64_t revision() const { return revision_; }

    /// The playback is at time 0.
    void start(const Playback& playback);
    std::vector<Cue> stop();
    // These do nothing unless it is recording.
    void noteSettings(const Playback& playback, const std::vector<Setting>& settings,
                      bool continues);
    void noteSpeed(const Playback& playback);
    void noteCloseup(const Playback& playback, const Closeup& closeup);

private:
    /// The last cue if it is of the same gesture, and otherwise a new one; moved to the present.
    Cue& cueFor(const Playback& playback, bool continues);
    bool followsClosely(const Playback& playback) const;

    bool recording_ = false;
    std::vector<Cue> cues_;
    double lastScreenTime_ = 0;
    std::int64_t revision_ = 0;
};

/// To a hundredth of a screen second, which reads well in a file.
Nanos roundedForCue(Nanos time, double timeScale);

} // namespace kanbanflow
