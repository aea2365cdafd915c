#pragma once

#include "lesson/lesson.h"
#include "playback/video_options.h"

namespace kanbanflow {

/// Writes the lesson as a handout if `options.file` ends in .pdf or .html, and otherwise as a video
/// or a still. Any thread may call it. Throws as `render` does.
void exportLesson(const Lesson& lesson, VideoOptions options, const RenderWatcher& watcher);

} // namespace kanbanflow
