#pragma once

#include "paint/canvas.h"

#include <span>

namespace kanbanflow {

/// One thing that the picture can show, and what it means.
struct LegendEntry {
    /// In English, to be passed to `say`.
    const char* meaning = "";
    /// Within `legendSampleSize`, about the origin.
    void (*paint)(const Canvas& canvas) = nullptr;
};

inline constexpr QSizeF legendSampleSize(72, 54);

std::span<const LegendEntry> legend();

} // namespace kanbanflow
