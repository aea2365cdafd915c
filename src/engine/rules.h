#pragma once

#include "engine/event.h"
#include "engine/setting.h"
#include "engine/state.h"
#include "engine/topology.h"

#include <map>
#include <memory>
#include <ranges>
#include <span>

namespace kanbanflow {

/// The whole state of a flow and the rules that change it, as a plain value with no thread or
/// clock. The same calls in the same order always give the same state, so a copy can replay a run.
class Rules {
public:
    /// What is noted for an observer. `summary` is the events of items, and which nodes and links
    /// have changed; `waits` adds how long each product waited, and `all` the events of jobs and
    /// trays.
    enum class Events : std::uint8_t { off, summary, waits, all };

    Rules(std::shared_ptr<const Topology> topology, Events events);
    // Defined out of line, so that not every layer compiles them.
    Rules(const Rules& other);
    Rules(Rules&& other) noexcept;
    Rules& operator=(const Rules& other);
    Rules& operator=(Rules&& other) noexcept;
    ~Rules();

    /// Starts the job whose turn it is, if any can. The pointer holds until the next start.
    const Job* start() { return toCheck_.empty() ? nullptr : startAny(); }
    void finish(JobId id, const Outcome& outcome);
    void apply(const Setting& setting);
    /// How many further products the job's fork could do in a row, up to `most`. That holds until a
    /// setting changes or another job of its node ends. With `leavesHalf` of each link's trays, its
    /// neighbours can work meanwhile.
    int followersFor(const Job& job, int most, bool leavesHalf) const;
    /// As if the job had ended with one product for the first link, or with none, and its fork had
    /// started the next; and so on for each link. `parts` gets those products. No events are noted.
    void goOn(JobId id, std::span<const LinkId> links, std::span<PartId> parts);
    /// Brief jobs share one thread, where more forks would only split up their bundles.
    int forksWorthUsing(NodeId id, bool isBrief) const;
    void useForks(NodeId id, int forks);
    std::int64_t nextItemNumber() const { return lastItemNumber_ + 1; }
    /// Call it before anything happens at a later time.
    void moveTo(Nanos now) { now_ = now; }
    /// Ends an instant at which nothing more can start: drops what has found no place, has lost its
    /// patience, or will never find a partner, and hands over what an external source had to defer.
    /// Returns whether it did, so that more may start.
    bool dropOverdue();

    /// Whether `dropOverdue` and `nextTimer` have anything to do.
    bool keepsTime() const { return keepsTime_; }
    /// When a batch will have waited long enough, or a product too long; or `never`.
    Nanos nextTimer() const;
    Nanos now() const { return now_; }

    /// What has happened since `clearEvents`.
    std::span<const Event> events() const { return events_; }
    /// The nodes whose fork counts may have changed in that time, and the links whose queues may.
    const IdSet& changedNodes() const { return changedNodes_; }
    const IdSet& changedLinks() const { return changedLinks_; }
    std::span<const Waited> waits() const { return waits_; }
    void clearEvents() {
        events_.clear();
        waits_.clear();
        changedNodes_.clear();
        changedLinks_.clear();
    }
    /// The parts that the latest `finish`, `apply` or `dropOverdue` dropped after their work had
    /// made them.
    std::span<const PartId> discarded() const { return discarded_; }

    const Topology& topology() const { return *topology_; }
    const Graph& graph() const { return topology_->graph(); }
    const NodeState& node(NodeId id) const { return nodes_[id]; }
    const LinkState& link(LinkId id) const { return links_[id]; }
    const Job& job(JobId id) const { return jobs_[id]; }
    /// Includes unused slots, whose state is `over`.
    const std::vector<Job>& jobs() const { return jobs_.all(); }
    const Part& part(PartId id) const { return parts_[id]; }
    const Item& itemOf(PartId id) const { return items_[parts_[id].itemSlot]; }

    /// Up to `most` of the parts that wait at a join, by item number.
    std::vector<PartId> partsSetAside(NodeId join, int most) const;

    const ItemCounts& counts() const { return counts_; }
    /// How many items have failed, by their first mishap.
    const std::map<Mishap, std::int64_t>& failures() const { return failures_; }
    int poolSize(PoolId id) const { return pools_[id].size; }
    int unitsHeld(PoolId id) const { return pools_[id].held; }
    std::int64_t inFlight() const { return items_.inUse() - reservedItemCount_; }
    std::int64_t partsInFlight() const { return parts_.inUse(); }
    std::int64_t maxInFlight() const { return maxInFlight_; }
    std::int64_t threadLimit() const { return threadLimit_; }
    std::int64_t threadsHeld() const { return threadsHeld_; }
    bool anyWorking() const { return working_ > 0; }
    bool done() const;
    /// For a state in which nothing more can start. It does nothing in a build without assertions.
    void assertLaws() const {
#ifndef NDEBUG
        // It takes as long as a round in every node and link, so a long run has it only at first.
        if (lastTicket_ < 2'000) {
            assertEachLaw();
        }
#endif
    }

