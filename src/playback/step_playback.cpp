#include "playback/step_playback.h"

namespace kanbanflow {

std::unique_ptr<Playback> playbackFor(const Step& step) {
    auto playback = std::make_unique<Playback>(step.script(), false);
    playback->setSpeed(step.panels.speed);
    if (step.start > 0) {
        playback->skipTo(step.start);
    }
    playback->setPaused(step.paused);
    if (step.prediction && !step.isAt(Prediction::Beat::answered)) {
        playback->hideForecast();
    }

    return playback;
}

} // namespace kanbanflow
