#pragma once

#include "analysis/analysis.h"
#include "analysis/sweep.h"
#include "lesson/loaded_file.h"
#include "playback/video_options.h"

namespace kanbanflow {

// Each makes an application of its own, for a command that has none.

/// The content of a PNG file with the sweep's plots.
std::string plotWithoutDisplay(const Sweep& sweep);

std::string reportWithoutDisplay(const Scenario& scenario, const Analysis& analysis);

void recordWithoutDisplay(const LoadedFile& loaded, const VideoOptions& options,
                          const RenderWatcher& watcher);

} // namespace kanbanflow
