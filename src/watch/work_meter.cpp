#include "watch/work_meter.h"

#include "engine/text.h"
#include "scenario/scenario_writer.h"

#include <cmath>

namespace kanbanflow {

namespace {

/// More forks can change a node's times, so the old ones go once there are this many new.
constexpr std::size_t enoughTimes = 20;
constexpr std::size_t mostTimesInAll = 1'000'000;

/// A link has one weight for all its producers. These give each link its share of all products.
void fitWeights(Graph& graph, const std::vector<double>& sentByNode,
                const std::vector<double>& takenByLink) {
    constexpr int rounds = 200;
    const Topology topology(graph);
    const auto isFitted = [&](const LinkSpec& link) {
        return !link.onError &&
               std::ranges::any_of(link.from, [&](NodeId id) { return sentByNode[id] > 0; });
    };
    for (int round = 0; round < rounds; ++round) {
        std::vector<double> offered(graph.links.size());
        for (NodeId id = 0; id < graph.nodeCount(); ++id) {
            const auto& outputs = topology.wiring(id).outputs;
            const double all = std::ranges::fold_left(outputs, 0.0, [&](double sum, LinkId link) {
                return sum + graph.links[link].weight;
            });
            for (const LinkId link : outputs) {
                offered[link] += all > 0 ? sentByNode[id] / all : 0;
            }
        }
        for (auto&& [link, taken, perWeight] : std::views::zip(graph.links, takenByLink, offered)) {
            link.weight = !isFitted(link) ? link.weight : perWeight > 0 ? taken / perWeight : 0;
        }
    }
}

} // namespace

WorkMeter::WorkMeter(Graph graph)
    : graph_(std::move(graph)),
      mostTimes_(std::min<std::size_t>(mostTimesInAll / graph_.nodes.size(), 100'000)),
      nodes_(graph_.nodes.size()), productsByLink_(graph_.links.size()) {}

void WorkMeter::started(Nanos now, const Job& job, Nanos /*duration*/) {
    slotFor(starts_, job.id) = {now, job.node};
    ++nodes_[job.node].begun;
}

void WorkMeter::finished(Nanos now, JobId job, const Outcome& outcome) {
    const auto [at, id] = starts_[job];
    NodeRecord& node = nodes_[id];
    if (outcome.result == Result::exhausted) {
        --node.begun;
        return;
    }
    ++jobCount_;
    ++node.jobs;
    addTime(node, static_cast<double>(now - at));
    if (outcome.result != Result::passed) {
        ++node.failures;
        return;
    }
    for (const LinkId link :
         outcome.links | std::views::filter([](LinkId each) { return each != none; })) {
        ++node.products;
        ++productsByLink_[link];
        if (auto& producers = graph_.links[link].from; !std::ranges::contains(producers, id)) {
            producers.push_back(id);
        }
    }
}

void WorkMeter::addTime(NodeRecord& node, double time) const {
    node.times.push_back(time);
    node.sumOfTimes += time;
    while (
        node.times.size() > mostTimes_ ||
        (node.timesBeforeChange > 0 && node.times.size() - node.timesBeforeChange >= enoughTimes)) {
        node.sumOfTimes -= node.times.front();
        node.times.pop_front();
        node.timesBeforeChange -= node.timesBeforeChange > 0 ? 1 : 0;
    }
}

void WorkMeter::changed(Nanos /*now*/, const Setting& setting) {
    graph_.apply(setting);
    for (NodeRecord& node : nodes_) {
        node.timesBeforeChange =
            setting.knob == Knob::items ? node.timesBeforeChange : node.times.size();
    }
}

std::vector<double> WorkMeter::meanTimes() const {
    return mapped(nodes_, [](const NodeRecord& node) {
        return node.sumOfTimes / std::max(1.0, static_cast<double>(node.times.size()));
    });
}

bool WorkMeter::hasEnough() const {
    return jobCount_ > 0 && std::ranges::all_of(nodes_, [](const NodeRecord& node) {
               return node.begun == 0 || node.jobs > 0;
           });
}

Scenario WorkMeter::model() const {
    Scenario model{.graph = graph_};
    for (auto&& [node, record] : std::views::zip(model.graph.nodes, nodes_)) {
        node.items = unlimited;
        node.parts = 1;
        WorkModel& work = model.models.emplace_back();
        work.time.otherwise = 0;
        work.samples.assign_range(record.times);
        work.failureRate = record.failures / std::max(1.0, record.jobs);
    }
    for (LinkSpec& link : model.graph.links) {
        // A procedure has never come this way.
        if (link.from.empty()) {
            link.from = {0};
            link.weight = 0;
        }
    }
    fitRoutes(model);
    makeNamesUnique(model.graph);
    return model;
}

void WorkMeter::fitRoutes(Scenario& model) const {
    Graph& graph = model.graph;
    std::vector<double> taken = productsByLink_;
    std::vector<double> sent(nodes_.size() + 1);
    const NodeId end = graph.nodeCount();
    for (const auto [id, record] : std::views::enumerate(nodes_)) {
        NodeSpec& node = graph.nodes[id];
        if (node.route == Route::all || record.products == 0) {
            continue;
        }
        // Each job makes as many parts as any does on average, and those too many end at once.
        const double passed = record.jobs - record.failures;
        node.parts = node.batch > 1
                         ? 1
                         : static_cast<int>(std::min<double>(std::ceil(record.products / passed),
                                                             limits::traysPerLink));
        sent[id] =
            node.batch > 1 ? record.products : std::max(record.products, node.parts * passed);
        if (sent[id] > record.products) {
            graph.links.push_back(
                {.from = {static_cast<NodeId>(id)}, .to = {end}, .policy = Policy::unbounded});
            taken.push_back(sent[id] - record.products);
        }
    }
    if (taken.size() > productsByLink_.size()) {
        addInstantNode(model, say("done"));
    }
    fitWeights(graph, sent, taken);
}

} // namespace kanbanflow
