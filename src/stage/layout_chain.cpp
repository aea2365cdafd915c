#include "stage/layout.h"

namespace kanbanflow {
namespace {

/// Two nodes keep room for a second fork, so that the commonest change does not rescale the stage.
constexpr double shortestCardOfPair = 240;

struct Shape {
    int perRow = 1;
    double laneLength = 0;
};

class ChainLayout {
public:
    ChainLayout(Layout& layout, const Topology& topology, const std::vector<NodeId>& order)
        : layout_(layout), level_(*layout.level), topology_(topology), order_(order) {
        for (const NodeCard& node : layout.nodes) {
            heights_.push_back(std::max(
                node.rect.height(), order.size() == 2 && node.hasSlots ? shortestCardOfPair : 0));
        }
        for (const LinkPlace& link : layout.links) {
            exitHeight_ = std::max(exitHeight_, link.exit().height());
        }
    }

    /// Places the cards and lanes, and returns the room that they take.
    QSizeF place(Shape shape) {
        const int count = static_cast<int>(order_.size());
        QRectF bounds;
        double x = 0;
        double top = 0;
        int facing = 1;
        for (int first = 0; first < count; first += shape.perRow, facing = -facing) {
            const int end = std::min(count, first + shape.perRow);
            double height = 0;
            for (int at = first; at < end; ++at) {
                height = std::max(height, heights_[order_[at]]);
            }
            const double offset =
                std::clamp((height / 2) - 56, level_.nearestLanes, level_.farthestLanes);
            const double rowHeight =
                std::max(height, (2 * offset) + level_.laneWidth +
                                     (level_.detail == Detail::far ? 0 : 44) + (2 * exitHeight_));
            const double y = top + (rowHeight / 2);
            for (int at = first; at < end; ++at) {
                NodeCard& card = layout_.nodes[order_[at]];
                const double width = card.rect.width();
                // Cards in a row match in height, unless one is far taller than a lane needs.
                const double cardHeight = std::max(
                    heights_[order_[at]], std::min(height, 2 * (level_.farthestLanes + 56)));
                card.facing = facing;
                card.rect = {facing > 0 ? x : x - width, y - (cardHeight / 2), width, cardHeight};
                x += facing * width;
                if (at + 1 < count) {
                    const LinkId id = linkAfter(at);
                    const bool kanban = topology_.link(id).policy == Policy::kanban;
                    layout_.links[id].setLanes(x, x + (facing * shape.laneLength), y,
                                               kanban ? offset : 0);
                    x += facing * shape.laneLength;
                }
                bounds |= card.rect;
            }
            bounds |=
                QRectF(x, top, end < count ? facing * (outerTurn() + (level_.laneWidth / 2)) : 0,
                       rowHeight)
                    .normalized();
            top += rowHeight + std::max(16.0, level_.boxGap + 4);
        }
        return bounds.size();
    }

    void connect() {
        for (int at = 0; at + 1 < std::ssize(order_); ++at) {
            LinkPlace& link = layout_.links[linkAfter(at)];
            const BySide<QPointF> ends{link.lanes.downstream.p2(), link.lanes.upstream.p1()};
            link.producers = {
                {order_[at], {Track(link.lanes.downstream.p1()), Track(link.lanes.upstream.p2())}}};
            link.consumers = {{order_[at + 1], {Track(ends.downstream), Track(ends.upstream)}}};

            const int facing = layout_.nodes[order_[at]].facing;
            const NodeCard& consumer = layout_.nodes[order_[at + 1]];
            if (consumer.facing != facing) {
                const double x = ends.downstream.x();
                const double y = consumer.rect.center().y();
                const double offset = link.hasUpstream ? level_.nearestLanes : 0;
                link.consumers.front().tracks = {
                    Track({x, y + offset}).detourTo(x + (facing * outerTurn()), ends.downstream),
                    Track({x, y - offset}).detourTo(x + (facing * innerTurn()), ends.upstream)};
            }
        }
    }

private:
    double innerTurn() const { return 0.7 * level_.trayPitch; }
    double outerTurn() const {
        return innerTurn() + (level_.feederOffset > 0 ? level_.trayPitch : 0);
    }
    LinkId linkAfter(int at) const { return topology_.wiring(order_[at + 1]).inputs.front(); }

    Layout& layout_;
    const Level& level_;
    const Topology& topology_;
    const std::vector<NodeId>& order_;
    std::vector<double> heights_;
    double exitHeight_ = 0;
};

} // namespace

void layOutChain(Layout& layout, const Topology& topology, const std::vector<NodeId>& order,
                 double viewAspect) {
    ChainLayout chain(layout, topology, order);
    const int count = static_cast<int>(order.size());
    const Level& level = *layout.level;
    double shortestLane = level.shortestLane;
    for (const LinkPlace& link : layout.links) {
        shortestLane = std::max(shortestLane, link.shortestLane);
    }
    Shape best{count, shortestLane};
    double bestZoom = 0;
    for (int perRow = count; perRow >= std::min(count, 2); --perRow) {
        const QSizeF size = chain.place({perRow, shortestLane});
        // A fold costs the eye something, so it must gain clearly.
        if (const double zoom = std::min(viewAspect / size.width(), 1 / size.height());
            zoom > 1.2 * bestZoom) {
            bestZoom = zoom;
            best.perRow = perRow;
        }
    }
    // Lanes take the width that is left, a whole tray at a time.
    const QSizeF size = chain.place(best);
    const double spare =
        ((size.height() * viewAspect) - size.width()) / std::clamp(count - 1, 1, best.perRow);
    best.laneLength += level.trayPitch *
                       std::floor(std::max(0.0, std::min(spare, level.longestLane - shortestLane)) /
                                  level.trayPitch);
    chain.place(best);
    chain.connect();
}

} // namespace kanbanflow
