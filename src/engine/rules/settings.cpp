// The first state of a flow, and changes to its limits.

#include "engine/rules.h"

#include <cassert>

namespace kanbanflow {

Rules::Rules(std::shared_ptr<const Topology> topology, Events events)
    : topology_(std::move(topology)), nodes_(graph().nodes.size()), links_(graph().links.size()),
      toCheck_(nodes_.size()), flowLimitWaiters_(nodes_.size()), changedNodes_(nodes_.size()),
      changedLinks_(links_.size()), maxInFlight_(graph().maxInFlight),
      threadLimit_(graph().threads), anyDedicated_(!topology_->dedicatedNodes().empty()),
      noted_(events), passes_(links_.size()) {
    for (const PoolSpec& pool : graph().pools) {
        pools_.push_back({pool.size});
    }
    for (NodeId id = 0; id < graph().nodeCount(); ++id) {
        const NodeSpec& spec = topology_->node(id);
        NodeState& node = nodes_[id];
        node.spec = &spec;
        node.wiring = &topology_->wiring(id);
        node.inputs = Neighbours(node.wiring->inputs);
        node.loopInputs = Neighbours(node.wiring->loopInputs);
        node.outputs = Neighbours(node.wiring->outputs);
        node.kanbanOutputs = Neighbours(node.wiring->kanbanOutputs);
        node.routesByKind = std::ranges::any_of(node.wiring->kanbanOutputs, [&](LinkId output) {
            return !topology_->link(output).when.empty();
        });
        node.borrowsThread = spec.work == Work::blocking || spec.work == Work::cpu;
        node.forksInUse = node.maxForks = spec.maxForks;
        node.stalled = spec.stalled;
        node.batch = spec.batch;
        node.batchWait = spec.batchWait;
        node.hasOwnStart = spec.batch > 1 || spec.join == Join::pair || !spec.uses.empty();
        node.hasOwnRules = node.hasOwnStart || spec.ordered || spec.isExternal;
        node.routesEachProduct = spec.batch > 1 || spec.parts > 1 ||
                                 std::ranges::any_of(node.wiring->outputs, [&](LinkId output) {
                                     return topology_->link(output).maxPasses != unlimited;
                                 });
        keepsTime_ = keepsTime_ || spec.batchWait != never || spec.join == Join::pair;
        node.itemsLeft = node.wiring->isSource() ? spec.items : 0;
        // File order decides among nodes that have never started.
        node.lastStart = id - graph().nodeCount();
        nodeChanged(id);
    }
    for (LinkId id = 0; id < graph().linkCount(); ++id) {
        const LinkSpec& spec = topology_->link(id);
        LinkState& link = links_[id];
        link.spec = &spec;
        link.producers = Neighbours(spec.from);
        link.consumers = Neighbours(spec.to);
        link.isKanban = spec.policy == Policy::kanban;
        link.lendsTray = link.isKanban && !spec.earlyRelease;
        link.joins = !spec.loop && topology_->node(spec.to.front()).joins();
        link.looksAtParts = link.joins || spec.maxPasses != unlimited;
        link.patience = spec.patience;
        keepsTime_ = keepsTime_ || spec.mayLose();
        patienceStreams_.emplace_back(graph().seed, spec.name, "patience");
        setWeight(id, spec.weight > 0);
        setTrays(id, spec.policy == Policy::unbounded ? spec.prefilled : spec.trays);
        for (int filled = 0; filled < spec.prefilled; ++filled) {
            const PartId part = startItem(spec.from.front(), none);
            parts_[part].link = id;
            Job nobody;
            nobody.item = itemOf(part).number;
            fillTray({id, claimTray(id, nobody)}, {part, none, ++lastTicket_}, nobody);
        }
    }
    for (NodeState& node : nodes_) {
        node.isOnItsOwn = isOnItsOwn(node);
    }
    shareOutThreads();
    takeTurns();
}

Rules::Rules(const Rules& other) = default;
Rules::Rules(Rules&& other) noexcept = default;
Rules& Rules::operator=(const Rules& other) = default;
Rules& Rules::operator=(Rules&& other) noexcept = default;
Rules::~Rules() = default;

void Rules::apply(const Setting& setting) {
    assert(setting.value >= 0);
    discarded_.clear();
    const std::int32_t id = setting.target;
    switch (setting.knob) {
    case Knob::trays:
        setTrays(id, static_cast<int>(setting.count()));
        break;
    case Knob::weight:
        setWeight(id, setting.value > 0);
        break;
    case Knob::maxForks:
        nodes_[id].forksInUse = nodes_[id].maxForks = static_cast<int>(setting.count());
        shareOutThreads();
        nodeChanged(id);
        break;
    case Knob::stalled:
        setStalled(id, static_cast<int>(setting.count()), setting.detail);
        break;
    case Knob::items:
        nodes_[id].itemsLeft =
            setting.count() == unlimited
                ? unlimited
                : std::max<std::int64_t>(0, setting.count() - nodes_[id].itemsBegun);
        nodeChanged(id);
        break;
    case Knob::threads:
        threadLimit_ = setting.count();
        takeTurns();
        shareOutThreads();
        recheckFlowLimitWaiters();
        break;
    case Knob::maxInFlight:
        maxInFlight_ = setting.count();
        recheckFlowLimitWaiters();
        break;
    case Knob::batch:
        nodes_[id].batch = std::max(1, static_cast<int>(setting.count()));
        nodes_[id].hasOwnStart = nodes_[id].hasOwnRules = nodes_[id].routesEachProduct = true;
        takeTurns();
        nodeChanged(id);
        break;
    case Knob::batchWait:
        nodes_[id].batchWait = setting.count();
        keepsTime_ = true;
        break;
    case Knob::patience:
        setPatience(id, setting.count());
        break;
    case Knob::poolSize:
        pools_[id].size = static_cast<int>(setting.count());
        break;
    case Knob::time:
    case Knob::cv:
    case Knob::failureRate:
        break; // These belong to the bodies.
    }
}

void Rules::setWeight(LinkId id, bool hasWeight) {
    LinkState& link = links_[id];
    const LinkSpec& spec = *link.spec;
    link.hasWeight = hasWeight;
    link.binds = link.isKanban && (spec.onError || (hasWeight && spec.when.empty())) ? 1 : 0;
    upstreamChanged(id);
    recheck(link.producers);
}

void Rules::setStalled(NodeId id, int stalled, int fork) {
    NodeState& node = nodes_[id];
    const auto release = [&](auto hung) {
        Job& job = jobs_[*hung];
        node.hung.erase(hung);
        std::erase(node.forksToStall, job.fork);
        handOverInTurn(job);
    };
    const bool raised = stalled > node.stalled;
    node.stalled = stalled;

    if (fork != none) {
        std::erase(node.forksToStall, fork);
        const auto hung =
            std::ranges::find(node.hung, fork, [&](JobId job) { return jobs_[job].fork; });
        if (raised) {
            node.forksToStall.push_back(fork);
        } else if (hung != node.hung.end()) {
            release(hung);
        }
    }
    while (std::ssize(node.hung) > stalled) {
        release(node.hung.begin());
    }
    // Forks that hang already come before those that were only singled out.
    const auto stillToHang = [&](int singledOut) {
        return std::ranges::none_of(node.hung,
                                    [&](JobId job) { return jobs_[job].fork == singledOut; });
    };
    while (std::ssize(node.hung) + std::ranges::count_if(node.forksToStall, stillToHang) >
           stalled) {
        node.forksToStall.erase(std::ranges::find_if(node.forksToStall, stillToHang));
    }
}

void Rules::shareOutThreads() {
    if (anyDedicated_) [[unlikely]] {
        shareOutDedicatedThreads();
    }
}

/// A dedicated fork keeps a thread of the pool for as long as it exists.
[[gnu::noinline]] void Rules::shareOutDedicatedThreads() {
    const auto& dedicated = topology_->dedicatedNodes();
    for (auto id = dedicated.rbegin(); id != dedicated.rend(); ++id) {
        NodeState& node = nodes_[*id];
        while (node.threads > node.jobs &&
               (node.threads > node.maxForks || threadsHeld_ > threadLimit_)) {
            --node.threads;
            --threadsHeld_;
            recheckFlowLimitWaiters();
        }
    }
    for (const NodeId id : dedicated) {
        NodeState& node = nodes_[id];
        while (node.threads < node.maxForks && threadsHeld_ < threadLimit_) {
            ++node.threads;
            ++threadsHeld_;
            recheck(id);
        }
    }
}

} // namespace kanbanflow
