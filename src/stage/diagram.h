#pragma once

#include "stage/stage.h"

namespace kanbanflow {

// The content of a file with the whole flow at this moment and its trays at rest, for a slide.

std::string diagramAsPng(const Playback& playback, const Palette& palette);
std::string diagramAsSvg(const Playback& playback, const Palette& palette);

} // namespace kanbanflow
