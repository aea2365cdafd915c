#pragma once

#include <QColor>

#include <array>

namespace kanbanflow {

/// The colours of a theme, for the stage and the window alike. States also differ by shape.
struct Palette {
    QColor background;
    QColor surface;
    /// For what only sets things apart.
    QColor outline;
    /// For the shapes that must be seen: controls, cards and lanes.
    QColor edge;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor accentTint;
    QColor onAccent;
    QColor working;
    QColor workingTint;
    QColor blocked;
    QColor blockedTint;
    QColor starved;
    QColor danger;
    QColor dangerTint;
    QColor highlight;
    QColor highlightTint;
    QColor downstreamLane;
    QColor upstreamLane;
    QColor loopLane;
    QColor card;
    QColor cardText;
    /// For kinds of item, and for the lines of a chart.
    std::array<QColor, 6> series;

    static const Palette& light();
    static const Palette& dark();

    QColor seriesColor(int index) const {
        return series.at(static_cast<std::size_t>(std::max(index, 0)) % series.size());
    }
};

/// A lane is only a tint; its arrows and the line along a feeder are what must be seen.
QColor arrowColorOn(const QColor& lane, const Palette& palette);

/// Pale, so that a product's number reads the same above and below the level of its filling.
QColor halfFilled(const QColor& kind, const Palette& palette);

/// The colour that lies this share of the way from one to the other.
QColor blend(const QColor& from, const QColor& to, double share);

} // namespace kanbanflow
