#pragma once

#include "paint/canvas.h"
#include "playback/playback.h"
#include "plot/plot.h"

namespace kanbanflow {

/// A player whose figures a chart shows. With two, their names are the legend.
struct Charted {
    const Playback* playback = nullptr;
    QString name;
};

// Over the last minute of screen time, with the first player's changes marked.

Plot throughputPlot(const std::vector<Charted>& playbacks);
Plot leadTimePlot(const std::vector<Charted>& playbacks);
Plot queuePlot(const std::vector<Charted>& playbacks);
/// In the order of `chartNames`.
inline constexpr std::array timePlots{throughputPlot, leadTimePlot, queuePlot};

Plot cumulativeFlowPlot(const Playback& playback);

/// An axis in seconds of flow time, labelled as the window's clock is.
Axis timeAxis(Nanos from, Nanos to, double timeScale, int ticks);

} // namespace kanbanflow
