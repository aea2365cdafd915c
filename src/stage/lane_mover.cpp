#include "stage/tray_motion.h"
#include "stage/trip_path.h"

namespace kanbanflow {

/// Moves the trips of one lane for one tick, each no further than the one ahead allows.
class TrayMotion::LaneMover {
public:
    LaneMover(TrayMotion& motion, LinkId link, Side side, const Tick& tick, const Layout& layout,
              const Topology& topology)
        : motion_(motion), lane_(motion.links_[link].lanes[side]), link_(link), side_(side),
          tick_(tick), layout_(layout), topology_(topology),
          badge_(layout.links[link].badgePlace()), tripTime_(motion.links_[link].tripTime),
          isInstant_(tick.rests || tripTime_ == 0 || motion.links_[link].isFlowing ||
                     !layout.links[link].isShown() || layout.level->detail == Detail::far) {}

    /// Returns whether any has set out or arrived, which may let another go on.
    bool run() {
        moveAhead();
        while (!lane_.folded.empty() && rest_ > badge_ && room_ >= badge_) {
            Trip& trip = lane_.folded.front();
            trip.place = trip.lastStop = badge_;
            trip.hasQueued = true;
            trip.since = trip.to.node == none ? motion_.screenTime_ : trip.since;
            promote(lane_.folded);
        }
        if (!lane_.folded.empty()) {
            rest_ = badge_;
            room_ = noLimit;
        }
        while (!lane_.behind.empty() && rest_ > badge_ && setOut(lane_.behind.front())) {
            promote(lane_.behind);
        }
        moveToBadge();
        std::erase_if(lane_.apart, [&](Trip& trip) { return moveApart(trip); });
        return changed_;
    }

private:
    TripPath pathOf(const Trip& trip) const { return {trip, link_, side_, layout_, topology_}; }
    double shareOfTrip() const { return isInstant_ ? noLimit : tick_.seconds / tripTime_; }

    void moveAhead() {
        for (std::size_t at = 0; at < lane_.ahead.size();) {
            if (rest_ <= badge_) {
                // The lane has become shorter.
                clearBerth(lane_.ahead.back());
                lane_.folded.push_front(lane_.ahead.back());
                lane_.ahead.pop_back();
            } else if (moveInQueue(lane_.ahead[at])) {
                lane_.ahead.erase(lane_.ahead.begin() + static_cast<std::ptrdiff_t>(at));
            } else {
                ++at;
            }
        }
    }

    void promote(std::deque<Trip>& from) {
        if (!moveInQueue(from.front())) {
            lane_.ahead.push_back(from.front());
        }
        from.pop_front();
    }

    /// Returns whether it has docked.
    bool moveInQueue(Trip& trip) {
        const bool goesOn = rest_ == 0 && trip.to.node != none &&
                            motion_.berthAt(trip.to).first == trip.to.visit &&
                            motion_.berthAt(trip.to).leaving == 0;
        if (!goesOn) {
            trip.hasQueued = move(trip, rest_--) || trip.hasQueued;
            return false;
        }
        if (!move(trip, noLimit)) {
            return false;
        }
        --lane_.taken;
        dock(trip);
        return true;
    }

    void moveToBadge() {
        for (std::size_t at = 0; at < lane_.behind.size() && setOut(lane_.behind[at]);) {
            if (move(lane_.behind[at], badge_) && at == 0) {
                lane_.behind.front().size = 1;
                lane_.folded.push_back(lane_.behind.front());
                lane_.behind.pop_front();
                room_ = noLimit;
            } else {
                ++at;
            }
        }
    }

    /// Returns whether it is over.
    bool moveApart(Trip& trip) {
        room_ = noLimit;
        if (!setOut(trip)) {
            return false;
        }
        if (trip.way == Trip::Way::toShelf) {
            if (!move(trip, noLimit)) {
                return false;
            }
            dock(trip);
            return true;
        }
        if (trip.way == Trip::Way::leaves) {
            return walkAway(trip);
        }
        trip.size -= 2 * shareOfTrip();
        trip.isMoving = trip.size > 0;
        motion_.moving_ = motion_.moving_ || trip.isMoving;
        if (!trip.isMoving) {
            clearBerth(trip);
        }
        return !trip.isMoving;
    }

    /// One that finds no room first comes up to the queue. Returns whether it has gone.
    bool walkAway(Trip& trip) {
        // Slowly enough to be noticed.
        constexpr double tripsInWalk = 3;
        trip.place = std::isinf(trip.place) ? badge_ : trip.place;
        if (trip.place < badge_ && !move(trip, std::max(badge_, std::min(rest_, 0.0)))) {
            return false;
        }
        clearBerth(trip);
        trip.gone += trip.card == none ? shareOfTrip() / tripsInWalk : 0;
        trip.isMoving = motion_.moving_ = true;
        return trip.gone >= 1;
    }

    /// The tray that this trip takes from the shelf of an ordered node.
    auto parkedFor(const Trip& trip) const {
        return std::ranges::find_if(motion_.parked_[trip.from.node], [&](const Parked& parked) {
            return parked.tray.link == link_ &&
                   (trip.card == none ? parked.item == trip.item : parked.tray.card == trip.card) &&
                   parked.gone >= 1;
        });
    }

    /// The lost product that this empty tray has held, while it is still shown in it.
    Trip* lostFrom(const Trip& tray) const {
        auto& apart = motion_.links_[link_].lanes.downstream.apart;
        const auto found = side_ == Side::upstream && tray.loss != 0
                               ? std::ranges::find(apart, tray.loss, &Trip::loss)
                               : apart.end();
        return found == apart.end() ? nullptr : &*found;
    }

