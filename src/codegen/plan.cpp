#include "codegen/plan.h"

#include "codegen/library_code.h"
#include "scenario/samples.h"

#include "engine/shape_errors.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace kanbanflow::code {
namespace {

constexpr std::size_t mostSamples = 20;

void noteIf(bool applies, const char* note, Plan& plan) {
    if (applies && !std::ranges::contains(plan.notes, note)) {
        plan.notes.emplace_back(note);
    }
}

void noteWhatIsLeftOut(const Scenario& scenario, Plan& plan) {
    const Graph& graph = scenario.graph;
    noteIf(!scenario.cues.empty(), "Left out: the cues, which change the flow while it runs.",
           plan);
    noteIf(graph.seed != Graph().seed, "Left out: the seed. Each run draws other numbers.", plan);
    noteIf(scenario.hasArrivals() && graph.maxInFlight != unlimited,
           "At maxInFlight an arrival waits here, where the scenario's would fail.", plan);
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const NodeSpec& node = graph.nodes[id];
        const ByKind& size = scenario.models[id].size;
        noteIf(node.stalled > 0, "Left out: stalled forks. None hangs here.", plan);
        noteIf(node.work == Work::dedicated,
               "Left out: dedicated threads. A fork holds a thread only while it works.", plan);
        noteIf(node.work == Work::cpu, "CPU work sleeps here, and burns no core.", plan);
        noteIf(size.otherwise > 0 || !size.values.empty(),
               "Left out: the items' sizes, which only feed the memory gauge.", plan);
    }
    for (const LinkSpec& link : graph.links) {
        noteIf(link.mayLose(), "Left out: losses. A product waits as long as it takes here.", plan);

        noteIf(link.policy == Policy::kanban && !link.when.empty(),
               "A fork needs a tray of each kanban link here, whatever its item's kind.", plan);
    }
}

void makeItEnd(Plan& plan) {
    const auto lift = [&](auto& limit) {
        noteIf(limit == 0, "A limit of 0 would halt the program for ever, so it is 1 here.", plan);
        limit += limit == 0 ? 1 : 0;
    };
    lift(plan.graph.threads);
    lift(plan.graph.maxInFlight);
    for (NodeSpec& node : plan.graph.nodes) {
        lift(node.maxForks);
        for (const Use use : node.uses) {
            int& size = plan.graph.pools[use.pool].size;
            noteIf(size < use.units, "A pool that is too small for one job is larger here.", plan);
            size = std::max(size, use.units);
        }
    }
    for (LinkSpec& link : plan.graph.links) {
        if (link.policy == Policy::kanban) {
            lift(link.trays);
        }
    }
    const Topology topology(plan.graph);
    for (const NodeId source : topology.sources()) {
        std::int64_t& items = plan.graph.nodes[source].items;
        items = items == unlimited ? itemsOfEndlessSource : items;
    }
}

void shortenSamples(Plan& plan) {
    for (WorkModel& model : plan.models) {
        if (model.samples.size() > mostSamples) {
            model.samples = thinned(model.samples, mostSamples);
            noteIf(true, "A long list of samples is cut down to a few with the same mean.", plan);
        }
    }
}

void replaceSchedules(Plan& plan) {
    for (WorkModel& model : plan.models) {
        if (!model.schedule.stretches.empty()) {
            model.time = {std::round(model.meanTimes().front()), {}};
            model.schedule = {};
            noteIf(true, "Left out: the schedule. Items come at its mean rate here.", plan);
        }
    }
}

/// The library limits the passes only of a node's own retries, which need no link.
void findRetries(Plan& plan) {
    const Topology topology(plan.graph);
    plan.graph.links.clear();
    for (LinkId id = 0; id < topology.graph().linkCount(); ++id) {
        LinkSpec link = topology.link(id);
        const NodeId node = link.from.front();
        const auto isPlain = [&](LinkId input) { return !topology.link(input).onError; };
        if (topology.wiring(node).retryLink == id && link.from == link.to && link.to.size() == 1 &&
            !topology.wiring(node).isSource() && topology.node(node).join == Join::no &&
            !topology.node(node).ordered &&
            std::ranges::all_of(topology.wiring(node).inputs, isPlain)) {
            plan.retries[node] = link.maxPasses;
        } else if (std::exchange(link.maxPasses, unlimited) != unlimited && link.onError) {
            noteIf(true, "Left out: a loop with a limit on retries. Failed work ends here.", plan);
        } else {
            noteIf(topology.link(id).maxPasses != unlimited,
                   "Left out: the limit on passes of a loop.", plan);
            plan.graph.links.push_back(link);
        }
    }
}

