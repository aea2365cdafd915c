// Which fork starts next, and what it takes when it does.

#include "engine/rules.h"

#include <array>
#include <cassert>

namespace kanbanflow {

[[gnu::flatten]] const Job* Rules::startAny() {
    if (takesTurns_) [[unlikely]] {
        return startInTurn();
    }
    while (!toCheck_.empty()) {
        const NodeId id = toCheck_.takeFirst([&](NodeId one, NodeId other) {
            return nodes_[one].lastStart < nodes_[other].lastStart;
        });
        const Prospect next = plainProspect(id);
        if (next.obstacle == Obstacle::nothing) [[likely]] {
            return &begin(id, next);
        }
        flowLimitWaiters_.addIf(
            next.obstacle == Obstacle::noThread || next.obstacle == Obstacle::maxInFlight, id);
    }
    return nullptr;
}

Prospect Rules::plainProspect(NodeId id) const {
    const NodeState& node = nodes_[id];
    const LinkId input = nextInput(node);
    if (input == none && node.itemsLeft == 0) {
        return {node.wiring->isSource() ? Obstacle::sourceStopped : Obstacle::noProduct};
    }
    if (node.jobs >= node.forksInUse) {
        return {Obstacle::noFork};
    }
    const Kind kind =
        input == none ? topology_->kindOf(id, node.itemsBegun) : itemOf(nextPart(input)).kind;
    if (node.dryOutputs > 0 || node.routesByKind) [[unlikely]] {
        if (const LinkId output = outputWithoutTray(node, kind); output != none) {
            return {Obstacle::noTray, output, kind};
        }
    }
    if (input == none && inFlight() >= maxInFlight_ && node.spec->work != Work::arrival) {
        return {Obstacle::maxInFlight};
    }
    if (!hasThreadFor(node)) {
        return {Obstacle::noThread};
    }
    return {Obstacle::nothing, input, kind};
}

LinkId Rules::nextInput(const NodeState& node) const {
    if (node.products == 0) {
        return none;
    }
    LinkId input = none;
    if (node.loopInputs.areSeveral()) {
        input = longestWaiting(node.wiring->loopInputs);
    } else if (node.loopInputs.isOne() && links_[node.loopInputs.only()].products > 0) {
        input = node.loopInputs.only();
    }
    if (input != none) {
        return input;
    }
    if (node.inputs.isOne()) {
        return node.inputs.only();
    }
    // In a pair, the first link's item goes on.
    const bool leads =
        node.spec->join == Join::pair && links_[node.wiring->inputs.front()].products > 0;
    return leads ? node.wiring->inputs.front() : longestWaiting(node.wiring->inputs);
}

[[gnu::noinline]] LinkId Rules::outputWithoutTray(const NodeState& node, Kind kind) const {
    for (const LinkId output : node.wiring->kanbanOutputs) {
        if (links_[output].upstream.empty() && mightUse(output, kind)) {
            return output;
        }
    }
    return none;
}

[[gnu::noinline]] LinkId Rules::longestWaiting(const std::vector<LinkId>& inputs) const {
    LinkId oldest = none;
    std::int64_t oldestTicket = unlimited;
    for (const LinkId id : inputs) {
        const LinkState& link = links_[id];
        if (link.products == 0) {
            continue;
        }
        const std::int64_t ticket =
            link.downstream.empty() ? link.line.front().ticket : link.downstream.front().ticket;
        if (ticket < oldestTicket) {
            oldest = id;
            oldestTicket = ticket;
        }
    }
    return oldest;
}

PartId Rules::nextPart(LinkId id) const {
    const LinkState& link = links_[id];
    return link.downstream.empty() ? link.line.front().part : link.downstream.front().part;
}

bool Rules::mightUse(LinkId id, Kind kind) const {
    return links_[id].binds != 0 || isOpenTo(id, kind) || links_[id].spec->onError;
}

bool Rules::hasThreadFor(const NodeState& node) const {
    if (node.borrowsThread) {
        return threadsHeld_ < threadLimit_;
    }
    return node.spec->work != Work::dedicated || node.jobs < node.threads;
}

Job& Rules::begin(NodeId id, const Prospect& prospect) {
    NodeState& node = nodes_[id];
    assert(node.jobs < node.maxForks && "law 3: no start at max_forks");
    const JobId jobId = jobs_.take();
    Job& job = jobs_[jobId];
    job.id = jobId;
    job.node = id;
    job.fork = node.forks.take();
    job.state = JobState::working;
    job.kind = prospect.kind;
    job.input = {};
    job.made.clear();

    ++node.jobs;
    ++node.working;
    ++working_;
    node.lastStart = ++lastTicket_;
    threadsHeld_ += node.borrowsThread ? 1 : 0;

    if (prospect.link != none) {
        job.part = nextPart(prospect.link);
    } else {
        ++node.itemsBegun;
        node.itemsLeft -= node.itemsLeft == unlimited ? 0 : 1;
        job.part = node.spec->work == Work::arrival ? none
                   : node.spec->isExternal          ? reserveItem(job.kind)
                                                    : startItem(id, job.kind);
    }
    job.item = job.visits = 0;
    if (job.part != none) {
        Item& item = items_[parts_[job.part].itemSlot];
        job.visits = ++item.jobs;
        job.item = item.number;
    }
    note(EventType::jobStarted, job);

    node.kanbanOutputs.forEach([this, &job](LinkId output) {
        if (mightUse(output, job.kind)) {
            job.claims.push({output, claimTray(output, job)});
        }
    });
    if (prospect.link != none) {
        takeProduct(job, prospect.link);
    }
    if (node.hasOwnRules && node.spec->ordered) [[unlikely]] {
        node.turns.push(jobId);
    }
    noteChange(changedNodes_, id);
    if (node.jobs < node.forksInUse) {
        recheck(id);
    }
    return job;
}

void Rules::takeProduct(Job& job, LinkId id) {
    LinkState& link = links_[id];
    job.input.link = id;
    ++link.taken;
    if (link.downstream.empty()) [[unlikely]] {
        takeFromLine(job);
        return;
    }
    const Product product = link.downstream.pop();
    job.input.card = product.card;
    noteWait(id, product.since);
    countProducts(id, -1);
    note(EventType::trayTaken, job, job.input);
    if (!link.lendsTray) {
        returnTray(job.input, EventType::trayEmptied, job);
        job.input.card = none;
    }
}

/// A direct hand-over, with no tray.
[[gnu::noinline]] void Rules::takeFromLine(const Job& job) {
    const Offer offer = leaveLine(job.input.link);
    noteWait(job.input.link, offer.since);
    note(EventType::trayFilled, jobs_[offer.job], job.input);
    note(EventType::trayTaken, job, job.input);
    offerTaken(jobs_[offer.job]);
}

void Rules::nodeChanged(NodeId id) {
    noteChange(changedNodes_, id);
    recheck(id);
}

/// Leaves out a node that plainly cannot start. Whatever frees it will recheck it.
void Rules::recheck(NodeId id) {
    const NodeState& node = nodes_[id];
    const std::array<int, 3> met{node.jobs < node.forksInUse, (node.products | node.itemsLeft) != 0,
                                 node.dryOutputs == 0};
    toCheck_.addIf((met[0] & met[1] & met[2]) != 0, id);
}

void Rules::recheck(const Neighbours& nodes) {
    nodes.forEach([this](NodeId id) { recheck(id); });
}

void Rules::recheckFlowLimitWaiters() {
    if (!flowLimitWaiters_.empty()) [[unlikely]] {
        recheckEachFlowLimitWaiter();
    }
}

[[gnu::noinline]] void Rules::recheckEachFlowLimitWaiter() {
    flowLimitWaiters_.drain([&](NodeId id) { recheck(id); });
    if (!deferredJobs_.empty()) {
        admitDeferredItems();
    }
}

} // namespace kanbanflow
