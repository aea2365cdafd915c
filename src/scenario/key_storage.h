#pragma once

#include "base/quantity.h"
#include "base/suggestion.h"
#include "base/toml_field.h"
#include "engine/text.h"
#include "scenario/keys.h"
#include "scenario/random_draws.h"

#include <set>

namespace kanbanflow {

// How the keys that are not live are read, and where they are kept. Only the table of keys includes
// this.

inline constexpr double mostWeight = 1e9;

inline Kind kindNamed(const std::string& name, const TomlField& field, const Graph& graph) {
    const auto found = std::ranges::find(graph.kinds, name);
    if (found == graph.kinds.end()) {
        field.fail(say("no source lists the kind %1 in its \"kinds\"", inQuotes(name)) +
                       didYouMean(name, {graph.kinds.begin(), graph.kinds.end()}),
                   TomlField::Code::unknownName);
    }
    return static_cast<Kind>(found - graph.kinds.begin());
}

inline std::string readName(const TomlField& field, Graph& /*graph*/) {
    std::string name = field.text();
    if (name.find_first_not_of(" \t") == std::string::npos) {
        field.fail(say("a name must not be empty"));
    }
    return name;
}

/// Those that exist.
inline std::vector<NodeId> readNodes(const TomlField& field, const Graph& graph) {
    std::vector<NodeId> ids;
    for (const TomlField& element : field.elements()) {
        const auto found = std::ranges::find_if(
            graph.nodes, [&](const NodeSpec& node) { return element.is(node.name); });
        const auto id = static_cast<NodeId>(found - graph.nodes.begin());
        if (found != graph.nodes.end() && !std::ranges::contains(ids, id)) {
            ids.push_back(id);
        } else if (field.hasTooManyErrors()) {
            break;
        } else {
            element.tryTo([&] {
                const std::string name = element.text();
                std::vector<std::string_view> names(graph.nodes.size());
                std::ranges::transform(graph.nodes, names.begin(), &NodeSpec::name);
                element.fail(found != graph.nodes.end()
                                 ? say("%1 is in this list twice", inQuotes(name))
                                 : say("there is no node %1", inQuotes(name)) +
                                       didYouMean(name, names),
                             TomlField::Code::unknownName);
            });
        }
    }
    return ids;
}

inline void readFormat(const Key& /*key*/, const TomlField& field, Scenario& /*scenario*/,
                       std::int32_t /*id*/) {
    constexpr int currentFormat = 1;
    if (const auto format = field.whole(1, unlimited); format > currentFormat) {
        field.fail(
            say("this file has format %1, and this version reads up to %2; use a newer KanbanFlow",
                format, currentFormat));
    }
}

inline std::vector<KindShare> readKinds(const TomlField& field, Graph& graph) {
    constexpr std::size_t mostKinds = 64;
    std::vector<KindShare> kinds;
    for (const TomlField& entry : field.entries()) {
        if (!std::ranges::contains(graph.kinds, entry.key())) {
            if (graph.kinds.size() == mostKinds) {
                entry.failAtKey(say("more than %1 kinds, which is the limit", mostKinds));
            }
            graph.kinds.push_back(entry.key());
        }
        kinds.push_back({kindNamed(entry.key(), entry, graph), entry.number(0, mostWeight)});
    }
    if (std::ranges::none_of(kinds, [](const KindShare& kind) { return kind.weight > 0; })) {
        field.fail(say("\"kinds\" needs a kind with a weight above 0"));
    }
    return kinds;
}

inline ByKind readSize(const TomlField& field, const Graph& graph) {
    if (!field.isTable()) {
        return {field.bytes(), {}};
    }
    ByKind size;
    for (const TomlField& entry : field.entries()) {
        size.values[kindNamed(entry.key(), entry, graph)] = entry.bytes();
    }
    return size;
}

inline std::vector<double> readSamples(const TomlField& field, const Graph& /*graph*/) {
    return mapped(field.elements(), &TomlField::duration);
}

inline Position readPosition(const TomlField& field, const Graph& /*graph*/) {
    constexpr double farthest = 1e5;
    const auto numbers = field.elements();
    if (numbers.size() != 2) {
        field.fail(say("\"position\" must be two numbers, as in [400, 0]"));
    }
    return {numbers[0].number(-farthest, farthest), numbers[1].number(-farthest, farthest)};
}

inline std::vector<Kind> readWhen(const TomlField& field, const Graph& graph) {
    std::set<Kind> when;
    for (const TomlField& element : field.elements()) {
        when.insert(kindNamed(element.text(), element, graph));
    }
    return {when.begin(), when.end()};
}

inline Join readJoin(const TomlField& field, const Graph& /*graph*/) {
    if (field.is("pair")) {
        return Join::pair;
    }
    const auto joins = attempt([&] { return field.flag(); });
    if (!joins) {
        field.fail(say(R"("join" must be true, false or "pair")"));
    }
    return *joins ? Join::sameItem : Join::no;
}

inline std::vector<Use> readUses(const TomlField& field, const Graph& graph) {
    std::vector<Use> uses;
    for (const TomlField& entry : field.entries()) {
        const auto pool = std::ranges::find(graph.pools, entry.key(), &PoolSpec::name);
        if (pool == graph.pools.end()) {
            const auto names = mapped(
                graph.pools, [](const PoolSpec& known) { return std::string_view(known.name); });
            entry.failAtKey(say("there is no [[pool]] named %1", inQuotes(entry.key())) +
                                didYouMean(entry.key(), names),
                            TomlField::Code::unknownName);
        }
        uses.push_back({static_cast<PoolId>(pool - graph.pools.begin()),
                        static_cast<int>(entry.whole(1, limits::unitsPerPool))});
    }
    return uses;
}

inline void readSchedule(const Key& /*key*/, const TomlField& field, Scenario& scenario,
                         std::int32_t id) {
    constexpr std::size_t mostStretches = 10'000;
    Schedule& schedule = scenario.models[id].schedule;
    std::map<double, double> rates;
    for (const TomlField& entry : field.entries()) {
        const auto from = parseDuration(entry.key());
        if (!from || *from < 0 || *from > longestDuration ||
            (schedule.period > 0 && *from >= schedule.period)) {
            entry.failAtKey(say("%1 is no time within the schedule; write one as in \"8h\"",
                                inQuotes(entry.key())));
        }
        const auto isWrittenAsZero =
            attempt([&] { return parseRate(entry.text()) == 0.0; }).value_or(false) ||
            attempt([&] { return entry.number(0, 0); });
        const double gap = isWrittenAsZero ? noLimit : entry.workTime();
        if (gap < 1 || rates.size() == mostStretches || !rates.emplace(*from, 1 / gap).second) {
            entry.fail(say(
                "a schedule takes one rate for each of up to %1 times, as in \"8h\" = \"120/h\"",
                mostStretches));
        }
    }
    if (std::ranges::none_of(rates | std::views::values, [](double rate) { return rate > 0; })) {
        field.fail(say("\"schedule\" needs a rate above 0"));
    }
    // Nothing arrives before the first time.
    rates.emplace(0, 0);
    schedule.stretches = mapped(
        rates, [](const auto& entry) { return Schedule::Stretch{entry.first, entry.second}; });
}

inline void readPeriod(const Key& /*key*/, const TomlField& field, Scenario& scenario,
                       std::int32_t id) {
    Schedule& schedule = scenario.models[id].schedule;
    if (field.duration() <= (schedule.stretches.empty() ? 0 : schedule.stretches.back().from)) {
        field.fail(say("\"period\" must be longer than the schedule's last time"));
    }
    schedule.period = field.duration();
}

inline bool isSameSchedule(const Scenario& one, const Scenario& other, std::int32_t id) {
    return one.models[id].schedule == other.models[id].schedule;
}

inline void readPatienceCv(const Key& key, const TomlField& field, Scenario& scenario,
                           std::int32_t id) {
    scenario.graph.links[id].patienceCv = field.number(0, key.most);
    scenario.graph.links[id].drawFactor = drawGammaFactor;
}

template <class Value, class Owner>
auto& memberIn(auto& scenario, std::int32_t id, Value Owner::* member) {
    if constexpr (std::is_same_v<Owner, NodeSpec>) {
        return scenario.graph.nodes[id].*member;
    } else if constexpr (std::is_same_v<Owner, WorkModel>) {
        return scenario.models[id].*member;
    } else if constexpr (std::is_same_v<Owner, LinkSpec>) {
        return scenario.graph.links[id].*member;
    } else if constexpr (std::is_same_v<Owner, PoolSpec>) {
        return scenario.graph.pools[id].*member;
    } else if constexpr (std::is_same_v<Owner, Graph>) {
        return scenario.graph.*member;
    } else {
        return scenario.*member;
    }
}

/// For a key that is kept in this member. Text, a word or a number needs no `reader`.
template <auto member, auto reader = nullptr>
inline constexpr Key::Storage storedIn{
    [](const Key& key, const TomlField& field, Scenario& scenario, std::int32_t id) {
        auto& value = memberIn(scenario, id, member);
        using Value = std::remove_reference_t<decltype(value)>;
        if constexpr (!std::is_null_pointer_v<decltype(reader)>) {
            value = reader(field, scenario.graph);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            value = field.text();
        } else if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
            value = static_cast<Value>(key.type == ValueType::flag ? field.flag()
                                                                   : field.oneOf(key.choices));
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(
                field.whole(std::llround(key.least), Setting{.value = key.most}.count()));
        } else {
            value = key.type == ValueType::duration ? field.duration()
                                                    : field.number(key.least, key.most);
        }
    },
    [](const Scenario& one, const Scenario& other, std::int32_t id) {
        return memberIn(one, id, member) == memberIn(other, id, member);
    }};

} // namespace kanbanflow
