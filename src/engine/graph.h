#pragma once

#include "engine/random_stream.h"
#include "engine/setting.h"

#include <algorithm>
#include <string>
#include <vector>

namespace kanbanflow {

/// When a producer claims a tray and a consumer returns it.
enum class Policy : std::uint8_t { kanban, bounded, unbounded };

/// When a fork holds a thread.
enum class Work : std::uint8_t { blocking, cpu, dedicated, async, arrival };

enum class Route : std::uint8_t { one, all };

/// How a node takes from several links: from any, or from each at once, of one item or of any.
enum class Join : std::uint8_t { no, sameItem, pair };

enum class WhenFull : std::uint8_t { wait, drop };

constexpr bool worksOnThread(Work work) { return work != Work::async && work != Work::arrival; }

struct KindShare {
    Kind kind = none;
    double weight = 1;

    bool operator==(const KindShare&) const = default;
};

/// People, cores or connections that nodes share.
struct PoolSpec {
    std::string name;
    int size = 1;
    /// Of one unit. The rules ignore it.
    double cost = 1;
};

/// So many units of a pool.
struct Use {
    PoolId pool = none;
    int units = 1;

    bool operator==(const Use&) const = default;
};

struct NodeSpec {
    /// Whether it waits for the parts of one item.
    bool joins() const { return join == Join::sameItem; }

    std::string name;
    int maxForks = 1;
    Work work = Work::blocking;
    Route route = Route::one;
    Join join = Join::no;
    int stalled = 0;
    std::int64_t items = unlimited;
    std::vector<KindShare> kinds;
    /// The most products that one job takes, and how long the oldest waits for the others.
    int batch = 1;
    Nanos batchWait = never;
    /// A batch becomes one product, so that only its first item goes on.
    bool combines = false;
    bool ordered = false;
    /// How many products a job makes of its item.
    int parts = 1;
    std::vector<Use> uses;
    /// A source whose job waits for a product from outside the flow. Its item starts, and counts as
    /// in flight, only once that product has come.
    bool isExternal = false;
};

struct LinkSpec {
    std::string name;
    std::vector<NodeId> from;
    std::vector<NodeId> to;
    Policy policy = Policy::kanban;
    /// The WIP of a kanban link, or the capacity of a bounded one.
    int trays = 0;
    /// Trays that are full from the start, each with an item of its own.
    int prefilled = 0;
    bool earlyRelease = false;
    std::vector<Kind> when;
    double weight = 1;
    bool onError = false;
    bool loop = false;
    WhenFull whenFull = WhenFull::wait;
    /// How long a product waits on average before it leaves.
    Nanos patience = never;
    double patienceCv = 0;
    /// Gives a factor with a mean of 1 and this cv.
    double (*drawFactor)(double cv, RandomStream& random) = nullptr;
    std::int64_t maxPasses = unlimited;

    bool mayLose() const { return whenFull == WhenFull::drop || patience != never; }

    bool fits(Kind kind) const { return when.empty() || std::ranges::contains(when, kind); }
};

/// A flow as it stands before it runs.
struct Graph {
    std::vector<NodeSpec> nodes;
    std::vector<LinkSpec> links;
    std::vector<std::string> kinds;
    std::vector<PoolSpec> pools;
    std::int64_t maxInFlight = unlimited;
    std::int64_t threads = unlimited;
    std::uint64_t seed = 1;
    bool allowDeadlock = false;

    NodeId nodeCount() const { return static_cast<NodeId>(nodes.size()); }
    LinkId linkCount() const { return static_cast<LinkId>(links.size()); }

    PoolId poolCount() const { return static_cast<PoolId>(pools.size()); }

    /// The pattern's rule of thumb: a tray for each product that the forks at either end can hold.
    int defaultWip(const LinkSpec& link) const;

    /// A setting that belongs to the bodies is ignored.
    void apply(const Setting& setting);
    /// The present value of what `setting` would change.
    double valueOf(const Setting& setting) const;
};

} // namespace kanbanflow
