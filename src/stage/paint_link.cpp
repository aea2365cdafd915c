#include "stage/paint_frame.h"

namespace kanbanflow {

namespace {

QColor laneColor(const Palette& palette, const LinkPicture& link, Side side) {
    using enum LinkPicture::Look;
    if (link.look == deadlocked) {
        return blend(palette.dangerTint, palette.danger, side == Side::downstream ? 0.2 : 0.06);
    }
    if (side == Side::upstream) {
        return palette.upstreamLane;
    }
    if (link.look != plain) {
        return link.look == loop ? palette.loopLane
                                 : blend(palette.dangerTint, palette.danger, 0.08);
    }
    return blend(palette.downstreamLane, blend(palette.blockedTint, palette.blocked, 0.3),
                 link.overflow);
}

/// Arrows show the way, where no tray stands.
void paintArrows(const Canvas& canvas, const LinkPlace& place, Side side, const QColor& lane,
                 int taken) {
    const double size = std::sqrt(place.level->trayScale);
    const double forward = (place.lanes[side].dx() > 0 ? 4 : -4) * size;
    const QPolygonF arrow({{-forward, -7 * size}, {forward, 0}, {-forward, 7 * size}});
    for (int at = place.badgePlace(); at <= -taken; at += 2) {
        canvas.stroke(arrow.translated(place.pointAt(side, at)),
                      arrowColorOn(lane, canvas.palette()), 2.2 * size);
    }
}

/// Streaks that run along the lane, at the same speed for any rate.
void paintStream(const Canvas& canvas, const LinkPlace& place, Side side, double seconds) {
    constexpr double streak = 0.6;
    constexpr double placesPerSecond = 5;
    const QColor color =
        side == Side::downstream ? canvas.palette().seriesColor(none) : canvas.palette().starved;
    const double thickness = place.level->laneWidth / 12;
    for (const int row : {-1, 0, 1}) {
        const double first =
            place.placeOfStart() + std::fmod((seconds * placesPerSecond) + (0.37 * (row + 1)), 1);
        for (int at = 0; first + at - streak < place.placeOfEnd(); ++at) {
            const QRectF line(
                place.pointAt(side, std::max(place.placeOfStart(), first + at - streak)),
                place.pointAt(side, std::min(place.placeOfEnd(), first + at)));
            canvas.painter().fillRect(line.normalized()
                                          .adjusted(0, -thickness / 2, 0, thickness / 2)
                                          .translated(0, 2.6 * row * thickness),
                                      color);
        }
    }
}

/// From afar a queue is a bar that grows from its consumer.
void paintQueueBar(const Canvas& canvas, const LinkPicture& link, const LinkPlace& place) {
    const Palette& palette = canvas.palette();
    const QLineF& lane = place.lanes.downstream;
    const QRectF band = place.band(Side::downstream);
    canvas.painter().fillRect(band, laneColor(palette, link, Side::downstream));
    canvas.painter().fillRect(QRectF(QPointF(lane.pointAt(1 - link.fullness).x(), band.top()),
                                     QPointF(lane.x2(), band.bottom()))
                                  .normalized(),
                              palette.seriesColor(none));
    if (link.limits) {
        canvas.roundBox(band, 2, Qt::NoBrush, QPen(palette.blocked, 2.5));
    }
}

} // namespace

void paintFeeders(const Canvas& canvas, const LinkPicture& link, const Layout& layout) {
    const LinkPlace& place = layout.links[link.id];
    const Level& level = *layout.level;
    for (const Side side : {Side::upstream, Side::downstream}) {
        if (side == Side::upstream && !place.hasUpstream) {
            continue;
        }
        const QColor color = laneColor(canvas.palette(), link, side);
        for (const auto* feeders : {&place.producers, &place.consumers}) {
            for (const Feeder& feeder : *feeders) {
                // It reaches across the aisle, and slips under the card.
                const NodeCard& card = layout.nodes[feeder.node];
                QPolygonF points = feeder.tracks[side].points();
                points.prepend({std::clamp(points.front().x(), card.body().left() + 12,
                                           card.body().right() - 12),
                                points.front().y()});
                const QRectF box = points.boundingRect();
                if (box.height() < 1 && feeders->size() == 1) {
                    canvas.painter().fillRect(
                        box.adjusted(-1, -level.laneWidth / 2, 1, level.laneWidth / 2), color);
                } else if (level.detail == Detail::compact) {
                    canvas.stroke(points, color, level.feederWidth);
                } else {
                    canvas.stroke(points,
                                  blend(color, canvas.palette().text,
                                        level.detail == Detail::far ? 0.2 : 0.1),
                                  level.feederWidth);
                }
            }
        }
    }
}

void paintLanes(const Canvas& canvas, const LinkPicture& link, const LinkPlace& place,
                double time) {
    if (place.hasExit) {
        const Palette& palette = canvas.palette();
        const bool isFar = place.level->detail == Detail::far;
        canvas.roundBox(place.exit().adjusted(2, 1, -2, -1), 6,
                        blend(palette.dangerTint, palette.danger, isFar ? 0.4 : 0.04));
    }
    if (place.level->detail == Detail::far) {
        paintQueueBar(canvas, link, place);
        return;
    }
    for (const Side side : bothSides) {
        if (side == Side::upstream && !place.hasUpstream) {
            continue;
        }
        const QColor color = laneColor(canvas.palette(), link, side);
        canvas.roundBox(place.band(side).adjusted(-7, 0, 7, 0), 7, color);
        if (link.isFlowing) {
            paintStream(canvas, place, side, time);
        } else {
            paintArrows(canvas, place, side, color,
                        std::max({link.places, side == Side::downstream ? link.batchPlaces : 0,
                                  link.waiting[side]}));
        }
    }
    if (link.batchPlaces > 0 && !link.isFlowing) {
        QRectF box(place.pointAt(Side::downstream, 0.5),
                   place.pointAt(Side::downstream, 0.5 - link.batchPlaces));
        const double half = (place.level->laneWidth / 2) - 1;
        canvas.roundBox(box.normalized().adjusted(0, -half, 0, half), 7, Qt::NoBrush,
                        QPen(canvas.palette().accent, 1.5, Qt::DashLine));
    }
    for (int at = 0; at < link.places && !link.isFlowing; ++at) {
        QRectF box({}, QSizeF(49, 38) * place.level->trayScale);
        box.moveCenter(place.pointAt(Side::downstream, -at));
        canvas.roundBox(box, box.height() / 6, Qt::NoBrush, QPen(canvas.palette().starved, 1.3));
    }
}

void paintWait(const Canvas& canvas, const Wait& wait, const LinkPlace& place) {
    const QColor color = canvas.palette().danger;
    const double size = place.level->detail == Detail::close ? 1 : 0.6;
    const auto trackOf = [](const std::vector<Feeder>& feeders, NodeId node) {
        return std::ranges::find(feeders, node, &Feeder::node)->tracks.downstream;
    };
    const Track in = trackOf(place.consumers, wait.on);
    canvas.stroke(trackOf(place.producers, wait.node).points(), color, 5 * size);
    canvas.stroke(in.points(), color, 5 * size);
    canvas.roundBox(place.band(Side::downstream), 7, Qt::NoBrush, QPen(color, 3 * size));
    const double back = (in.at(2).x() < in.at(0).x() ? -1 : 1) * size;
    canvas.stroke(QPolygonF({{15 * back, -11 * size}, {2 * back, 0}, {15 * back, 11 * size}})
                      .translated(in.at(0)),
                  color, 5 * size);
}

} // namespace kanbanflow
