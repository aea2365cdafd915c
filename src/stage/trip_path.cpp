#include "stage/trip_path.h"

namespace kanbanflow {

QPointF TripPath::dockOf(Dock dock, LinkId link, bool isInput, const Layout& layout,
                         const Topology& topology) {
    const NodeCard& card = layout.nodes[dock.node];
    const auto& claimed = topology.wiring(dock.node).kanbanOutputs;
    const auto found = std::ranges::find(claimed, link);
    return isInput ? card.inputPlace(dock.fork)
                   : card.outputPlace(dock.fork, found == claimed.end()
                                                     ? 0
                                                     : static_cast<int>(found - claimed.begin()));
}

TripPath::TripPath(const Trip& trip, LinkId link, Side side, const Layout& layout,
                   const Topology& topology)
    : link_(layout.links[link]), side_(side), pitch_(layout.level->trayPitch) {
    const auto endAt = [&](Dock dock, bool atConsumer, bool onShelf) {
        const auto& feeders = atConsumer ? link_.consumers : link_.producers;
        const auto feeder = std::ranges::find(feeders, dock.node, &Feeder::node);
        if (feeder == feeders.end()) {
            return End{};
        }
        const NodeCard& card = layout.nodes[dock.node];
        const QPointF port = feeder->tracks[side].at(0);
        End end{&feeder->tracks[side], Track(port), card.hasSlots && !onShelf};
        if (card.hasSlots) {
            const double inwards = (atConsumer ? aisleWidth : -aisleWidth) * card.facing;
            const QPointF place =
                onShelf
                    ? QPointF(
                          port.x() + inwards,
                          card.shelf(atConsumer ? Shelf::earlyParts : Shelf::turns).center().y())
                    : dockOf(dock, link, atConsumer, layout, topology) -
                          QPointF(0, trip.card == none ? productLift : 0);
            const double aisle = port.x() + (inwards / 2);
            end.inCard.lineTo({aisle, port.y()}).lineTo({aisle, place.y()}).lineTo(place);
        }
        return end;
    };
    const bool down = side == Side::downstream;
    if (trip.way != Trip::Way::appears) {
        from_ = endAt(trip.from, !down, trip.from.isShelf());
    }
    const bool toShelf = trip.way == Trip::Way::toShelf;
    to_ = endAt(toShelf ? Dock{topology.link(link).to.front()} : trip.to, down, toShelf);
}

QPointF TripPath::End::at(double fromLane) const {
    return fromLane <= feeder->length() ? feeder->at(feeder->length() - fromLane)
                                        : inCard.at(fromLane - feeder->length());
}

QPointF TripPath::pointAt(double place) const {
    if (place < link_.placeOfStart() && from_.feeder != nullptr) {
        return from_.at((link_.placeOfStart() - place) * pitch_);
    }
    if (place > link_.placeOfEnd() && to_.feeder != nullptr) {
        return to_.at((place - link_.placeOfEnd()) * pitch_);
    }
    return link_.pointAt(side_, std::clamp(place, link_.placeOfStart(), link_.placeOfEnd()));
}

double TripPath::sizeAt(double place) const {
    return std::clamp(
        2 * std::min(from_.docks ? 1 : place - start(), to_.docks ? 1 : end() - place), 0.0, 1.0);
}

} // namespace kanbanflow
