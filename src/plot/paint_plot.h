#pragma once

#include "plot/plot.h"

#include <QPainter>

namespace kanbanflow {

/// From a plot's numbers to a picture of this size.
QTransform plotTransform(const Plot& plot, QSizeF size);

/// The title keeps clear of `corner`, at its right.
void paintPlot(QPainter& painter, QSizeF size, const Palette& palette, const Plot& plot,
               double corner = 0);

/// The content of a PNG file with the plots side by side, large enough for a slide.
std::string toPng(const std::vector<Plot>& plots, const Palette& palette);

} // namespace kanbanflow
