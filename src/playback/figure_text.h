#pragma once

#include "lesson/lesson.h"
#include "playback/playback.h"

namespace kanbanflow {

/// The Markdown, with the figures that the player has now.
std::string markdownOf(const LessonText& prose, const Playback& playback);
std::string valueNow(const Figure& figure, const Playback& playback);

/// As in "settling → 1.50 /s", or nothing if the figure has settled.
std::string settlingText(const Figure& figure, const Playback& playback, const Moment& moment);

} // namespace kanbanflow
