#pragma once

#include "base/csv.h"
#include "paint/palette.h"

#include <QCoreApplication>
#include <QList>
#include <QRectF>

namespace kanbanflow {

/// A colour by its meaning: a series from 0, or one of these.
using Ink = int;
inline constexpr Ink workingInk = -1;
inline constexpr Ink blockedInk = -2;
inline constexpr Ink starvedInk = -3;

/// The three states differ in lightness, not only in hue.
constexpr double shadeOf(Ink ink) {
    return ink == workingInk || ink >= 0 ? 1 : ink == blockedInk ? 0.55 : 0.25;
}

/// Five styles, from solid on, for the lines of one chart.
constexpr Qt::PenStyle styleOf(std::size_t line) {
    return static_cast<Qt::PenStyle>(Qt::SolidLine + (line % 5));
}

struct Axis {
    struct Tick {
        double at = 0;
        QString label;
    };

    /// From 0 to a round number above `most`, with a tick in the middle.
    static Axis upTo(double most);
    /// With ticks at round numbers.
    static Axis between(double least, double most, const QString& title = {});
    /// A row or column of width 1 for each label.
    static Axis ofLabels(const QStringList& labels, const QString& title = {});
    /// The same, with the first at the top.
    static Axis ofRows(const QStringList& labels);

    double shareOf(double value) const { return (value - from) / (to - from); }

    /// `from` is at the left, or at the bottom.
    double from = 0;
    double to = 1;
    QString title;
    std::vector<Tick> ticks;
    bool hasGrid = true;
};

/// A chart as plain data, from which it is drawn or exported.
struct Plot {
    struct Line {
        QString name;
        Ink ink = 0;
        QList<QPointF> points;
        /// So that lines differ without their colours too.
        Qt::PenStyle style = Qt::SolidLine;
        bool dotted = false;
        /// The outline of its interval.
        QList<QPointF> band;
    };

    struct Block {
        QRectF rect;
        Ink ink = 0;
        /// From 0 for the paper's colour to 1 for the ink's.
        double shade = 1;
        QString text;
        bool outlined = false;
    };

    /// A dashed line across the plot or, with a y, a ring.
    struct Mark {
        double x = 0;
        QString label;
        std::optional<double> y;
    };

    double highest() const;

    QString title;
    QString tip;
    /// Shown in place of the data, if there is none.
    QString excuse;
    Axis x;
    Axis y;
    std::vector<Line> lines;
    std::vector<Block> blocks;
    std::vector<Mark> marks;
    /// For blocks; lines bring their own names.
    std::vector<std::pair<QString, Ink>> legend;
    /// Its numbers, for CSV.
    Table table;

    Q_DECLARE_TR_FUNCTIONS(Plot)
};

/// As in "12k", to keep an axis narrow.
QString shortNumber(double value);

} // namespace kanbanflow
