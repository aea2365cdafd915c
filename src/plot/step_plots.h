#pragma once

#include "analysis/sweep.h"
#include "lesson/lesson.h"
#include "playback/playback.h"
#include "playback/slider_specs.h"
#include "plot/plot.h"

#include <map>

namespace kanbanflow {

/// The charts of Explore that a lesson's step shows.
class StepPlots {
public:
    /// The playback is at the step's start.
    StepPlots(const Panels& panels, const Playback& playback);

    /// Runs the sweeps, if it has any, which takes a second or two. Throws Cancelled.
    void measure(const std::stop_token& stop);
    bool needsMeasuring() const { return !sweeps_.empty(); }
    /// By one of `exploreChartNames`.
    Plot plotNamed(const std::string& name, const Playback& playback) const;

private:
    Plot sweepPlot(const Sweep& sweep, const Playback& playback) const;

    std::vector<SliderSpec> sliders_;
    std::map<std::string, Sweep> sweeps_;
    bool isMeasured_ = false;
    Followed followed_;
};

} // namespace kanbanflow
