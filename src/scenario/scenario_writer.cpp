#include "scenario/scenario_writer.h"

#include "base/diagnostic.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "base/toml_field.h"
#include "engine/text.h"
#include "engine/topology.h"
#include "scenario/keys.h"
#include "scenario/samples.h"

#include <cmath>
#include <format>
#include <set>
#include <sstream>
#include <toml++/toml.h>

namespace kanbanflow {

namespace {

/// So that the scenario stays within the size that can be read.
constexpr std::size_t mostSamplesInAll = 700'000;

std::string inToml(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string writtenTime(double nanos) {
    // In days, the limit would be rounded to a time beyond it.
    const Unit unit =
        timeUnitFor(nanos > 0.999 * longestDuration ? 3 * 3'600.0 * oneSecond : nanos);
    return std::format("\"{:.10g}{}\"", std::round(nanos) / unit.size, unit.name);
}

std::string usualNameOf(const LinkSpec& link, const Graph& graph) {
    return graph.nodes[link.from.front()].name + '-' + graph.nodes[link.to.front()].name;
}

class ScenarioWriter {
public:
    ScenarioWriter(const Scenario& scenario, const std::string& origin)
        : scenario_(scenario), graph_(scenario.graph), topology_(graph_), origin_(origin),

          isReached_(
              topology_.reach(topology_.sources(), Direction::downstream,
                              [&](NodeId, LinkId by) { return graph_.links[by].weight > 0; })) {}

    std::string write() {
        put("format", "1");
        put("title", inToml(scenario_.title));
        put("description", inToml(scenario_.description), !scenario_.description.empty());
        put("max_in_flight", std::to_string(graph_.maxInFlight), graph_.maxInFlight != unlimited);
        put("threads", std::to_string(graph_.threads), graph_.threads != unlimited);
        put("allow_deadlock", "true", graph_.allowDeadlock);
        for (const PoolSpec& pool : graph_.pools) {
            text_ += "\n[[pool]]\n";
            put("name", inToml(pool.name));
            put("size", std::to_string(pool.size));
            put("cost", exactNumber(pool.cost), pool.cost != 1);
        }
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            if (isReached_[id]) {
                writeNode(id);
            }
        }
        for (LinkId id = 0; id < graph_.linkCount(); ++id) {
            if (isWritten(id)) {
                writeLink(id);
            }
        }
        return std::move(text_);
    }

private:
    void put(std::string_view key, const std::string& value, bool isWanted = true) {
        text_ += isWanted ? std::format("{} = {}\n", key, value) : "";
    }

    bool isWritten(LinkId id) const {
        return graph_.links[id].weight > 0 &&
               std::ranges::any_of(graph_.links[id].from,
                                   [&](NodeId node) { return isReached_[node]; });
    }
    std::ptrdiff_t waysOnFrom(NodeId id) const {
        return std::ranges::count_if(topology_.wiring(id).outputs,
                                     [&](LinkId link) { return isWritten(link); });
    }

    std::string namesOf(const std::vector<NodeId>& ids) const {
        std::vector<std::string> names;
        for (const NodeId id :
             ids | std::views::filter([&](NodeId node) { return isReached_[node]; })) {
            names.push_back(inToml(graph_.nodes[id].name));
        }
        return names.size() == 1 ? names.front() : '[' + joinWith(names, ", ") + ']';
    }

    void writeSamples(NodeId id) {
        // Some room is kept free for each node that is still to be written.
        const std::size_t leastRoom =
            std::min<std::size_t>(8'000, mostSamplesInAll / graph_.nodes.size());
        const std::vector<double>& samples = scenario_.models[id].samples;
        const auto kept = thinnedWithTail(
            samples, roomForSamples_ - ((graph_.nodes.size() - 1 - id) * leastRoom));
        if (!kept) {
            throw InputError(origin_, say("the long times of %1 are too rare to be kept in a "
                                          "scenario of 16 MiB; import fewer rows",
                                          inQuotes(graph_.nodes[id].name)));
        }
        roomForSamples_ -= kept->size();

        put("samples", '[' + joinWith(mapped(*kept, writtenTime), ", ") + ']');
    }

    void writeNode(NodeId id) {
        const NodeSpec& node = graph_.nodes[id];
        const WorkModel& model = scenario_.models[id];
        text_ += "\n[[node]]\n";
        put("name", inToml(node.name));
        put("work",
            inToml(
                std::string(findKey(Scope::node, "work")->choices[std::to_underlying(node.work)])),
            node.work != Work::blocking);
        if (model.samples.empty()) {
            put("time", writtenTime(model.time.otherwise));
            put("cv", std::format("{:.6g}", model.cv), model.cv > 0);
            put("distribution", inToml("lognormal"), model.distribution == Distribution::lognormal);
        } else {
            writeSamples(id);
        }
        put("max_forks", std::to_string(node.maxForks), node.work != Work::arrival);
        put("items", std::to_string(node.items), node.items != unlimited);
        put("failure_rate", std::format("{:.6g}", model.failureRate), model.failureRate > 0);
        put("route", inToml("all"), node.route == Route::all && waysOnFrom(id) > 1);
        put("join", node.joins() ? "true" : inToml("pair"), node.join != Join::no);
        put("ordered", "true", node.ordered && waysOnFrom(id) > 0);
        put("parts", std::to_string(node.parts), node.parts > 1 && waysOnFrom(id) > 0);
        put("batch", std::to_string(node.batch), node.batch > 1);
        put("batch_wait", writtenTime(static_cast<double>(node.batchWait)),
            node.batchWait != never);
        put("uses",
            "{ " +
                joinWith(mapped(node.uses,
                                [&](const Use& use) {
                                    return std::format(
                                        "{} = {}", inToml(graph_.pools[use.pool].name), use.units);
                                }),
                         ", ") +
                " }",
            !node.uses.empty());
        put("cost", exactNumber(model.cost), model.cost != 1);
    }

    void writeLink(LinkId id) {
        const LinkSpec& link = graph_.links[id];
        const auto chooses = [&](NodeId from) {
            return isReached_[from] && graph_.nodes[from].route == Route::one &&
                   waysOnFrom(from) > 1;
        };
        const bool afterArrivals = graph_.nodes[link.from.front()].work == Work::arrival;
        text_ += "\n[[link]]\n";
        put("from", namesOf(link.from));
        put("to", namesOf(link.to));
        put("name", inToml(link.name),
            link.name != usualNameOf(link, graph_) || !isReached_[link.from.front()]);
        put("loop", "true", link.loop);
        put("on_error", "true", link.onError);
        put("policy", inToml("unbounded"),
            link.policy == Policy::unbounded && !link.loop && !afterArrivals);
        put(link.policy == Policy::kanban ? "wip" : "capacity", std::to_string(link.trays),
            link.policy != Policy::unbounded && link.trays != usualTrays);
        put("release", inToml("early"), link.earlyRelease);
        put("max_passes", std::to_string(link.maxPasses), link.maxPasses != unlimited);
        put("weight", std::format("{:.6g}", link.weight),
            !link.onError && std::ranges::any_of(link.from, chooses));
    }

    const Scenario& scenario_;
    const Graph& graph_;
    Topology topology_;
    const std::string& origin_;

    std::vector<bool> isReached_;
    std::size_t roomForSamples_ = mostSamplesInAll;
    std::string text_;
};

} // namespace

NodeId addInstantNode(Scenario& scenario, const std::string& name) {
    scenario.graph.nodes.push_back({.name = name});
    scenario.models.push_back({.time = {0}});
    // So that it takes none of a limited number of threads.
    scenario.graph.nodes.back().work =
        scenario.graph.threads == unlimited ? Work::blocking : Work::async;
    return scenario.graph.nodeCount() - 1;
}

void makeNamesUnique(Graph& graph) {
    std::set<std::string> taken{""};
    const auto claim = [&](std::string& name) {
        while (!taken.insert(name).second) {
            name += '\'';
        }
    };
    std::ranges::for_each(graph.nodes, claim, &NodeSpec::name);
    std::ranges::for_each(graph.pools, claim, &PoolSpec::name);
    for (LinkSpec& link : graph.links) {
        link.name = link.name.empty() && hasBothEnds(link) ? usualNameOf(link, graph) : link.name;
        claim(link.name);
    }
}

std::string tomlOf(const Scenario& scenario, const std::string& origin) {
    return ScenarioWriter(scenario, origin).write();
}

} // namespace kanbanflow
