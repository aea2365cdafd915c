#pragma once

#include "engine/state.h"
#include "engine/types.h"

#include <algorithm>
#include <deque>
#include <vector>

namespace kanbanflow {

// What the picture keeps of the jobs and the hand-overs that it has not finished showing.

/// One job, in the slot of its fork.
struct Visit {
    /// A tray or, with no card, a bare product.
    struct Held {
        LinkId link = none;
        Card card = none;
        bool isInput = false;
        bool isDocked = false;
        bool isFilled = false;
        /// How many the job had taken before it.
        int turn = 0;
        /// It was claimed after the work, for one of several parts.
        bool isLate = false;
    };

    /// Whether all has arrived that the job took before this turn.
    bool hasDockedUpTo(int turn) const {
        return awaitedParts == 0 && std::ranges::none_of(held, [&](const Held& one) {
                   return one.turn < turn && !one.isDocked;
               });
    }
    /// Whether all has arrived that its work needs.
    bool isReady() const {
        return awaitedParts == 0 && std::ranges::all_of(held, [](const Held& one) {
                   return one.isDocked || one.isLate;
               });
    }

    std::int64_t item = 0;
    Kind kind = none;
    std::vector<Held> held;
    int taken = 0;
    /// The products that it shows: several for a batch, or once it has made its parts.
    int products = 1;
    /// The early parts of a join that are still on their way, and the trips still to set out.
    int awaitedParts = 0;
    int toLeave = 0;
    /// The flow time at which it became ready.
    Nanos readyAt = 0;
    bool hasInput = false;

    bool workEnded = false;
    bool jobEnded = false;
};

/// The slot of one fork.
struct Berth {
    /// The first is the one that is shown.
    std::deque<Visit> visits;
    /// The number of that one.
    std::int64_t first = 0;
    /// The trays that have set out, and are still in the way of the next.
    int leaving = 0;
};

/// One end of a trip. With no fork, it is a shelf of the node.
struct Dock {
    bool operator==(const Dock&) const = default;
    bool isShelf() const { return node != none && fork == none; }

    NodeId node = none;
    int fork = none;
    std::int64_t visit = none;
};

/// One passage of one lane.
struct Trip {
    enum class Way : std::uint8_t {
        travels,
        /// A new or unused tray grows at its place in the queue.
        appears,
        /// A part that is early for a join passes the queue, to the shelf.
        toShelf,
        /// It shrinks where it is.
        retires,
        /// A product that is lost steps out of the queue, and walks back along it.
        leaves,
    };

    Way way = Way::travels;
    bool hasLeft = false;
    bool blocksBerth = false;
    bool hasQueued = false;
    bool isMoving = false;
    Card card = none;
    Kind kind = none;
    /// 0 for an empty tray.
    std::int64_t item = 0;
    Dock from;
    /// It sets out only when all has docked that its job took before this turn.
    int turn = 0;
    /// A number that a lost product shares with its empty tray, which must not go back before it.
    std::int64_t loss = 0;
    /// How much of its way out a lost product has gone.
    double gone = 0;
    /// No node until a fork has taken it.
    Dock to;
    /// As LinkPlace counts them: where it is, and where it last stood.
    double place = 0;
    double lastStop = 0;
    double size = 1;
    /// The screen time since which it has had a way to go.
    double since = 0;

    bool waits() const { return hasQueued && place <= 0; }
};

/// A full tray that waits at an ordered node for those before it.
struct Parked {
    Tray tray;
    std::int64_t item = 0;
    Kind kind = none;
    Dock from;
    int turn = 0;
    bool hasLeft = false;
    /// How much of its way from the slot to the shelf it has gone.
    double gone = 0;
};

/// The trips of one lane, in the order of the engine's queue.
struct Lane {
    /// Those before the badge, in it, and behind it.
    std::deque<Trip> ahead;
    std::deque<Trip> folded;
    std::deque<Trip> behind;
    /// How many, from the first on, a fork has taken.
    std::size_t taken = 0;
    /// Those that are in no queue.
    std::vector<Trip> apart;
};

} // namespace kanbanflow
