#pragma once

#include "analysis/analysis.h"
#include "playback/playback.h"

namespace kanbanflow {

/// One web page that needs no other file: the picture, the verdict and why, the fixes, the charts
/// and the assumptions. The picture and the charts are of `watched`, or else of a run that has
/// settled.
std::string reportPageOf(const Scenario& scenario, const Analysis& analysis,
                         std::unique_ptr<Playback> watched = nullptr);

} // namespace kanbanflow
