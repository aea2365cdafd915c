#include "engine/rules.h"

namespace kanbanflow {

// Pools, and the sixth law: a node that lacks only what others share keeps its trays and its units
// from the nodes whose turn comes later. A flow that needs none of this never comes here.

/// From now on every node is looked at in turn, if any may depend on others.
void Rules::takeTurns() {
    const bool sharesTraysAndThreads =
        threadLimit_ != unlimited && std::ranges::any_of(links_, [](const LinkState& link) {
            return link.isKanban && link.producers.areSeveral();
        });
    if (takesTurns_ ||
        !(sharesTraysAndThreads || std::ranges::any_of(nodes_, &NodeState::hasOwnStart))) {
        return;
    }
    takesTurns_ = true;
    turnOrder_ = std::views::iota(0, graph().nodeCount()) | std::ranges::to<std::vector>();
    std::ranges::sort(turnOrder_, {}, [&](NodeId id) { return nodes_[id].lastStart; });
    // It is never taken out again, so that `start` always comes here.
    toCheck_.add(0);
}

[[gnu::noinline]] const Job* Rules::startInTurn() {
    kept_.units.clear();
    for (auto turn = turnOrder_.begin(); turn != turnOrder_.end(); ++turn) {
        const NodeId id = *turn;
        if (const Prospect next = considerInTurn(id); next.obstacle == Obstacle::nothing) {
            std::rotate(turn, turn + 1, turnOrder_.end());
            const JobId job = begin(id, next).id;
            const NodeState& node = nodes_[id];
            holdUnits(node, 1);

            if (next.link != none) {
                node.spec->join == Join::pair ? takePartners(job) : fillBatch(job);
            }
            return &jobs_[job];
        }
    }
    return nullptr;
}

Prospect Rules::prospectInTurn(NodeId id) const {
    kept_.units.clear();
    for (const NodeId earlier :
         turnOrder_ | std::views::take_while([&](NodeId other) { return other != id; })) {
        considerInTurn(earlier);
    }
    return considerInTurn(id);
}

/// Also notes what the node keeps, so it must be asked of the nodes in their turn.
Prospect Rules::considerInTurn(NodeId id) const {
    const NodeState& node = nodes_[id];
    Prospect next = plainProspect(id);
    if (next.obstacle != Obstacle::nothing && next.obstacle != Obstacle::noThread) {
        return next;
    }
    const LinkId input = nextInput(node);
    const Kind kind =
        input == none ? topology_->kindOf(id, node.itemsBegun) : itemOf(nextPart(input)).kind;
    if (lacksPartner(node, input)) {
        return {Obstacle::noProduct};
    }
    if (input != none && waitsForMore(id)) {
        return {Obstacle::batchNotFull};
    }
    if (LinkId lacking = none; !hasSpareTrays(node, kind, lacking)) {
        return {Obstacle::noTray, lacking, kind};
    }
    const bool anyKept = !kept_.units.empty();
    if (node.borrowsThread && anyKept && threadsHeld_ + kept_.threads >= threadLimit_) {
        next = {Obstacle::noThread};
    }
    for (const Use use : node.spec->uses) {
        if (pools_[use.pool].held + (anyKept ? kept_.units[use.pool] : 0) + use.units >
            pools_[use.pool].size) {
            next = {.obstacle = Obstacle::noUnits, .pool = use.pool};
        }
    }
    if (next.obstacle != Obstacle::nothing) {
        keepFor(node, kind);
    }
    return next;
}

bool Rules::hasSpareTrays(const NodeState& node, Kind kind, LinkId& lacking) const {
    for (const LinkId output : node.wiring->kanbanOutputs) {
        if (std::ssize(links_[output].upstream) <=
                (kept_.units.empty() ? 0 : kept_.trays[output]) &&
            mightUse(output, kind)) {
            lacking = output;
            return false;
        }
    }
    return true;
}

void Rules::keepFor(const NodeState& node, Kind kind) const {
    // To keep anything for what can never come would stop the others for ever.
    const auto dedicated = std::ranges::fold_left(
        topology_->dedicatedNodes(), std::int64_t{0},
        [&](std::int64_t sum, NodeId id) { return sum + nodes_[id].threads; });
    if ((node.borrowsThread ? dedicated >= threadLimit_ : !hasThreadFor(node)) ||
        std::ranges::any_of(node.spec->uses,
                            [&](Use use) { return use.units > pools_[use.pool].size; })) {
        return;
    }
    if (kept_.units.empty()) {
        // One more, so that the list is not empty once anything is kept.
        kept_.units.assign(pools_.size() + 1, 0);
        kept_.trays.assign(links_.size(), 0);
        kept_.threads = 0;
    }
    kept_.threads += node.borrowsThread ? 1 : 0;
    for (const Use use : node.spec->uses) {
        kept_.units[use.pool] += use.units;
    }
    for (const LinkId output : node.wiring->kanbanOutputs) {
        kept_.trays[output] += mightUse(output, kind) ? 1 : 0;
    }
}

void Rules::holdUnits(const NodeState& node, int times) {
    for (const Use use : node.spec->uses) {
        pools_[use.pool].held += times * use.units;
    }
}

} // namespace kanbanflow