    Prospect prospect(NodeId id) const {
        return takesTurns_ ? prospectInTurn(id) : plainProspect(id);
    }

    ForkCounts forkCounts(NodeId id) const {
        const NodeState& node = nodes_[id];
        const int idle = std::max(0, node.maxForks - node.jobs);
        const int newItems = static_cast<int>(std::min<std::int64_t>(node.itemsLeft, idle));
        const int idleBlocked =
            std::min((node.hasOwnRules ? jobsWaitingAt(id) : node.products) + newItems, idle);
        return {.working = node.working,
                .starved = idle - idleBlocked,
                .blocked = node.jobs - node.working + idleBlocked};
    }

    /// Whether a product of this kind may go down the link.
    bool isOpenTo(LinkId id, Kind kind) const {
        return links_[id].hasWeight && links_[id].spec->fits(kind);
    }

    /// Whether the job's item has not yet used up its passes of the link.
    bool mayPass(LinkId id, const Job& job) const {
        return links_[id].spec->maxPasses == unlimited ||
               passesOf(id, job.part) < links_[id].spec->maxPasses;
    }

    /// Where the job's product goes if its work fails, or none.
    LinkId errorLinkFor(const Job& job) const {
        const Wiring& wiring = *nodes_[job.node].wiring;
        return wiring.retryLink != none && mayPass(wiring.retryLink, job) ? wiring.retryLink
                                                                          : wiring.errorLink;
    }

private:
    struct PoolState {
        int size = 0;
        int held = 0;
    };
    /// Of the item with this number; a slot's earlier items have left theirs behind.
    struct Passes {
        std::int64_t item = 0;
        std::int64_t count = 0;
    };
    /// What the nodes whose turn comes first keep from the others.
    struct Kept {
        std::vector<std::int64_t> units;
        std::vector<int> trays;
        std::int64_t threads = 0;
    };

    void assertEachLaw() const;

    // Starting
    const Job* startAny();
    Prospect plainProspect(NodeId id) const;
    LinkId nextInput(const NodeState& node) const;
    LinkId longestWaiting(const std::vector<LinkId>& inputs) const;
    LinkId outputWithoutTray(const NodeState& node, Kind kind) const;
    PartId nextPart(LinkId id) const;
    bool mightUse(LinkId id, Kind kind) const;
    bool hasThreadFor(const NodeState& node) const;
    Job& begin(NodeId id, const Prospect& prospect);
    void takeProduct(Job& job, LinkId id);
    void takeFromLine(const Job& job);

    // Taking turns, where what one node may do depends on others (turns.cpp)
    void takeTurns();
    const Job* startInTurn();
    Prospect prospectInTurn(NodeId id) const;
    Prospect considerInTurn(NodeId id) const;
    bool hasSpareTrays(const NodeState& node, Kind kind, LinkId& lacking) const;
    void keepFor(const NodeState& node, Kind kind) const;
    void holdUnits(const NodeState& node, int times);

    // Batches and pairs (batches.cpp, pairs.cpp)
    int jobsWaitingAt(NodeId id) const;
    bool waitsForMore(NodeId id) const;
    bool isMoreComing(NodeId id, std::vector<bool>& asked) const;
    Nanos batchDueAt(const NodeState& node) const;
    Job& addRider(JobId leader, LinkId input);
    void fillBatch(JobId leader);
    void finishWithRiders(Job& job, const Outcome& outcome);
    bool lacksPartner(const NodeState& node, LinkId input) const;
    void takePartners(JobId leader);
    void mergePartner(Job& rider);
    bool dropUnpaired(NodeId id);

    // External sources (external_sources.cpp)
    PartId reserveItem(Kind kind);
    bool admitOrDefer(Job& job);
    void admitDeferredItems();
    void handOverAdmittedItems();

    // Bundles (bundles.cpp)
    bool isOnItsOwn(const NodeState& node) const;

    // Order (order.cpp)
    void handOverInTurn(Job& job);
    bool fitsItsTrays(const Job& job) const;
    void park(Job& job);
    void passTurn(const Job& job);

    // Losses (losses.cpp)
    void drawPatience(LinkId id, PartId part);
    void setPatience(LinkId id, Nanos patience);
    Nanos leavesAt(const LinkState& link, const Product& product) const;
    bool dropImpatient(LinkId id);
    void dropWaiting(LinkId id, const Product& product, Mishap mishap);
    void dropLine(LinkId id, Mishap mishap);
    void dropProduct(LinkId id, PartId part, Mishap mishap);
    std::int64_t passesOf(LinkId id, PartId part) const;
    void countPass(LinkId id, PartId part);

