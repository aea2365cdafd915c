#pragma once

#include "lesson/lesson.h"
#include "playback/video_options.h"

namespace kanbanflow {

/// A PDF with a slide for each step, a worksheet and its key. Of homework, it gives no answer
/// away. Throws Cancelled.
std::string pdfOf(const Lesson& lesson, bool dark, const RenderWatcher& watcher);

} // namespace kanbanflow