/// A Batch of plain items makes a plain product of each.
void keepPlainBatches(Plan& plan) {
    const Topology topology(plan.graph);
    for (NodeId id = 0; id < plan.graph.nodeCount(); ++id) {
        NodeSpec& node = plan.graph.nodes[id];
        const auto& inputs = topology.wiring(id).inputs;
        if (node.batch > 1 &&
            (node.parts > 1 || node.join != Join::no || node.work == Work::async ||
             !plan.models[id].time.values.empty() || topology.link(inputs.front()).onError)) {
            node.batch = 1;
            noteIf(true, "Left out: a batch. A job takes one product here.", plan);
        }
    }
}

void keepTimesThatDiffer(Plan& plan) {
    const Topology topology(plan.graph);
    std::vector<std::optional<ByKind>> times(plan.models.size());
    for (Kind kind = none; kind < std::ssize(plan.graph.kinds); ++kind) {
        const std::vector<bool> visited = topology.nodesVisitedBy(kind);
        for (NodeId id = 0; id < plan.graph.nodeCount(); ++id) {
            const double time = plan.models[id].time.of(kind);
            std::optional<ByKind>& kept = times[id];
            if (!visited[id]) {
                continue;
            }
            if (!kept) {
                kept = ByKind{time, {}};
            } else if (time != kept->otherwise) {
                kept->values[kind] = time;
            }
        }
    }
    for (NodeId id = 0; id < plan.graph.nodeCount(); ++id) {
        ByKind& time = plan.models[id].time;
        time = times[id].value_or(ByKind{time.otherwise, {}});
    }
}

/// An arrival is a source like any other, but that it takes no thread from a limited pool.
void replaceArrivals(Plan& plan) {
    for (NodeSpec& node : plan.graph.nodes) {
        if (node.work == Work::arrival) {
            node.work = plan.graph.threads == unlimited ? Work::blocking : Work::async;
        }
    }
}

/// It takes no time, and is written before `next`, or last if that is none.
NodeId addNode(NodeSpec node, const char* remark, NodeId next, Plan& plan) {
    const NodeId id = plan.graph.nodeCount();
    plan.graph.nodes.push_back(std::move(node));
    plan.models.push_back({.time = {}});
    plan.order.insert(std::ranges::find(plan.order, next), id);
    plan.remarks[id] = remark;
    return id;
}

void catchFailures(Plan& plan) {
    const Topology topology(plan.graph);
    LinkSpec link{.policy = Policy::unbounded, .onError = true};
    for (NodeId id = 0; id < plan.graph.nodeCount(); ++id) {
        if (plan.models[id].failureRate > 0 && topology.wiring(id).errorLink == none) {
            link.from.push_back(id);
        }
    }
    if (!link.from.empty()) {
        link.to = {addNode({.name = "Dropped"},
                           "With no error link, one failure would end the run.", none, plan)};
        plan.graph.links.push_back(link);
    }
}

/// A source or join takes no loop link, and its Failure has no product. So a new node starts or
/// joins the items, and the old one only works on them.
void separateSourcesAndJoins(Plan& plan) {
    const Topology topology(plan.graph);
    for (NodeId id = 0; id < topology.graph().nodeCount(); ++id) {
        const Wiring& wiring = topology.wiring(id);
        NodeSpec& node = plan.graph.nodes[id];
        if ((!wiring.isSource() && node.join == Join::no) ||
            (wiring.loopInputs.empty() && wiring.errorLink == none)) {
            continue;
        }
        const NodeSpec front{.name = node.name + (node.join != Join::no ? " parts" : " items"),
                             .join = std::exchange(node.join, Join::no),
                             .items = std::exchange(node.items, unlimited),
                             .kinds = std::exchange(node.kinds, {})};
        const NodeId added = addNode(
            front, "An extra step: only a node with one input can get its item back.", id, plan);
        for (const LinkId input : wiring.inputs) {
            plan.graph.links[input].to = {added};
        }
        plan.graph.links.push_back(
            {.from = {added}, .to = {id}, .trays = topology.node(id).maxForks});
    }
}

