#pragma once

#include "engine/rules.h"
#include "scenario/scenario.h"
#include "stage/flow_meter.h"
#include "stage/layout.h"
#include "stage/trip.h"

namespace kanbanflow {

/// Shows the engine's events again, in their order, but with time for each tray to travel.
///
/// The engine hands a tray over in no time and never waits. Here a job begins only once its trays
/// have docked, and a tray sets out only once its job has been shown. Each step waits only for
/// earlier events, so the picture cannot get stuck.
class TrayMotion {
public:
    /// Takes all to be at rest where these rules have it. `keepsRates` is for a later state of the
    /// same run.
    void jumpTo(const Rules& rules, bool keepsRates);
    void follow(const Event& event, const Topology& topology);

    /// A stretch of screen time.
    struct Tick {
        double seconds = 0;
        /// The flow seconds in a screen second; 0 while the clock stands.
        double flowRate = 0;
        Nanos flowTime = 0;
        /// All trips end at once.
        bool rests = false;
    };
    /// Call it when the work times may have changed.
    void paceBy(const Scenario& scenario);
    void measureRates(const Tick& tick, const Rules& rules);
    void advance(const Tick& tick, const Layout& layout, const Topology& topology);

    bool isMoving() const { return moving_; }
    const Lane& lane(LinkId id, Side side) const { return links_[id].lanes[side]; }
    /// Its trays are too quick to follow, and take no time.
    bool isFlowing(LinkId id) const { return links_[id].isFlowing; }
    /// By fork; those that have never had a job may be missing.
    const std::vector<Berth>& berthsOf(NodeId id) const { return berths_[id]; }
    /// By item number.
    const std::vector<Parked>& parkedAt(NodeId id) const { return parked_[id]; }
    double screenTime() const { return screenTime_; }
    /// In screen seconds, for what is on no link. 0 if it is to take no time.
    double tripTime() const { return tripTime_; }

private:
    struct Link {
        BySide<Lane> lanes;
        FlowMeter meter;
        /// In screen seconds; 0 if its jobs are too quick to follow.
        double tripTime = 0;
        bool isFlowing = false;
    };
    class LaneMover;

    Berth& berthAt(Dock dock) { return slotFor(berths_[dock.node], dock.fork); }
    Visit& visitAt(Dock dock) { return berthAt(dock).visits[dock.visit - berthAt(dock).first]; }
    /// The latest job of the fork that the event is about.
    Dock dockOf(const Event& event);
    Trip& send(const Event& event, Side side, Trip::Way way, Card card);
    void take(const Event& event, Side side, Card card, const Topology& topology);
    void awaitEarlyParts(const Event& event, const Topology& topology);
    void retire(const Event& event);
    void restore(const Job& job, const Rules& rules);
    void park(const Event& event);
    /// Returns whether any has set out or arrived.
    bool moveParked(const Tick& tick);
    void lose(const Event& event, Card card);
    /// Whether the job has been shown up to this turn.
    bool mayLeave(Dock dock, int turn);
    /// Takes a tray or, with no card, a bare product out of its slot.
    void leave(Dock dock, Tray tray, Side side);
    /// Lets the next job of the fork have its turn, if all is over for the one before.
    void tidy(Dock dock);

    std::vector<Link> links_;
    std::vector<std::vector<Berth>> berths_;
    std::vector<std::vector<Parked>> parked_;
    std::int64_t losses_ = 0;
    double tripTime_ = 0;
    /// In flow seconds: a typical job of the flow, and one that each link must keep up with.
    double typicalJob_ = 0;
    std::vector<double> linkJobs_;
    double screenTime_ = 0;
    bool moving_ = false;
};

} // namespace kanbanflow
