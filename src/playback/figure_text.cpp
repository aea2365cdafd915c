#include "playback/figure_text.h"

#include "engine/text.h"

namespace kanbanflow {

std::string valueNow(const Figure& figure, const Playback& playback) {
    const Moment moment = playback.moment();
    const Estimate* longRun =
        playback.verdict() != nullptr ? &playback.verdict()->estimate : nullptr;
    return figure.format(figure.now(playback.snapshot(), moment.figures, longRun), moment.scenario);
}

std::string settlingText(const Figure& figure, const Playback& playback, const Moment& moment) {
    const auto heading = moment.headingOf(figure);
    return heading ? say("settling → %1",
                         figure.format(heading, moment.scenario,
                                       figure.now(playback.snapshot(), moment.figures, nullptr)))
                   : "";
}

std::string markdownOf(const LessonText& prose, const Playback& playback) {
    return prose.render([&](const Figure& figure) { return valueNow(figure, playback); });
}

} // namespace kanbanflow