/// A node has one type of input, so an error link may lead only to one that takes nothing else.
void unwrapFailures(Plan& plan) {
    const Topology topology(plan.graph);
    const auto isPrivateErrorLink = [&](LinkId id) {
        return topology.link(id).onError && topology.link(id).to.size() == 1;
    };
    for (LinkId id = 0; id < topology.graph().linkCount(); ++id) {
        const LinkSpec& link = topology.link(id);
        const NodeId consumer = link.to.front();
        const bool fits = topology.node(consumer).join == Join::no &&
                          topology.wiring(consumer).errorLink == none &&
                          std::ranges::all_of(topology.linksAt(consumer, Direction::upstream),
                                              isPrivateErrorLink);
        if (!link.onError || fits) {
            continue;
        }
        const NodeId added = addNode(
            {.name = link.name}, "An extra step, to take the item out of its Failure.", none, plan);
        plan.graph.links[id] = {.from = link.from,
                                .to = {added},
                                .policy = link.policy == Policy::unbounded ? link.policy
                                                                           : Policy::bounded,
                                .onError = true};
        LinkSpec& onward = plan.graph.links.emplace_back(link);
        onward.from = {added};
        onward.onError = false;
    }
}

/// The library's check of loops sees no kinds, nor that a retry comes before its node's split.
void replaceRefusedLoops(Plan& plan) {
    Graph asBuilt = plan.graph;
    for (LinkSpec& link : asBuilt.links) {
        link.when.clear();
    }
    if (shapeErrorsOf(Topology(asBuilt)).empty()) {
        return;
    }
    for (LinkSpec& link : plan.graph.links) {
        noteIf(link.loop, "The library refuses these loops, so their links are only unbounded.",
               plan);
        plan.graph.allowDeadlock |= std::exchange(link.loop, false);
    }
}

/// Beside a link with a predicate, one with none would get only what that refuses.
void findLinksTakingAll(Plan& plan) {
    const Topology topology(plan.graph);
    std::vector<LinkId> asking;
    for (LinkId id = 0; id < plan.graph.linkCount(); ++id) {
        if (!topology.link(id).when.empty()) {
            asking.push_back(id);
        }
    }
    while (!asking.empty()) {
        const LinkSpec& link = topology.link(asking.back());
        asking.pop_back();
        for (const NodeId producer : link.from) {
            for (const LinkId rival : topology.wiring(producer).outputs) {
                if (topology.node(producer).route == Route::one &&
                    topology.link(rival).when.empty() && plan.takingAll.insert(rival).second) {
                    asking.push_back(rival);
                }
            }
        }
    }
}

} // namespace

Plan planFor(const Scenario& scenario) {
    Plan plan{.graph = scenario.graph, .models = scenario.models};
    plan.order.resize(plan.models.size());
    std::ranges::iota(plan.order, 0);
    noteWhatIsLeftOut(scenario, plan);
    makeItEnd(plan);
    shortenSamples(plan);
    if (scenario.procedure) {
        noteIf(plan.graph.threads != unlimited,
               "Left out: the limit on threads, which a ProceduralFlow lacks.", plan);
        noteIf(plan.models.front().meanTimes().front() > 0,
               "Left out: the source's time. Items start as soon as there is room.", plan);
        return plan;
    }
    keepTimesThatDiffer(plan);
    replaceSchedules(plan);
    replaceArrivals(plan);
    findRetries(plan);
    catchFailures(plan);
    separateSourcesAndJoins(plan);
    unwrapFailures(plan);
    keepPlainBatches(plan);
    replaceRefusedLoops(plan);
    findLinksTakingAll(plan);
    return plan;
}

} // namespace kanbanflow::code
