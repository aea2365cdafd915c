#include "stage/layout.h"

namespace kanbanflow {
namespace {

constexpr double labelHeight = 22;

/// In rows under the flow.
void placePools(Layout& layout, const LayoutNeeds& needs) {
    constexpr double height = 32;
    constexpr double gap = 14;
    const QRectF flow = layout.bounds;
    QPointF next(flow.left(), flow.bottom() + 8);
    for (const auto& [label, units] : needs.pools) {
        if (next.x() > flow.left() && next.x() + label + units + gap > flow.right()) {
            next = {flow.left(), next.y() + height + 6};
        }
        const QRectF name(next.x() + 10, next.y(), label, height);
        const QRectF box =
            layout.pools.emplace_back(name, QRectF(name.topRight(), QSizeF(units, height))).box();
        layout.bounds |= box;
        next.setX(box.right() + gap);
    }
}

} // namespace

void LinkPlace::setLanes(double fromX, double toX, double y, double offset) {
    hasUpstream = offset > 0;
    lanes = {{fromX, y - offset, toX, y - offset}, {toX, y + offset, fromX, y + offset}};
}

QRectF LinkPlace::band(Side side) const {
    return QRectF(lanes[side].p1(), lanes[side].p2())
        .normalized()
        .adjusted(0, -level->laneWidth / 2, 0, level->laneWidth / 2);
}

QRectF LinkPlace::bounds() const {
    const QRectF both = band(Side::downstream) | band(Side::upstream);
    if (level->detail != Detail::close) {
        return level->detail == Detail::far ? both | exit() : both | pill();
    }
    return label(Side::downstream) | (hasUpstream ? label(Side::upstream) : pill());
}

QRectF LinkPlace::pill() const {
    const QRectF lane = band(Side::downstream);
    if (level->detail != Detail::close) {
        return {lane.left(), exit().top() - 28, lane.width(), 24};
    }
    const double middle =
        hasUpstream ? (lanes.downstream.y1() + lanes.upstream.y1()) / 2 : lane.bottom() + 20;
    return {lane.left(), middle - 16, lane.width(), 32};
}

QRectF LinkPlace::label(Side side) const {
    const QRectF lane = band(side);
    return {lane.left(), side == Side::downstream ? exit().top() - labelHeight : lane.bottom(),
            lane.width(), labelHeight};
}

QRectF LinkPlace::exit() const {
    const QRectF lane = band(Side::downstream);
    const double height = hasExit ? 4 + (28 * std::max(0.15, level->trayScale)) : 0;
    return {lane.left(), lane.top() - height, lane.width(), height};
}

int LinkPlace::badgePlace() const {
    // A badge is wider than a small tray.
    const double room = lanes.downstream.length() - (level->detail == Detail::close ? 7 : 25);
    return std::min(-1, 1 - static_cast<int>(room / level->trayPitch));
}

Layout layOut(const Topology& topology, const Positions& positions, const LayoutNeeds& needs,
              const Level& level, std::optional<double> viewAspect) {
    const Graph& graph = topology.graph();
    Layout layout{&level};
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        layout.nodes.emplace_back(topology, id, needs.nodes[id], level);
    }
    for (const auto& [labels, hasExit] : std::views::zip(needs.links, needs.exits)) {
        layout.links.push_back(
            {&level,
             std::max(level.shortestLane, labels.at(static_cast<std::size_t>(level.detail))),
             hasExit});
    }
    const bool placedByHand = isPlacedByHand(positions);
    if (const auto order = chainOrder(topology); !order.empty() && viewAspect && !placedByHand) {
        layOutChain(layout, topology, order, *viewAspect);
    } else {
        layOutGraph(layout, topology, positions);
        if (viewAspect && !placedByHand) {
            foldIntoRows(layout, *viewAspect);
        }
    }

    for (const NodeCard& node : layout.nodes) {
        layout.bounds |=
            node.rect.adjusted(0, level.detail == Detail::far ? 0 : -13, 0,
                               level.detail == Detail::compact ? 12 : 0); // Tags sit on its edges.
    }
    for (LinkPlace& link : layout.links | std::views::filter(&LinkPlace::isShown)) {
        link.reach = link.bounds();
        for (const auto* feeders : {&link.producers, &link.consumers}) {
            for (const Feeder& feeder : *feeders) {
                for (const Side side : bothSides) {
                    link.reach |= feeder.tracks[side].points().boundingRect() +
                                  (QMarginsF(1, 1, 1, 1) * level.laneWidth / 2);
                }
            }
        }
        layout.bounds |= link.reach;
    }
    placePools(layout, needs);
    if (needs.legend > 0 && level.detail != Detail::far) {
        layout.legend = {layout.bounds.left(), layout.bounds.bottom() + 6,
                         std::min(needs.legend, 2 * layout.bounds.width()), labelHeight};
        layout.bounds |= layout.legend;
    }
    return layout;
}

} // namespace kanbanflow
