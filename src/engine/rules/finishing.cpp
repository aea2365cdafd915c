// What happens when work ends: hanging, the hand-over, and joins.

#include "engine/rules.h"

#include <cassert>
#include <utility>

namespace kanbanflow {

[[gnu::flatten]] void Rules::finish(JobId id, const Outcome& outcome) {
    discarded_.clear();
    Job& job = jobs_[id];
    assert(job.state == JobState::working);
    NodeState& node = nodes_[job.node];
    --node.working;
    --working_;
    noteChange(changedNodes_, job.node);
    if (node.borrowsThread) {
        --threadsHeld_;
        shareOutThreads();
        recheckFlowLimitWaiters();
    }
    note(EventType::workEnded, job);

    job.result = outcome.result;
    if (node.hasOwnRules) [[unlikely]] {
        finishByOwnRules(job, outcome);
        return;
    }
    if (outcome.result == Result::exhausted) [[unlikely]] {
        withdrawItem(job);
    } else {
        ++node.processed;
        makeParts(job, outcome.links);
        if (node.stalled > 0 && hangIfStalled(job)) [[unlikely]] {
            return;
        }
    }
    handOver(job);
}

[[gnu::noinline]] void Rules::finishByOwnRules(Job& job, const Outcome& outcome) {
    const NodeState& node = nodes_[job.node];
    holdUnits(node, -1);
    if (outcome.result == Result::exhausted) {
        withdrawItem(job);
    } else {
        finishWithRiders(job, outcome);
        if (node.spec->isExternal && !admitOrDefer(job)) {
            return;
        }
    }
    if (outcome.result == Result::exhausted || node.stalled == 0 || !hangIfStalled(job)) {
        handOverInTurn(job);
    }
}

void Rules::makeParts(Job& job, std::span<const LinkId> links) {
    if (job.part == none && !admitArrival(job)) [[unlikely]] {
        return;
    }
    // The work has used up the rest of a joined set.
    for (PartId joined = std::exchange(parts_[job.part].next, none); joined != none;
         joined = parts_[joined].next) {
        parts_.giveBack(joined);
    }
    if (links.empty()) {
        return;
    }
    parts_[job.part].link = links[0];
    job.made.push(job.part);
    for (std::size_t at = 1; at < links.size(); ++at) [[unlikely]] {
        const std::int32_t slot = parts_[job.part].itemSlot;
        job.made.push(parts_.take());
        parts_[job.made.back()] = {slot, links[at], none};
        ++items_[slot].parts;
    }
}

/// Starts the item that has now arrived, and fails it if too many are in flight.
[[gnu::noinline]] bool Rules::admitArrival(Job& job) {
    const bool full = inFlight() >= maxInFlight_;
    job.part = startItem(job.node, job.kind);
    job.item = itemOf(job.part).number;
    if (full) {
        endPart(std::exchange(job.part, none), job.node, Cause::maxInFlight);
    }
    return !full;
}

/// Lets the job hang if its fork is one of the stalled, and says whether it is.
[[gnu::noinline]] bool Rules::hangIfStalled(Job& job) {
    NodeState& node = nodes_[job.node];
    const auto singledOut = [&](int fork) {
        return std::ranges::contains(node.forksToStall, fork);
    };
    const auto othersHung =
        std::ranges::count_if(node.hung, [&](JobId hung) { return !singledOut(jobs_[hung].fork); });
    if (!singledOut(job.fork) && othersHung + std::ssize(node.forksToStall) >= node.stalled) {
        return false;
    }
    job.state = JobState::hung;
    node.hung.push_back(job.id);
    return true;
}

/// With those of its riders. The job ends when the last of them has.
[[gnu::noinline]] void Rules::handOverAll(Job& job) {
    if (job.riders.empty()) {
        job.offersWaiting = 1;
        sendParts(job);
        return;
    }
    job.offersWaiting = 2 + static_cast<int>(job.riders.size());
    sendParts(job);
    for (const JobId rider : job.riders) {
        jobs_[rider].offersWaiting = 1;
        sendParts(jobs_[rider]);
    }
    offerTaken(job);
}

void Rules::handOver(Job& job) {
    job.state = JobState::waitingForRoom;
    // The hand-over itself counts as an offer, so that the job cannot end halfway through it.
    job.offersWaiting = 1;
    sendParts(job);
}

void Rules::sendParts(Job& job) {
    if (job.made.empty() && job.part != none) {
        endPart(job.part, job.node,
                job.result == Result::passed   ? Cause::nothing
                : job.result == Result::failed ? Cause::error
                                               : Cause::noRoute);
    }
    std::size_t traysFilled = 0;
    for (const PartId part : job.made) {
        traysFilled += deliver(job, part) ? 1 : 0;
    }
    if (traysFilled < job.claims.size()) [[unlikely]] {
        returnUnusedTrays(job);
    }
    job.claims.clear();
    offerTaken(job);
}

[[gnu::noinline]] void Rules::returnUnusedTrays(Job& job) {
    for (const Tray claim : job.claims) {
        if (claim.card != none) {
            returnTray(claim, EventType::trayUnused, job);
        }
    }
}

/// Returns whether the part went into a tray that the job had claimed.
bool Rules::deliver(Job& job, PartId part) {
    const LinkId id = parts_[part].link;
    const LinkState& link = links_[id];
    if (link.looksAtParts) [[unlikely]] {
        if (!link.joins) {
            countPass(id, part);
        } else if (setAsideIfEarly(job, part)) {
            return false;
        }
    }
    const std::int64_t ticket = ++lastTicket_;
    if (link.isKanban) {
        Tray* claim = claimOn(job, id);
        // Only a job that makes several parts can have filled its tray already.
        if (claim->card != none) [[likely]] {
            fillTray({id, std::exchange(claim->card, none)}, {part, job.id, ticket, now_}, job);
            return true;
        }
    }
    offer(job, part, ticket);
    return false;
}

[[gnu::noinline]] bool Rules::setAsideIfEarly(const Job& job, PartId part) {
    const LinkId id = parts_[part].link;
    const NodeId join = links_[id].spec->to.front();
    if (completesSet(part, join)) {
        return false;
    }
    const std::int32_t slot = parts_[part].itemSlot;
    Item& item = items_[slot];
    parts_[part].next = std::exchange(item.firstSetAside, part);
    ++item.partsSetAside;
    ++links_[id].setAside;
    ++links_[id].everSetAside;
    note(EventType::partSetAside, job, {id});
    endItemIfOver(slot, join);
    return true;
}

/// Where no tray was claimed before the work, the part takes one now or joins the line.
[[gnu::noinline, gnu::flatten]] void Rules::offer(Job& job, PartId part, std::int64_t ticket) {
    const LinkId id = parts_[part].link;
    LinkState& link = links_[id];
    if (link.spec->policy == Policy::unbounded && link.upstream.empty()) {
        ++link.limit;
        addTray(id);
    }
    if (!link.upstream.empty()) {
        fillTray({id, claimTray(id, job)}, {part, job.id, ticket, now_}, job);
        return;
    }
    link.line.push({part, job.id, ticket, now_});
    ++job.offersWaiting;
    note(EventType::partOffered, job, {id});
    // On a kanban link, nothing passes without a tray.
    countProducts(id, link.isKanban ? 0 : 1);
}

/// If a part waits on each of the join's other links, chains those to this one.
bool Rules::completesSet(PartId part, NodeId join) {
    Item& item = items_[parts_[part].itemSlot];
    const auto& inputs = topology_->wiring(join).inputs;
    const LinkId own = parts_[part].link;
    if (item.partsSetAside + 1 < std::ssize(inputs)) {
        return false;
    }
    // The list has the latest first.
    oldestOnLink_.resize(links_.size());
    std::ranges::for_each(inputs, [&](LinkId link) { oldestOnLink_[link] = none; });
    for (PartId early = item.firstSetAside; early != none; early = parts_[early].next) {
        oldestOnLink_[parts_[early].link] = early;
    }
    if (std::ranges::any_of(
            inputs, [&](LinkId link) { return link != own && oldestOnLink_[link] == none; })) {
        return false;
    }
    for (PartId* place = &item.firstSetAside; *place != none;) {
        const LinkId link = parts_[*place].link;
        if (link != own && oldestOnLink_[link] == *place && links_[link].spec->to.front() == join) {
            *place = parts_[*place].next;
        } else {
            place = &parts_[*place].next;
        }
    }
    for (const LinkId link : inputs) {
        if (link != own) {
            const PartId early = oldestOnLink_[link];
            parts_[early].next = std::exchange(parts_[part].next, early);
            --item.partsSetAside;
            --item.parts;
            --links_[link].setAside;
        }
    }
    return true;
}

void Rules::offerTaken(Job& job) {
    if (--job.offersWaiting == 0) {
        endJob(job);
    }
}

void Rules::endJob(Job& job) {
    if (nodes_[job.node].hasOwnRules) [[unlikely]] {
        endByOwnRules(job);
        return;
    }
    job.state = JobState::over;
    freeFork(job);
    jobs_.giveBack(job.id);
}

void Rules::freeFork(Job& job) {
    NodeState& node = nodes_[job.node];
    --node.jobs;
    node.forks.giveBack(job.fork);
    if (job.input.card != none) {
        returnTray(job.input, EventType::trayEmptied, job);
    }
    note(EventType::jobEnded, job);
    shareOutThreads();
    nodeChanged(job.node);
}

[[gnu::noinline]] void Rules::endByOwnRules(Job& job) {
    if (job.state == JobState::riding) {
        // Its slot stays taken until its leader ends, which still lists it.
        if (const Tray input = std::exchange(job.input, {job.input.link}); input.card != none) {
            returnTray(input, EventType::trayEmptied, job);
        }
        offerTaken(jobs_[job.leader]);
        return;
    }
    if (std::exchange(job.state, JobState::over) != JobState::parked) {
        freeFork(job);
    }
    for (const JobId rider : job.riders) {
        jobs_[rider].state = JobState::over;
        jobs_.giveBack(rider);
    }
    job.riders.clear();
    jobs_.giveBack(job.id);
    passTurn(job);
}

} // namespace kanbanflow
