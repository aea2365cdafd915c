#pragma once

#include "engine/types.h"

namespace kanbanflow {

enum class EventType : std::uint8_t {
    itemStarted,
    itemCompleted,
    itemFailed,
    /// The source's body turned out to have nothing left, so the item never was.
    itemWithdrawn,
    /// It has ended in a pairing, and another item goes on for both.
    itemMerged,
    jobStarted,
    workEnded,
    jobEnded,
    trayAdded,
    trayRetired,
    /// A producer took an empty tray from upstream.
    trayClaimed,
    /// A producer gave a tray back without filling it.
    trayUnused,
    /// A full tray joined the downstream queue.
    trayFilled,
    /// A consumer took a product. In a direct hand-over there is no card.
    trayTaken,
    /// A consumer sent a tray back upstream.
    trayEmptied,
    /// A producer found no room, and joined the line.
    partOffered,
    partSetAside,
    /// A full tray waits at its producer until those before it have been handed over.
    trayParked,
    /// A product left the queue without a consumer or, with no card, was refused a place.
    productLost,
};

/// Something that the rules did. Fields that do not apply are none.
struct Event {
    EventType type = EventType::itemStarted;
    NodeId node = none;
    std::int32_t fork = none;
    LinkId link = none;
    Card card = none;
    /// A small number that is the item's own while it is in flight, to index tables by.
    std::int32_t itemSlot = none;
    std::int64_t item = 0;
    Kind kind = none;
};

} // namespace kanbanflow
