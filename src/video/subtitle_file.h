#pragma once

#include <string>

namespace kanbanflow {

/// Writes a video's captions beside it. The user did not name that file, so it replaces only one
/// that this program wrote and nobody has changed. Returns what is to be said of it, if anything.
std::string writeSubtitles(const std::string& srt, const std::string& video);

} // namespace kanbanflow
