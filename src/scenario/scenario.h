#pragma once

#include "scenario/node_or_link.h"

#include "engine/body.h"
#include "scenario/schedule.h"

#include <array>
#include <map>
#include <optional>
#include <ranges>

namespace kanbanflow {

enum class Distribution : std::uint8_t { gamma, lognormal, uniform };

/// A number that may differ by the kind of item.
struct ByKind {
    double otherwise = 0;
    std::map<Kind, double> values;

    bool operator==(const ByKind&) const = default;
    double of(Kind kind) const {
        const auto found = values.find(kind);
        return found == values.end() ? otherwise : found->second;
    }

    /// With no kind, sets the number for them all.
    void set(Kind kind, double value) {
        if (kind != none) {
            values[kind] = value;
            return;
        }
        otherwise = value;
        for (auto& entry : values) {
            entry.second = value;
        }
    }
};

struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

/// How a node's work is modelled. Times are in nanoseconds.
struct WorkModel {
    ByKind time{oneSecond, {}};
    double cv = 0;
    Distribution distribution = Distribution::gamma;
    std::vector<double> samples;
    double failureRate = 0;
    /// The bytes of an item that this source starts.
    ByKind size;
    std::optional<Position> position;
    /// What each product of a batch adds to the time.
    double timePerItem = 0;
    Schedule schedule;
    /// Of one fork.
    double cost = 1;
    /// What the user calls a fork, and an emoji for the node. Either may be empty.
    std::string worker;
    std::string icon;

    /// The mean time: one for each kind that has its own. Of a batch, it is that of one product.
    std::vector<double> meanTimes() const;
    void scaleTimes(double factor);
};

/// By node; absent where the program is to choose.
using Positions = std::vector<std::optional<Position>>;

inline bool isPlacedByHand(const Positions& positions) {
    return std::ranges::any_of(positions, &std::optional<Position>::has_value);
}

/// A procedure, built into the program, that decides routes and failures in place of chance.
struct CompiledProcedure {
    std::unique_ptr<Workload> (*makeWorkload)() = nullptr;
    /// Its source, and the number in its file of the first line.
    std::string listing;
    int firstLine = 1;
    /// The source of what the listing calls. A line "// Takes the time of BLOCK." stands for work.
    std::string steps;
};

/// How close the camera is, as a multiple of the zoom that fits the flow, and what it looks at.
struct Closeup {
    double zoom = 1;
    NodeOrLink focus;

    bool operator==(const Closeup&) const = default;
};

inline constexpr double closestZoom = 50;
inline constexpr double slowestSpeed = 0.1;
inline constexpr double fastestSpeed = 100;

/// Only its settings bear on the flow; the rest is for those who watch.
struct Cue : TimedSettings {
    std::string caption;
    std::optional<double> speed;
    std::optional<Closeup> closeup;

    bool operator==(const Cue&) const = default;
};

inline constexpr std::array<std::string_view, 6> cueKeys{"at",    "caption", "set",
                                                         "speed", "zoom",    "focus"};

enum class RateUnit : std::uint8_t { automatic, second, minute, hour, day };

/// A flow of timed work, as a file describes it.
struct Scenario {
    std::string title;
    std::string description;
    /// The flow time that a screen second stands for at speed 1; 0 if the program is to choose.
    double pace = 0;
    /// What the user calls an item, and several. Either may be empty.
    std::string item;
    std::string itemPlural;
    RateUnit unit = RateUnit::automatic;
    Graph graph;
    /// One for each node of the graph.
    std::vector<WorkModel> models;
    std::vector<Cue> cues;
    std::optional<CompiledProcedure> procedure;
    /// Another program runs it, and its times are only what has been measured there.
    bool isWatched = false;
    /// The TOML that it was read from, which has none of its later changes; null if there is none.
    std::shared_ptr<const std::string> text;

    /// In another program, only the limits can be changed from outside.
    bool canChange(Knob knob) const {
        using enum Knob;
        return !isWatched || std::ranges::contains(
                                 std::array{trays, maxForks, threads, maxInFlight, poolSize}, knob);
    }
    void apply(const Setting& setting);
    /// The present value of what `setting` would change.
    double valueOf(const Setting& setting) const;

    /// Multiplies every time but those of the cues.
    void scaleTimes(double factor);

    /// Every value that a setting can change, to tell whether any has.
    std::vector<double> liveValues() const;

    /// The time that sets the pace for someone watching: the geometric mean of the work times.
    Nanos typicalTime() const;
    /// A time of which `rateUnitFor` gives the unit for this flow's rates.
    Nanos rateBasis() const;
    /// The longest period of any schedule, or 0.
    double period() const;
    /// As the user calls them.
    std::string itemWord(bool several) const;
    std::string workerWord(NodeId id, bool several) const;
    /// The flow seconds in a screen second at speed 1: such that a typical job can be watched.
    double timeScale() const;
    /// Whether it limits the pool, or has work that holds threads in other than the plain way.
    bool isAboutThreads() const;
    Positions positions() const;
    bool hasArrivals() const {
        return std::ranges::contains(graph.nodes, Work::arrival, &NodeSpec::work);
    }
};

inline bool hasBothEnds(const LinkSpec& link) { return !link.from.empty() && !link.to.empty(); }
Scenario with(Scenario scenario, const std::vector<Setting>& settings);

/// Whether any time, route or failure is left to chance.
bool isRandom(const Scenario& scenario);

} // namespace kanbanflow
