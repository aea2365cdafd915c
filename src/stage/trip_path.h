#pragma once

#include "stage/layout.h"
#include "stage/trip.h"

namespace kanbanflow {

/// The way of one trip: out of a slot, by a feeder, along the lane, by a feeder, into a slot.
class TripPath {
public:
    TripPath(const Trip& trip, LinkId link, Side side, const Layout& layout,
             const Topology& topology);

    /// Where a tray of this link docks in a fork's slot.
    static QPointF dockOf(Dock dock, LinkId link, bool isInput, const Layout& layout,
                          const Topology& topology);

    // These are places, as LinkPlace counts them.

    double start() const { return link_.placeOfStart() - (from_.length() / pitch_); }
    /// From here on it is out of the way of its slot's next tray.
    double clearOfSlot() const { return std::min(start() + 1.5, link_.placeOfStart()); }
    double end() const { return link_.placeOfEnd() + (to_.length() / pitch_); }
    QPointF pointAt(double place) const;
    /// Below 1 where it shrinks into a card that has no slot for it, or grows out of one.
    double sizeAt(double place) const;

private:
    struct End {
        double length() const { return feeder == nullptr ? 0 : feeder->length() + inCard.length(); }
        QPointF at(double fromLane) const;

        const Track* feeder = nullptr;
        /// From the end of the feeder, by the aisle, to the slot.
        Track inCard;
        bool docks = false;
    };

    const LinkPlace& link_;
    Side side_;
    double pitch_;
    End from_;
    End to_;
};

} // namespace kanbanflow
