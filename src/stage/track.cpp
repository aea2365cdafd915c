#include "stage/track.h"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace kanbanflow {
namespace {

constexpr int piecesInCurve = 14;
constexpr double cornerRadius = 36;

} // namespace

Track& Track::lineTo(QPointF point) {
    if (points_.empty()) {
        distances_.push_back(0);
    } else if (point == points_.back()) {
        return *this;
    } else {
        distances_.push_back(length() + QLineF(points_.back(), point).length());
    }
    points_.push_back(point);
    return *this;
}

Track& Track::bendTo(QPointF point) {
    const QPointF from = points_.back();
    for (int piece = 1; piece < piecesInCurve && std::abs(point.y() - from.y()) > 0.5; ++piece) {
        const double share = static_cast<double>(piece) / piecesInCurve;
        const double across = (1.5 * share * (1 - share)) + (share * share * share);
        lineTo(
            {std::lerp(from.x(), point.x(), across), std::lerp(from.y(), point.y(), eased(share))});
    }
    return lineTo(point);
}

Track& Track::detourTo(double x, QPointF point) {
    const QPointF from = points_.back();
    const double radius = std::min({cornerRadius, std::abs(point.y() - from.y()) / 2,
                                    std::abs(x - from.x()), std::abs(x - point.x())});
    const double down = std::copysign(radius, point.y() - from.y());
    lineTo({x - std::copysign(radius, x - from.x()), from.y()});
    cornerTo({x, from.y()}, {x, from.y() + down});
    lineTo({x, point.y() - down});
    cornerTo({x, point.y()}, {x + std::copysign(radius, point.x() - x), point.y()});
    return lineTo(point);
}

void Track::cornerTo(QPointF corner, QPointF end) {
    const QPointF from = points_.back();
    for (int piece = 2; piece <= piecesInCurve; piece += 2) {
        const double share = static_cast<double>(piece) / piecesInCurve;
        lineTo(between(between(from, corner, share), between(corner, end, share), share));
    }
}

Track Track::reversed() const {
    Track back;
    std::for_each(points_.rbegin(), points_.rend(), [&](QPointF point) { back.lineTo(point); });
    return back;
}

QPointF Track::at(double distance) const {
    if (distance <= 0 || distance >= length()) {
        return distance <= 0 ? points_.front() : points_.back();
    }
    const auto next = std::ranges::upper_bound(distances_, distance) - distances_.begin();
    const double share =
        (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
    return between(points_[next - 1], points_[next], share);
}

} // namespace kanbanflow
