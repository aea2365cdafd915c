#pragma once

#include "scenario/scenario.h"

#include "engine/topology.h"

#include <span>
#include <string_view>

namespace kanbanflow {

class TomlField;

inline constexpr std::int64_t mostItemsOfSource = 1'000'000'000'000;

enum class Scope : std::uint8_t { flow, node, link, pool };

enum class ValueType : std::uint8_t {
    text,
    flag,
    /// One of the key's `choices`.
    word,
    whole,
    /// A whole number, or "unlimited".
    limit,
    number,
    /// These two may be a table by kind.
    duration,
    size,
    /// One name, or a list.
    names,
    durations,
    point,
    /// A number for each kind.
    weights,
    /// A number for each pool.
    units,
    /// A rate from each time on.
    rates,
};

/// What a new value does to a flow that is running.
enum class Effect : std::uint8_t {
    /// The flow starts again.
    restarts,
    /// So too, and other keys depend on it: it is read first, and `--set` may not change it.
    structural,
    /// The flow goes on with it. Sliders and cues can change it.
    live,
    /// It bears only on how the flow is shown.
    cosmetic,
};

/// A node, a link or the whole flow, in a scenario whose links are all in place.
struct KeyOwner {
    const Scenario& scenario;
    const Topology& topology;
    std::int32_t id = none;
};

/// One key of the scenario file. The reader, `--set`, cues, the sliders, the inspector and the
/// manual all take what they know of it from its row.
struct Key {
    struct Storage {
        void (*read)(const Key& key, const TomlField& field, Scenario& scenario,
                     std::int32_t id) = nullptr;
        bool (*isSame)(const Scenario& one, const Scenario& other, std::int32_t id) = nullptr;
    };

    std::string_view name;
    Scope scope = Scope::flow;
    ValueType type = ValueType::text;
    Effect effect = Effect::restarts;
    // All words are English, to be passed to `say`.
    /// What holds if it is left out.
    const char* fallback = "";
    const char* help = "";
    double least = 0;
    double most = 0;
    std::vector<std::string_view> choices;
    /// A key has a storage or, if it is live, a knob.
    Storage storage;
    std::optional<Knob> knob;
    /// For the sliders and the inspector.
    const char* label = "";
    /// The slider stops at every whole number up to `everyStopTo`, and at these.
    int everyStopTo = 0;
    std::vector<double> stops;
    /// Its name alone sets it on every node or link.
    bool standsAlone = false;
    /// Why the key would have no effect here, or null.
    const char* (*whyIdle)(const KeyOwner& subject) = nullptr;
    /// Null if it always is.
    bool (*isWorthSlider)(const KeyOwner& subject) = nullptr;

    bool appliesTo(const KeyOwner& subject) const {
        return whyIdle == nullptr || whyIdle(subject) == nullptr;
    }
    /// The largest value that a live key takes on this node or link.
    double mostFor(const Scenario& scenario, std::int32_t id) const;
};

std::span<const Key> allKeys();
/// To begin a line with.
std::string labelOf(const Key& key);
const Key* findKey(Scope scope, std::string_view name);
/// The key that a knob has; for trays, that of a kanban link.
const Key& keyOf(Knob knob);
const Key& keyOf(const Setting& setting, const Graph& graph);
std::vector<std::string_view> keyNames(Scope scope);

/// The words that a key takes; none if it takes other values.
inline std::vector<std::string_view> wordsOf(const Key& key) {
    return key.type == ValueType::flag ? std::vector<std::string_view>{"false", "true"}
                                       : key.choices;
}
const std::string& nameOf(Scope scope, std::int32_t id, const Graph& graph);
/// The ids of all that has keys of this scope; for the flow, just `none`.
std::vector<std::int32_t> idsIn(Scope scope, const Graph& graph);

/// The settings that a live key's value stands for: several where a time differs by kind.
std::vector<Setting> readSettings(const Key& key, const TomlField& field, const Scenario& scenario,
                                  std::int32_t id);

/// Stores any key's value in the scenario.
void assign(const Key& key, const TomlField& field, Scenario& scenario, std::int32_t id);

} // namespace kanbanflow
