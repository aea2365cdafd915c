#pragma once

#include <QPolygonF>

#include <vector>

namespace kanbanflow {

/// A line of straight pieces along which a tray glides.
class Track {
public:
    Track() = default;
    explicit Track(QPointF start) { lineTo(start); }

    Track& lineTo(QPointF point);
    /// An S-bend that leaves and arrives level.
    Track& bendTo(QPointF point);
    /// Runs level to `x`, along it to the height of `point`, and level again, with round corners.
    Track& detourTo(double x, QPointF point);
    Track reversed() const;

    const QPolygonF& points() const { return points_; }
    double length() const { return distances_.back(); }
    /// Stops at the ends.
    QPointF at(double distance) const;

private:
    void cornerTo(QPointF corner, QPointF end);

    QPolygonF points_;
    std::vector<double> distances_;
};

inline QPointF between(QPointF from, QPointF to, double share) {
    return from + ((to - from) * share);
}

/// Runs from 0 to 1 as `share` does, but starts and stops gently.
constexpr double eased(double share) { return share * share * (3 - (2 * share)); }

} // namespace kanbanflow
