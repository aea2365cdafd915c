#include "stage/frame_builder.h"
#include "stage/trip_path.h"

namespace kanbanflow {

// The part of a frame that shows links.

void FrameBuilder::addLink(LinkId id) {
    using enum LinkPicture::Look;
    const LinkSpec& spec = moment_.scenario.graph.links[id];
    const int limit = moment_.rules().link(id).limit;
    LinkPicture link{.id = id,
                     .isFlowing = motion_.isFlowing(id),
                     .limits = moment_.isHeldBackBy(Bound::Type::trays, id)};
    link.look = spec.onError ? error : spec.loop ? loop : plain;
    link.look =
        std::ranges::contains(moment_.ending.circle, id, &Wait::link) ? deadlocked : link.look;
    for (const Side side : bothSides) {
        addLane(link, side);
    }
    const double waiting = link.waiting.downstream;
    if (spec.policy == Policy::unbounded) {
        link.overflow = std::clamp(std::log10((waiting / 10) + 1e-9), 0.0, 1.0);
        link.fullness = std::min(1.0, std::log10(waiting + 1) / 2);
    } else {
        link.fullness = std::min(1.0, waiting / std::max(1, limit));
    }
    if (spec.policy == Policy::bounded) {
        // A queue that is longer than its lane stays open at the tail.
        const int room = 1 - layout_.links[id].badgePlace();
        link.places = limit > room ? room - 1 : limit;
    }
    if (const int batch = moment_.rules().node(spec.to.front()).batch; batch > 1) {
        link.batchPlaces = std::min(batch, -layout_.links[id].badgePlace());
    }
    if (level_.detail != Detail::far) {
        addLinkWords(link);
    }
    frame_.links.push_back(link);
}

void FrameBuilder::addLane(LinkPicture& link, Side side) {
    const Lane& lane = motion_.lane(link.id, side);
    const LinkPlace& place = layout_.links[link.id];
    int& folded = link.folded[side] = static_cast<int>(lane.folded.size());
    link.waiting[side] = folded + static_cast<int>(std::ranges::count_if(lane.ahead, &Trip::waits));
    const int backwards = place.lanes[side].dx() > 0 ? -1 : 1;
    if (link.isFlowing || level_.detail == Detail::far) {
        folded = link.waiting[side];
        if (folded > 0 && level_.detail != Detail::far) {
            addBadge(place.pointAt(side, 0), Captions::shortCount(folded), backwards);
        }
        return;
    }
    for (const Trip& trip : lane.ahead) {
        addTrip(trip, link.id, side);
    }
    for (const Trip& trip : lane.behind | std::views::take_while(&Trip::hasLeft)) {
        addTrip(trip, link.id, side);
    }
    for (const Trip& trip : lane.apart | std::views::filter(&Trip::hasLeft)) {
        trip.gone > 0 ? addLost(trip, link.id) : addTrip(trip, link.id, side);
    }
    if (folded == 1) {
        Trip only = lane.folded.front();
        only.place = place.badgePlace();
        only.hasQueued = true;
        only.isMoving = false;
        addTrip(only, link.id, side);
        folded = 0;
    } else if (folded > 1) {
        addBadge(place.pointAt(side, place.badgePlace()), u'+' + Captions::shortCount(folded),
                 backwards);
    }
}

void FrameBuilder::addTrip(const Trip& trip, LinkId id, Side side) {
    TrayPicture tray{.centre = layout_.links[id].pointAt(side, trip.place),
                     .state = TrayPicture::State::waiting,
                     .link = id,
                     .side = side,
                     .card = trip.card,
                     .item = trip.item,
                     .kind = trip.kind,
                     .retires = trip.way == Trip::Way::retires};
    if (trip.isMoving) {
        const TripPath path(trip, id, side, layout_, moment_.rules().topology());
        tray.centre = path.pointAt(trip.place);
        tray.scale = std::min(trip.size, tray.retires ? 1 : path.sizeAt(trip.place));
        tray.state = TrayPicture::State::moving;
    }
    addTray(tray);
}

/// It steps out of the queue, walks back a few places, and shrinks away.
void FrameBuilder::addLost(const Trip& trip, LinkId id) {
    const LinkPlace& place = layout_.links[id];
    const double along = std::min(trip.place, 0.0);
    const double walked =
        std::min(2.5, along - place.placeOfStart() - 0.3) * std::max(0.0, trip.gone - 0.15);
    const QPointF onLane = place.pointAt(Side::downstream, along - walked);
    const double stepped = place.hasExit ? eased(std::min(1.0, trip.gone / 0.2)) : 0;
    addTray({.centre = {onLane.x(), std::lerp(onLane.y(), place.exit().center().y(), stepped)},
             .scale = std::min(1.0, 4 * (1 - trip.gone)),
             .link = id,
             .item = trip.item,
             .kind = trip.kind,
             .isLost = true});
}

void FrameBuilder::addLinkWords(const LinkPicture& link) {
    const LinkPlace& place = layout_.links[link.id];
    const Policy policy = moment_.scenario.graph.links[link.id].policy;
    const bool stands =
        link.limits || (policy == Policy::kanban && moment_.rules().link(link.id).limit == 0);
    const bool steps = policy != Policy::unbounded && hasSteppers({none, link.id});
    addText(place.pill(), Qt::AlignHCenter,
            {.text = isClose() ? captions_.limitOf(link.id) : captions_.summaryOfLink(link.id),
             .style = isClose() && place.hasUpstream ? TextStyle::strong : TextStyle::word,
             .ink = stands ? &Palette::blocked : &Palette::text,
             .fill = &Palette::surface,
             .edge = stands ? &Palette::blocked : &Palette::edge,
             .adjusts = {none, steps ? link.id : none}},
            steps ? stepperWidth + (isClose() ? 6 : 0) : 12);
    for (const Side side : bothSides) {
        if (isClose() && (side == Side::downstream || place.hasUpstream)) {
            const int toRetire =
                side == Side::upstream ? moment_.rules().link(link.id).toRetire() : 0;
            addText(place.label(side), Qt::AlignHCenter,
                    {.text = toRetire > 0 ? Captions::tr("%1 still to retire").arg(toRetire)
                                          : captions_.queueOf(link.id, side, link.waiting[side],
                                                              place.lanes[side].dx() > 0),
                     .ink = toRetire > 0 ? &Palette::blocked : &Palette::mutedText});
        }
    }
}

} // namespace kanbanflow
