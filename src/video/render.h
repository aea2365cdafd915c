#pragma once

#include "playback/video_options.h"
#include "video/film.h"

namespace kanbanflow {

/// Writes the film as a video or a still, and beside an MP4 or WebM its captions as SRT. It needs a
/// QGuiApplication but no display, and any thread may call it. Throws Cancelled, InputError or
/// std::runtime_error, and has then changed no file, unless only the captions could not be written.
void render(Film film, VideoOptions options, const RenderWatcher& watcher);

} // namespace kanbanflow
