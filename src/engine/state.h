#pragma once

#include "engine/slots.h"
#include "engine/topology.h"

namespace kanbanflow {

struct Tray {
    LinkId link = none;
    Card card = none;

    bool operator==(const Tray&) const = default;
};

/// A part in a downstream queue.
struct Product {
    PartId part = none;
    Card card = none;
    /// Rises with every hand-over, so the lowest has waited longest.
    std::int64_t ticket = 0;
    Nanos since = 0;
};

/// A part whose producer waits for room.
struct Offer {
    PartId part = none;
    JobId job = none;
    std::int64_t ticket = 0;
    Nanos since = 0;
};

/// How long a product had waited when a fork took it.
struct Waited {
    LinkId link = none;
    Nanos time = 0;
};

struct LinkState {
    const LinkSpec* spec = nullptr;
    Neighbours producers;
    Neighbours consumers;
    Queue<Card> upstream;
    Queue<Product> downstream;
    Queue<Offer> line;
    LowestFree cards;
    /// The WIP or capacity now asked for.
    int limit = 0;
    /// The trays that exist, wherever they are.
    int trays = 0;
    /// What a consumer can take: `downstream` and, but on a kanban link, `line`.
    int products = 0;
    int setAside = 0;
    std::int64_t taken = 0;
    std::int64_t everSetAside = 0;
    bool hasWeight = true;
    /// Its producers need one of its trays to start, whatever the item's kind.
    /// This and the next are 0 or 1, to be counted with.
    int binds = 0;
    /// It binds, and has no empty tray.
    int isDry = 0;
    bool isKanban = false;
    /// The consumer keeps the tray while it works.
    bool lendsTray = false;
    /// It leads into a join, and is no loop.
    bool joins = false;
    /// It joins, or counts passes.
    bool looksAtParts = false;
    Nanos patience = never;
    /// No product loses its patience before this.
    Nanos nextToLeave = never;
    std::int64_t lost = 0;

    /// The parts that have left it so far, for a fork or a join's shelf.
    std::int64_t passed() const { return taken + everSetAside; }
    int toRetire() const { return std::max(0, trays - limit); }
};

struct NodeState {
    const NodeSpec* spec = nullptr;
    const Wiring* wiring = nullptr;
    Neighbours inputs;
    Neighbours loopInputs;
    Neighbours outputs;
    Neighbours kanbanOutputs;
    int maxForks = 0;
    /// So many may have a job: `maxForks`, unless the runner has a use for only one.
    int forksInUse = 0;
    int stalled = 0;
    /// Forks with a job: working, hung or waiting for room.
    int jobs = 0;
    int working = 0;
    /// The threads that a dedicated node holds.
    int threads = 0;
    /// The products on all its incoming links.
    int products = 0;
    int dryOutputs = 0;
    std::int64_t itemsLeft = 0;
    std::int64_t itemsBegun = 0;
    std::int64_t lastStart = 0;
    std::int64_t processed = 0;
    std::int64_t dropped = 0;
    /// Its forks take a thread from the pool for each job.
    bool borrowsThread = false;
    /// Which trays it needs depends on the item's kind.
    bool routesByKind = false;
    /// It takes several products at once, or holds units of pools.
    bool hasOwnStart = false;
    /// That, or it hands over in order, or is an external source.
    bool hasOwnRules = false;
    /// A job may have several products to route, or a link may refuse an item by its passes.
    bool routesEachProduct = false;
    /// Its forks may do their jobs in bundles.
    bool isOnItsOwn = false;
    int batch = 1;
    Nanos batchWait = never;
    /// Of an ordered node: the jobs that have not handed over yet, oldest first.
    Queue<JobId> turns;
    bool isPassingTurns = false;
    LowestFree forks;
    std::vector<JobId> hung;
    /// The forks that were singled out to be among the stalled.
    std::vector<int> forksToStall;
};

/// Why a part was dropped.
enum class Cause : std::uint8_t { nothing, error, noRoute, full, patience, maxInFlight, noPartner };

/// The first thing that went wrong for an item, at a node or, if it was full or too slow, a link.
struct Mishap {
    Cause cause = Cause::nothing;
    std::int32_t place = none;

    bool isOnLink() const { return cause == Cause::full || cause == Cause::patience; }
    auto operator<=>(const Mishap&) const = default;
};

struct Item {
    std::int64_t number = 0;
    std::int64_t jobs = 0;
    Kind kind = none;
    /// Includes those set aside. Parts that a join has reunited count as one.
    int parts = 0;
    int partsSetAside = 0;
    PartId firstSetAside = none;
    Mishap mishap;
};

struct Part {
    std::int32_t itemSlot = none;
    /// The link that it was last sent down.
    LinkId link = none;
    /// The next part in its item's set-aside list, or in the set that a join has reunited.
    PartId next = none;
};

enum class Result : std::uint8_t {
    /// The parts go down the outcome's links. With no link, this part ends well.
    passed,
    /// The part goes down the error link if the outcome names it, and is dropped otherwise.
    failed,
    /// No link fits, so the part is dropped.
    unrouted,
    /// A source's body has no more items.
    exhausted,
};

struct Outcome {
    Result result = Result::passed;
    /// For a batch: those of each product in turn, with `none` between.
    Stack<LinkId> links;
    /// For a view of a procedure: the line of source at which each part waits. The rules ignore it.
    Stack<int> lines;
};

enum class JobState : std::uint8_t {
    over,
    working,
    hung,
    /// For room, or for its turn to hand over.
    waitingForRoom,
    /// It stands for a further product of another job, whose fork it shares.
    riding,
    /// It waits for its turn in its trays, and has no fork any more.
    parked,
};

struct Job {
    JobId id = none;
    NodeId node = none;
    int fork = none;
    JobState state = JobState::over;
    Result result = Result::passed;
    Kind kind = none;
    /// The number of the item; 0 until an arrival has come.
    std::int64_t item = 0;
    /// The jobs that the item has had, with this one.
    std::int64_t visits = 0;
    PartId part = none;
    /// No link for a new item, and no card once the tray has gone back.
    Tray input;
    Stack<Tray> claims;
    /// What the work made: a part for each of the outcome's links, in their order.
    Stack<PartId> made;
    int offersWaiting = 0;
    /// The further products of a batch or a pair.
    Stack<JobId> riders;
    /// Of a rider.
    JobId leader = none;

    bool hasFork() const { return state != JobState::over && state < JobState::riding; }
};

/// Why a node's idle forks do not start.
enum class Obstacle : std::uint8_t {
    nothing,
    noProduct,
    sourceStopped,
    noFork,
    noTray,
    noThread,
    maxInFlight,
    /// More is coming for its batch.
    batchNotFull,
    /// It lacks units of a pool, or they are kept for a node whose turn comes first.
    noUnits,
};

/// What a node would do next.
struct Prospect {
    Obstacle obstacle = Obstacle::nothing;
    /// The link that it would take from, or the one that lacks a tray.
    LinkId link = none;
    Kind kind = none;
    /// The pool that it waits for.
    PoolId pool = none;
};

struct ForkCounts {
    int working = 0;
    int starved = 0;
    int blocked = 0;
};

struct ItemCounts {
    std::int64_t started = 0;
    std::int64_t completed = 0;
    std::int64_t failed = 0;
    std::int64_t merged = 0;
};

} // namespace kanbanflow