    // Handing over
    void finishByOwnRules(Job& job, const Outcome& outcome);
    void handOverAll(Job& job);
    void endByOwnRules(Job& job);
    void freeFork(Job& job);
    void makeParts(Job& job, std::span<const LinkId> links);
    bool admitArrival(Job& job);
    bool hangIfStalled(Job& job);
    void handOver(Job& job);
    void sendParts(Job& job);
    void returnUnusedTrays(Job& job);
    static Tray* claimOn(Job& job, LinkId id) {
        // Claims are in the order of their links, and a wide split has many.
        constexpr std::size_t few = 8;
        Tray* claim = job.claims.size() > few
                          ? std::ranges::lower_bound(job.claims, id, {}, &Tray::link)
                          : job.claims.begin();
        while (claim->link != id) {
            ++claim;
            assert(claim != job.claims.end() && "no tray, no work");
        }
        return claim;
    }
    bool deliver(Job& job, PartId part);
    bool setAsideIfEarly(const Job& job, PartId part);
    void offer(Job& job, PartId part, std::int64_t ticket);
    bool completesSet(PartId part, NodeId join);
    void endJob(Job& job);

    // Items
    PartId createItem(Kind kind);
    void countStart(PartId part, NodeId source);
    PartId startItem(NodeId source, Kind kind);
    void endPart(PartId part, NodeId at, Cause cause);
    void endItemIfOver(std::int32_t slot, NodeId at);
    void endBadly(std::int32_t slot, NodeId at);
    void dropPartsSetAside(Item& item);
    void withdrawItem(Job& job);

    // Trays
    void addTray(LinkId id);
    Card claimTray(LinkId id, const Job& job);
    void fillTray(Tray tray, const Offer& offer, const Job& job);
    void returnTray(Tray tray, EventType how, const Job& job);
    void retireTray(Tray tray);
    void offerEmptyTrays(LinkId id);
    void admitLine(LinkId id);
    Offer leaveLine(LinkId id);
    void countProducts(LinkId id, int change);
    void upstreamChanged(LinkId id);
    void offerTaken(Job& job);

    // Settings
    void setTrays(LinkId id, int limit);
    void setWeight(LinkId id, bool hasWeight);
    void setStalled(NodeId id, int stalled, int fork);
    void shareOutThreads();
    void shareOutDedicatedThreads();

    // Only nodes that a change has touched are checked again.
    void nodeChanged(NodeId id);
    void recheck(NodeId id);
    void recheck(const Neighbours& nodes);
    void recheckFlowLimitWaiters();
    void recheckEachFlowLimitWaiter();

    void note(EventType type, const Job& job, Tray tray = {}) {
        if (noted_ == Events::all) [[unlikely]] {
            noteJob(type, job, tray);
        }
    }
    [[gnu::noinline]] void noteJob(EventType type, const Job& job, Tray tray) {
        events_.push({type, job.node, job.fork, tray.link, tray.card, none, job.item, job.kind});
    }
    void noteTray(EventType type, Tray tray) {
        if (noted_ == Events::all) {
            events_.push({.type = type, .link = tray.link, .card = tray.card});
        }
    }
    void noteItem(EventType type, std::int32_t slot, NodeId at) {
        if (noted_ != Events::off) {
            events_.push(
                {type, at, none, none, none, slot, items_[slot].number, items_[slot].kind});
        }
    }
    void noteWait(LinkId link, Nanos since) {
        if (noted_ >= Events::waits) {
            waits_.push({link, now_ - since});
        }
    }
    void noteChange(IdSet& changed, std::int32_t id) const {
        if (noted_ != Events::off) {
            changed.add(id);
        }
    }

    std::shared_ptr<const Topology> topology_;
    std::vector<NodeState> nodes_;
    std::vector<LinkState> links_;
    Slots<Job> jobs_;
    Slots<Item> items_;
    Slots<Part> parts_;
    IdSet toCheck_;
    IdSet flowLimitWaiters_;
    Stack<PartId> discarded_;
    Stack<Event> events_;
    Stack<Waited> waits_;
    IdSet changedNodes_;
    IdSet changedLinks_;
    ItemCounts counts_;
    std::int64_t maxInFlight_;
    std::int64_t threadLimit_;
    std::int64_t threadsHeld_ = 0;
    std::int64_t working_ = 0;
    /// Items that external sources have created, and that have not started yet.
    std::int64_t reservedItemCount_ = 0;
    std::int64_t lastItemNumber_ = 0;
    std::int64_t lastTicket_ = 0;
    Nanos now_ = 0;
    bool anyDedicated_;
    bool takesTurns_ = false;
    bool keepsTime_ = false;
    Events noted_;

    /// Room for `completesSet` to work in.
    std::vector<PartId> oldestOnLink_;
    std::vector<PoolState> pools_;
    /// The nodes, the one that has waited longest for a start first. Only if they take turns.
    std::vector<NodeId> turnOrder_;
    mutable Kept kept_;
    /// By link, and then by the item's slot.
    std::vector<std::vector<Passes>> passes_;
    /// By link; and by part, the share of the mean patience that it has drawn.
    std::vector<RandomStream> patienceStreams_;
    std::vector<double> patienceFactors_;
    std::map<Mishap, std::int64_t> failures_;
    /// Jobs of external sources whose product came while `maxInFlight_` was reached, oldest first;
    /// and those of them that have been admitted since, but have not handed over yet.
    std::vector<JobId> deferredJobs_;
    std::vector<JobId> admittedJobs_;
};

} // namespace kanbanflow