    bool mayGo(const Trip& trip) const {
        if (trip.from.isShelf()) {
            return parkedFor(trip) != motion_.parked_[trip.from.node].end();
        }
        const Trip* lost = lostFrom(trip);
        return lost != nullptr ? lost->hasLeft
                               : trip.from.node == none || motion_.mayLeave(trip.from, trip.turn);
    }

    /// Lets it leave its slot if its job has been shown and there is room. Returns whether it has.
    bool setOut(Trip& trip) {
        if (trip.hasLeft) {
            return true;
        }
        motion_.moving_ = true;
        if (!mayGo(trip)) {
            return false;
        }
        const bool appears = trip.way == Trip::Way::appears;
        const double start =
            appears || isInstant_ ? std::max(badge_, std::min(room_, rest_)) : pathOf(trip).start();
        if (start > room_ && !isInstant_) {
            return false;
        }
        trip.place = trip.lastStop = start;
        trip.size = appears || trip.from.node == none ? 0 : 1;
        if (Trip* lost = lostFrom(trip)) {
            lost->card = none;
        } else if (trip.from.isShelf() && trip.card != none) {
            motion_.parked_[trip.from.node].erase(parkedFor(trip));
        } else if (trip.from.fork != none) {
            trip.blocksBerth = !appears;
            motion_.berthAt(trip.from).leaving += trip.blocksBerth ? 1 : 0;
            motion_.leave(trip.from, {link_, trip.card}, side_);
        }
        return changed_ = trip.hasLeft = true;
    }

    /// Towards a place or, with no limit, the end of its path. Returns whether it is there.
    bool move(Trip& trip, double goal) {
        trip.size = std::min(1.0, trip.size + (2 * shareOfTrip()));
        if (isInstant_) {
            trip.place = goal;
        } else if (trip.place != goal) {
            const TripPath path = pathOf(trip);
            goal = std::min(goal, path.end());
            const double reach =
                std::min(trip.place + stepOf(trip, path, goal), std::max(room_, trip.place));
            trip.place = std::min(goal, std::max(reach, path.start()));
            if (trip.place >= path.clearOfSlot()) {
                clearBerth(trip);
            }
        }
        const bool isThere = trip.place == goal;
        if (isThere) {
            clearBerth(trip);
            trip.lastStop = trip.place;
            trip.since = trip.to.node == none ? motion_.screenTime_ : trip.since;
        }
        trip.isMoving = !isThere || trip.size < 1;
        motion_.moving_ = motion_.moving_ || trip.isMoving;
        // Round a corner, trays need more room than in a line.
        const bool isOnLane = trip.place <= 0 && trip.place >= badge_;
        if (!isThere || goal <= 0) {
            room_ = std::min(room_, trip.place - (isOnLane ? 1 : 1.6));
        }
        return isThere;
    }

    /// A short way takes less time than a whole trip, but is not covered as fast. A tray that is
    /// late hurries.
    double stepOf(const Trip& trip, const TripPath& path, double goal) const {
        const double leg = std::max(0.5, goal - trip.lastStop);
        const double whole = std::max(leg, path.end() - path.start());
        const double braking =
            std::clamp(std::sqrt(std::abs(goal - trip.place) / (0.15 * leg)), 0.3, 1.0);
        const double hurry = std::max(1.0, (motion_.screenTime_ - trip.since) / tripTime_);
        return 1.2 * std::sqrt(leg * whole) * braking * hurry * shareOfTrip();
    }

    void clearBerth(Trip& trip) {
        if (std::exchange(trip.blocksBerth, false)) {
            --motion_.berthAt(trip.from).leaving;
            changed_ = true;
        }
    }

    void dock(const Trip& trip) {
        changed_ = true;
        if (trip.to.node == none) {
            return;
        }
        Visit& visit = motion_.visitAt(trip.to);
        if (trip.way == Trip::Way::toShelf) {
            --visit.awaitedParts;
        } else {
            std::ranges::find_if(visit.held, [&](const Visit::Held& held) {
                return held.link == link_ && held.card == trip.card && !held.isDocked;
            })->isDocked = true;
        }
        visit.readyAt = isInstant_ ? visit.readyAt : tick_.flowTime;
        motion_.tidy(trip.to);
    }

    TrayMotion& motion_;
    Lane& lane_;
    LinkId link_;
    Side side_;
    const Tick& tick_;
    const Layout& layout_;
    const Topology& topology_;
    double badge_;
    double tripTime_;
    bool isInstant_;
    /// For the next trip: the foremost free place in the queue, and how far it may go now.
    double rest_ = 0;
    double room_ = noLimit;
    bool changed_ = false;
};

bool TrayMotion::moveParked(const Tick& tick) {
    bool changed = false;
    for (Parked& parked : parked_ | std::views::join) {
        if (!parked.hasLeft && mayLeave(parked.from, parked.turn)) {
            leave(parked.from, parked.tray, Side::downstream);
            changed = parked.hasLeft = true;
        }
        if (parked.hasLeft && parked.gone < 1) {
            const bool isInstant = tripTime_ == 0 || isFlowing(parked.tray.link);
            parked.gone =
                isInstant ? 1 : std::min(1.0, parked.gone + (2 * tick.seconds / tripTime_));
            changed = changed || parked.gone == 1;
        }
        moving_ = moving_ || parked.gone < 1;
    }
    return changed;
}

void TrayMotion::advance(const Tick& tick, const Layout& layout, const Topology& topology) {
    screenTime_ += tick.seconds;
    Tick rest = tick;
    for (bool changed = true; changed; rest.seconds = 0) {
        moving_ = false;
        changed = moveParked(rest);
        for (LinkId id = 0; id < std::ssize(links_); ++id) {
            for (const Side side : bothSides) {
                changed = LaneMover(*this, id, side, rest, layout, topology).run() || changed;
            }
        }
    }
}

} // namespace kanbanflow
