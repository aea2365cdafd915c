#pragma once

#include "stage/stage.h"

/// A flow and its picture, which is brought up to date whenever time passes.
struct Watched {
    static constexpr double frameTime = 1.0 / 60;

    explicit Watched(const kanbanflow::Scenario& scenario, std::size_t level = 0)
        : Watched(std::make_unique<kanbanflow::Playback>(scenario, false), level) {}
    explicit Watched(std::unique_ptr<kanbanflow::Playback> playback, std::size_t level = 0)
        : flow(std::move(playback)) {
        stage.setLevel(level);
        stage.marks.isAdjustable = [](kanbanflow::NodeOrLink) { return true; };
        advance(0);
    }

    void advance(double seconds = frameTime) {
        flow->advance(seconds);
        stage.show(*flow);
        frame = stage.frame(flow->moment());
    }
    void play(double seconds) {
        for (int count = 0; count < std::lround(seconds / frameTime); ++count) {
            advance();
        }
    }
    const kanbanflow::Rules& rules() const { return flow->moment().rules(); }
    bool says(const QString& text) const {
        return std::ranges::contains(frame.labels, text, &kanbanflow::Label::text);
    }

    std::unique_ptr<kanbanflow::Playback> flow;
    kanbanflow::Stage stage;
    kanbanflow::Frame frame;
};

/// What is untrue or unreadable in the present frame, or nothing.
QString faultIn(const Watched& watched);
/// Once all is still, where the frame differs from the engine's state; or nothing.
QString faultAtRest(const Watched& watched);
