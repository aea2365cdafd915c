#include "engine/rules.h"

namespace kanbanflow {

// A fork that goes straight on from one product to the next. Each step is a job's end and the next
// one's start, but what those would tell the neighbours is told once.

/// Whether nothing but the node itself takes from its queue and from its empty trays.
bool Rules::isOnItsOwn(const NodeState& node) const {
    const auto isOwn = [&](LinkId id, const Neighbours& atThisEnd) {
        return atThisEnd.isOne() && !links_[id].looksAtParts && !links_[id].spec->mayLose() &&
               links_[id].spec->when.empty() && links_[id].spec->from != links_[id].spec->to;
    };
    const Wiring& wiring = *node.wiring;
    // Items are numbered across all sources, and a part that ends can doom those at a join.
    return node.spec->route == Route::one && std::ranges::none_of(links_, &LinkState::joins) &&
           wiring.loopInputs.empty() &&
           (wiring.isSource()
                ? topology_->sources().size() == 1 && node.spec->kinds.empty()
                : node.inputs.isOne() &&
                      isOwn(node.inputs.only(), links_[node.inputs.only()].consumers)) &&
           std::ranges::all_of(wiring.outputs,
                               [&](LinkId id) { return isOwn(id, links_[id].producers); });
}

int Rules::forksWorthUsing(NodeId id, bool isBrief) const {
    const NodeState& node = nodes_[id];
    // A fork that could wait for room would keep the others from their work.
    const bool neverWaits =
        node.spec->parts == 1 && node.wiring->kanbanOutputs.size() == node.wiring->outputs.size();
    return isBrief && node.isOnItsOwn && !node.hasOwnStart && neverWaits
               ? std::min(1, node.maxForks)
               : node.maxForks;
}

void Rules::useForks(NodeId id, int forks) {
    nodes_[id].forksInUse = forks;
    recheck(id);
}

int Rules::followersFor(const Job& job, int most, bool leavesHalf) const {
    const NodeState& node = nodes_[job.node];
    if (!node.isOnItsOwn || node.hasOwnStart || node.stalled > 0 ||
        node.working != node.forksInUse || node.jobs != node.forksInUse || node.turns.size() > 1) {
        return 0;
    }
    std::int64_t room = most;
    const auto within = [&](const LinkState& link, std::size_t ready) {
        room = std::min<std::int64_t>(
            {room, static_cast<std::int64_t>(ready), leavesHalf ? (link.limit / 2) - 1 : most});
    };
    if (job.input.link == none) {
        room = std::min({room, node.itemsLeft, maxInFlight_ - inFlight()});
    } else if (const LinkState& input = links_[job.input.link]; input.trays <= input.limit) {
        within(input, input.downstream.size());
    } else {
        return 0;
    }
    node.outputs.forEach([&](LinkId id) { within(links_[id], links_[id].upstream.size()); });
    return static_cast<int>(std::max<std::int64_t>(0, room));
}

void Rules::goOn(JobId id, std::span<const LinkId> links, std::span<PartId> parts) {
    Job& job = jobs_[id];
    NodeState& node = nodes_[job.node];
    LinkState* const input = job.input.link == none ? nullptr : &links_[job.input.link];
    PartId part = job.part;
    for (std::size_t at = 0; at < links.size(); ++at) {
        parts[at] = part;
        if (links[at] == none) {
            endPart(part, job.node, Cause::nothing);
        } else {
            LinkState& output = links_[links[at]];
            Card card = output.upstream.pop();
            if (output.isKanban) {
                std::swap(card, claimOn(job, links[at])->card);
            }
            parts_[part].link = links[at];
            output.downstream.push({part, card, ++lastTicket_, now_});
        }
        if (input == nullptr) {
            part = startItem(job.node, none);
        } else {
            const Product next = input->downstream.pop();
            input->upstream.push(input->lendsTray ? std::exchange(job.input.card, next.card)
                                                  : next.card);
            part = next.part;
        }
    }
    const auto count = static_cast<int>(links.size());
    job.part = part;
    job.item = itemOf(part).number;
    node.processed += count;
    node.outputs.forEach([this](LinkId output) {
        countProducts(output,
                      static_cast<int>(links_[output].downstream.size()) - links_[output].products);
        upstreamChanged(output);
    });
    if (input == nullptr) {
        node.itemsBegun += count;
        node.itemsLeft -= node.itemsLeft == unlimited ? 0 : count;
    } else {
        input->taken += count;
        countProducts(job.input.link, -count);
        offerEmptyTrays(job.input.link);
    }
}

} // namespace kanbanflow
