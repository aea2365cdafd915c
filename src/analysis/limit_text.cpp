#include "analysis/limit_text.h"

#include "base/quantity.h"
#include "base/suggestion.h"

#include "engine/text.h"

#include <cmath>
#include <format>

namespace kanbanflow {
namespace {

/// Whether the link is on the quicker branch between a split and its join.
bool isShortSideOfDiamond(LinkId id, const Graph& graph, const Traffic& traffic) {
    const Topology topology(graph);
    const auto timeToJoin = [&](LinkId start) -> std::optional<double> {
        double time = 0;
        NodeId at = graph.links[start].to.front();
        for (int steps = 0; !graph.nodes[at].joins(); ++steps) {
            if (topology.wiring(at).outputs.size() != 1 || steps == graph.nodeCount()) {
                return {};
            }
            time += traffic.nodes[at].demand;
            at = graph.links[topology.wiring(at).outputs.front()].to.front();
        }
        return time;
    };
    NodeId split = graph.links[id].from.front();
    for (int steps = 0; graph.nodes[split].route != Route::all; ++steps) {
        if (topology.wiring(split).inputs.size() != 1 || steps == graph.nodeCount()) {
            return false;
        }
        id = topology.wiring(split).inputs.front();
        split = graph.links[id].from.front();
    }
    const auto own = timeToJoin(id);
    return own && std::ranges::any_of(topology.wiring(split).outputs,
                                      [&](LinkId other) { return timeToJoin(other) > own; });
}

} // namespace

LimitText limitTextOf(const Bound& bound, const Scenario& scenario, const Traffic& traffic) {
    using enum Bound::Type;
    const Graph& graph = scenario.graph;
    const std::string allowed = formatRate(bound.perSecond(), scenario.rateBasis());
    const std::string name = inQuotes(bound.name(graph));
    const std::string count = exactNumber(bound.units);
    const std::string held = formatDuration(bound.secondsPerItem * oneSecond);
    const auto units = [&](const char* one, const char* many) {
        return say(bound.units == 1 ? one : many, count, held, allowed);
    };
    const auto gist = [&](const char* one, const char* many) {
        return say(bound.units == 1 ? one : many, count, rateInWords(bound.perSecond(), scenario));
    };
    if (bound.type == forks) {
        const double visits = traffic.nodes[bound.id].visits;
        return {say("%1 is the bottleneck", name),
                say(bound.units == 1 ? sayLater("Its one %2 can do %3")
                                     : sayLater("Its %1 %2 can do %3"),
                    count, scenario.workerWord(bound.id, bound.units != 1),
                    rateInWords(bound.perSecond(), scenario)),
                std::abs(visits - 1) < 0.01
                    ? units(sayLater("%1 fork at %2 an item allows %3"),
                            sayLater("%1 forks at %2 an item allow %3"))
                    : say("maxForks %1 at %2 a job, and %3 jobs for each item completed, allow %4",
                          count, formatDuration(bound.secondsPerItem / visits * oneSecond),
                          formatNumber(visits), allowed)};
    }
    if (bound.type == pool) {
        return {say("%1 is the bottleneck", name),
                gist(sayLater("The one in this pool can do %2"),
                     sayLater("The %1 in this pool can do %2")),
                units(sayLater("a pool of %1, needed for %2 an item, allows %3"),
                      sayLater("a pool of %1, needed for %2 an item, allows %3"))};
    }
    if (bound.type == threads) {
        return {say("The thread pool is the limit"),
                gist(sayLater("Its one thread can do %2"), sayLater("Its %1 threads can do %2")),
                units(sayLater("%1 thread at %2 an item allows %3"),
                      sayLater("%1 threads at %2 an item allow %3"))};
    }
    if (bound.type != trays) {
        return {say("max_in_flight is the limit"),
                gist(sayLater("With one item in the flow at a time, it can do %2"),
                     sayLater("With %1 items in the flow at a time, it can do %2")),
                units(sayLater("%1 place at %2 an item allows %3"),
                      sayLater("%1 places at %2 an item allow %3"))};
    }
    const std::string evidence = units(sayLater("%1 tray at %2 an item allows %3"),
                                       sayLater("%1 trays at %2 an item allow %3"));
    const std::string carried =
        gist(sayLater("One tray can carry %2"), sayLater("%1 trays can carry %2"));
    if (const double unused = traffic.links[bound.id].unused / bound.secondsPerItem;
        unused >= 0.25) {
        return {say("Trays of %1 that are claimed and not used are the limit", name), carried,
                say("%1, and %2 of that time is for products that go another way", evidence,
                    formatPercent(unused))};
    }
    return {isShortSideOfDiamond(bound.id, graph, traffic)
                ? say("The trays of %1, on the quicker way to the join, are the limit", name)
                : say("The trays of %1 are the limit", name),
            carried, evidence};
}

std::string describe(const Bound& bound, const Graph& graph) {
    const std::string name = inQuotes(bound.name(graph));
    const std::array words{name,
                           say("the arrivals of %1", name),
                           say("the trays of %1", name),
                           std::string("max_in_flight"),
                           say("the thread pool"),
                           say("the pool %1", name)};
    return words.at(static_cast<std::size_t>(bound.type));
}

std::string inWords(std::vector<std::string> names) {
    if (const std::size_t count = names.size(); count > mostNames) {
        names.resize(mostNames);
        return say("%1 and %2 more", joinWith(names, ", "), count - mostNames);
    }
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : say("%1 and %2", joinWith(names, ", "), last);
}

std::string rateInWords(double perSecond, const Scenario& scenario) {
    const Unit unit = rateUnitFor(scenario.rateBasis());
    const std::string count = formatNumber(perSecond * unit.size / oneSecond);
    const char* each = unit.name == "s"     ? sayLater("%1 a second")
                       : unit.name == "min" ? sayLater("%1 a minute")
                       : unit.name == "h"   ? sayLater("%1 an hour")
                                            : sayLater("%1 a day");
    return say(each, count + ' ' + scenario.itemWord(count != "1"));
}

std::string formatPercent(double share) { return std::format("{:.0f}%", 100 * share); }

std::string formatRate(const Measured& perSecond, Nanos typicalTime) {
    return formatRoughRate(perSecond.value, perSecond.margin(), typicalTime);
}

std::string knownDuration(const Measured& nanos) {
    return formatRoughDuration(nanos.value, nanos.margin());
}

} // namespace kanbanflow
