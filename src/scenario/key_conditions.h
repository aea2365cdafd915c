#pragma once

#include "engine/text.h"
#include "scenario/keys.h"

namespace kanbanflow {

// When a key has an effect, and when it is worth a slider. Only the table of keys includes this.

inline const char* ifSampled(const KeyOwner& node) {
    return node.scenario.models[node.id].samples.empty()
               ? nullptr
               : sayLater("its times are drawn from its \"samples\"");
}

inline const char* ifSampledOrScheduled(const KeyOwner& node) {
    return node.scenario.models[node.id].schedule.stretches.empty()
               ? ifSampled(node)
               : sayLater("its rates are those of its \"schedule\"");
}

inline const char* unlessArrivals(const KeyOwner& node) {
    return node.topology.node(node.id).work == Work::arrival
               ? ifSampled(node)
               : sayLater("its work is not \"arrival\"");
}

inline const char* unlessScheduled(const KeyOwner& node) {
    return node.scenario.models[node.id].schedule.stretches.empty()
               ? sayLater("it has no \"schedule\"")
               : nullptr;
}

inline const char* unlessSource(const KeyOwner& node) {
    return node.topology.wiring(node.id).isSource()
               ? nullptr
               : sayLater("only a source starts items, and a link leads to this node");
}

inline const char* ifCompiled(const KeyOwner& subject) {
    return subject.scenario.procedure ? sayLater("the flow's procedure decides that") : nullptr;
}

inline const char* ifArrivals(const KeyOwner& node) {
    return node.topology.node(node.id).work == Work::arrival ? sayLater("arrivals are no work")
                                                             : ifCompiled(node);
}

inline const char* ifNothingToBatch(const KeyOwner& node) {
    if (node.topology.node(node.id).join == Join::pair) {
        return sayLater("it pairs products");
    }
    return node.topology.wiring(node.id).isSource() ? sayLater("a source takes no products")
                                                    : ifCompiled(node);
}

inline const char* ifSink(const KeyOwner& node) {
    return node.topology.wiring(node.id).isSink() ? sayLater("no link leads on from it")
                                                  : ifCompiled(node);
}

inline const char* unlessLoop(const KeyOwner& link) {
    return link.topology.link(link.id).loop ? ifCompiled(link) : sayLater("it is not a loop link");
}

inline const char* ifNeverFull(const KeyOwner& link) {
    return link.topology.link(link.id).policy == Policy::bounded
               ? ifCompiled(link)
               : sayLater("it is not a bounded link");
}

inline bool takesBatches(const KeyOwner& node) { return node.topology.node(node.id).batch > 1; }
inline bool waitsForBatches(const KeyOwner& node) {
    return node.topology.node(node.id).batchWait != never;
}
inline bool hasPatience(const KeyOwner& link) {
    return link.topology.link(link.id).patience != never;
}

inline const char* ifNothingToSplit(const KeyOwner& node) {
    const bool splits = node.topology.node(node.id).route == Route::all;
    return splits && node.topology.wiring(node.id).outputs.size() < 2
               ? sayLater("a split needs two or more outgoing links")
               : ifCompiled(node);
}

inline const char* unlessKanban(const KeyOwner& link) {
    return link.topology.link(link.id).policy == Policy::kanban
               ? nullptr
               : sayLater("it is not a kanban link");
}

inline const char* unlessBounded(const KeyOwner& link) {
    return link.topology.link(link.id).policy == Policy::bounded
               ? nullptr
               : sayLater("it is not a bounded link");
}

inline const char* ifErrorLink(const KeyOwner& link) {
    return link.topology.link(link.id).onError ? sayLater("an error link takes all failed work")
                                               : ifCompiled(link);
}

inline const char* ifNothingToWeigh(const KeyOwner& link) {
    const LinkSpec& spec = link.topology.link(link.id);
    const bool hasRival = std::ranges::any_of(spec.from, [&](NodeId producer) {
        return link.topology.node(producer).route == Route::one &&
               link.topology.wiring(producer).outputs.size() > 1;
    });
    const bool opensOrCloses = spec.weight == 0 || spec.weight == 1;
    return hasRival || opensOrCloses
               ? ifErrorLink(link)
               : sayLater("its producer never chooses between it and another link");
}

inline bool mayHaveManyInFlight(const KeyOwner& flow) {
    const Graph& graph = flow.scenario.graph;
    return graph.maxInFlight != unlimited ||
           std::ranges::contains(graph.links, Policy::unbounded, &LinkSpec::policy);
}

inline bool isAboutThreads(const KeyOwner& flow) { return flow.scenario.isAboutThreads(); }
inline bool hasWorkers(const KeyOwner& node) {
    return node.topology.node(node.id).work != Work::arrival;
}
inline bool mayFail(const KeyOwner& node) {
    return node.scenario.models[node.id].failureRate > 0 ||
           node.topology.wiring(node.id).errorLink != none ||
           node.topology.wiring(node.id).retryLink != none;
}

inline bool isClosedOrChosenByChance(const KeyOwner& owner) {
    const Topology& flow = owner.topology;
    const LinkSpec& link = flow.link(owner.id);
    const auto competes = [&](LinkId other) {
        const auto& when = flow.link(other).when;
        return other != owner.id && (when.empty() || std::ranges::any_of(when, [&](Kind kind) {
                                         return link.fits(kind);
                                     }));
    };
    return link.weight == 0 || std::ranges::any_of(link.from, [&](NodeId producer) {
               return flow.node(producer).route == Route::one &&
                      std::ranges::any_of(flow.wiring(producer).outputs, competes);
           });
}

} // namespace kanbanflow
