#pragma once

#include "lesson/lesson.h"
#include "playback/video_options.h"

#include <QString>

namespace kanbanflow {

/// The lesson as one HTML file that needs nothing else. Throws as `render` does.
std::string webPageOf(const Lesson& lesson, bool dark, const RenderWatcher& watcher);

/// A file of resources/handout.
QString pagePart(const QString& name);

} // namespace kanbanflow
