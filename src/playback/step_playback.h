#pragma once

#include "lesson/lesson.h"
#include "playback/playback.h"

namespace kanbanflow {

/// The flow as a lesson's step begins, the same every time.
std::unique_ptr<Playback> playbackFor(const Step& step);

} // namespace kanbanflow
