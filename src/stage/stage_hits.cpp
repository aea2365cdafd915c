#include "stage/captions.h"
#include "stage/stage.h"

namespace kanbanflow {

// What lies under the pointer.

namespace {

Hit hitOnCard(QPointF point, NodeId id, const NodeCard& card, const std::vector<ForkView>& forks,
              const Captions& captions) {
    for (int fork = 0; fork < std::ssize(forks) && card.detail != Detail::far; ++fork) {
        if (forks[fork].state != ForkState::gone && card.slot(fork).contains(point)) {
            return {.node = id, .fork = fork};
        }
    }
    for (const Shelf shelf : card.shelves) {
        if (card.shelf(shelf).contains(point)) {
            return {.node = id, .tip = Captions::tipFor(shelf)};
        }
    }
    if (point.y() >= card.footer().top()) {
        return {.node = id, .tip = captions.tipForShares(id)};
    }
    return {.node = id,
            .tip = point.y() <= card.line(1).bottom() ? captions.tipForSettings(id) : QString()};
}

Hit hitOnLink(QPointF point, LinkId id, const LinkPlace& place, const Captions& captions) {
    if (place.level->detail == Detail::far || place.pill().contains(point)) {
        return {.link = id, .tip = captions.tipForLimit(id)};
    }
    const bool isUpstream = place.hasUpstream &&
                            2 * point.y() > place.lanes.downstream.y1() + place.lanes.upstream.y1();
    const Side side = isUpstream ? Side::upstream : Side::downstream;
    return {.link = id,
            .tip = (place.band(side) | place.label(side)).contains(point)
                       ? Captions::tipForQueue(side)
                       : QString()};
}

} // namespace

Followed Stage::trayAt(QPointF point, const Moment& moment) const {
    const Frame near = frame(moment, QRectF(point, QSizeF(1, 1)));
    // From the last, since a product lies on top of its tray.
    for (const TrayPicture& tray : near.trays | std::views::reverse) {
        if (tray.state != TrayPicture::State::inLegend && tray.box().contains(point)) {
            const bool onCard =
                tray.card != none && (tray.item == 0 || point.y() > tray.centre.y() + 4);
            return onCard ? Followed{0, {tray.link, tray.card}} : Followed{tray.item};
        }
    }
    for (const NodePicture& node : near.nodes) {
        for (const SlotPicture& slot : node.forks) {
            if (layout().nodes[node.id].slot(slot.fork).contains(point)) {
                return {slot.item};
            }
        }
    }
    return {};
}

Hit Stage::hitAt(QPointF point, const Moment& moment) const {
    const Captions captions(moment);
    for (const Label& label : frame(moment, QRectF(point, QSizeF(1, 1))).labels) {
        if (const auto [node, link] = label.adjusts;
            label.adjusts != NodeOrLink{} && label.box.contains(point)) {
            const double reach = stepperWidth + 6;
            const int step = point.x() < label.box.left() + reach    ? -1
                             : point.x() > label.box.right() - reach ? 1
                                                                     : 0;
            // A tip would be in the way of a run of clicks.
            const QString tip =
                node != none ? captions.tipForSettings(node) : captions.tipForLimit(link);
            return {.node = node, .link = link, .tip = step == 0 ? tip : QString(), .step = step};
        }
    }
    for (NodeId id = 0; id < std::ssize(forks_); ++id) {
        if (const NodeCard& card = layout().nodes[id]; card.body().contains(point)) {
            return hitOnCard(point, id, card, forks_[id], captions);
        }
    }
    for (LinkId id = 0; id < graph_.linkCount(); ++id) {
        if (const LinkPlace& place = layout().links[id];
            place.isShown() && place.bounds().contains(point)) {
            return hitOnLink(point, id, place, captions);
        }
    }
    if (std::ranges::any_of(layout().pools,
                            [&](const PoolPlace& pool) { return pool.box().contains(point); })) {
        return {.tip = Captions::tr("A pool: people, cores or connections that nodes share. A unit "
                                    "moves to the node whose job holds it.")};
    }
    return {};
}

} // namespace kanbanflow
