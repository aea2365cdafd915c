#pragma once

#include "paint/canvas.h"
#include "playback/playback.h"
#include "playback/slider_specs.h"

namespace kanbanflow {

/// The sliders of a video, which are seen to move as the settings change.
class VideoSliders {
public:
    static constexpr std::size_t most = 3;

    /// With no names, it has the first that will move, and later makes room for others that do.
    VideoSliders(const Playback& playback, const std::vector<std::string>& names);

    /// Returns whether the picture has changed.
    bool advance(const Playback& playback, double seconds);
    bool isEmpty() const { return shown_.empty(); }
    void paint(const Canvas& canvas, const QRectF& area) const;

private:
    struct Slider {
        SliderSpec control;
        QString text;
        /// From 0 to 1.
        double place = 0;
        double target = 0;
        double sinceChange = noLimit;
    };

    /// Returns whether its value is new.
    static bool read(Slider& slider, const Scenario& scenario);

    std::vector<Slider> all_;
    std::vector<std::size_t> shown_;
    std::int64_t revision_;
};

} // namespace kanbanflow
