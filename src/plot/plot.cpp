#include "plot/plot.h"

#include "base/quantity.h"

#include <cmath>

namespace kanbanflow {
namespace {

double decadeOf(double value) { return std::pow(10, std::floor(std::log10(value))); }

} // namespace

QString shortNumber(double value) {
    if (value < 10'000) {
        return QString::fromStdString(formatNumber(value));
    }
    return QString::fromStdString(formatNumber(value / (value < 1e6 ? 1e3 : 1e6))) +
           (value < 1e6 ? u'k' : u'M');
}

Axis Axis::upTo(double most) {
    constexpr std::array steps{1.0, 1.2, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0, 12.0};
    const double top =
        most > 0 ? decadeOf(most) * *std::ranges::lower_bound(steps, most * 1.05 / decadeOf(most))
                 : 1;
    return {0,
            top,
            {},
            {{0, shortNumber(0)}, {top / 2, shortNumber(top / 2)}, {top, shortNumber(top)}}};
}

Axis Axis::between(double least, double most, const QString& title) {
    Axis axis{least, most > least ? most : least + 1, title};
    const double rough = (axis.to - least) / 8;
    constexpr std::array steps{1.0, 2.0, 5.0, 10.0, 20.0};
    const double step = decadeOf(rough) * *std::ranges::lower_bound(steps, rough / decadeOf(rough));
    const double first = std::ceil((least / step) - 1e-9);
    for (int index = 0; index < 10 && (first + index) * step <= axis.to + (step * 1e-9); ++index) {
        const double at = std::abs(first + index) * step;
        // In full where three digits would not tell the ticks apart.
        axis.ticks.push_back(
            {at, at < 200 * step ? shortNumber(at) : QString::number(at, 'g', 10)});
    }
    return axis;
}

Axis Axis::ofRows(const QStringList& labels) {
    Axis axis = ofLabels(labels);
    std::swap(axis.from, axis.to);
    return axis;
}

Axis Axis::ofLabels(const QStringList& labels, const QString& title) {
    Axis axis{0, static_cast<double>(std::max<qsizetype>(1, labels.size())), title, {}, false};
    for (const QString& label : labels) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size()) + 0.5, label});
    }
    return axis;
}

double Plot::highest() const {
    double most = 0;
    for (const Line& line : lines) {
        for (const QPointF& point : line.points) {
            most = std::max(most, point.y());
        }
    }
    return most;
}

} // namespace kanbanflow
