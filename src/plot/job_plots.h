#pragma once

#include "paint/canvas.h"
#include "playback/playback.h"
#include "plot/plot.h"

namespace kanbanflow {

/// Of the items since the last change, with p50, p95 and p99.
Plot leadTimeHistogram(const Playback& playback);
/// Each node's fork time by state.
Plot statePlot(const Playback& playback);
/// A lane for each fork, over the last few jobs' time.
Plot forkLanePlot(const Playback& playback);
/// The way of one item or tray.
Plot followPlot(const Playback& playback, const Followed& followed);

} // namespace kanbanflow
