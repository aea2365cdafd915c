#include "engine/rules.h"

namespace kanbanflow {

// A join that takes one product from each link, of any items.

bool Rules::lacksPartner(const NodeState& node, LinkId input) const {
    return node.spec->join == Join::pair && !links_[input].spec->loop &&
           std::ranges::any_of(node.wiring->inputs,
                               [&](LinkId id) { return links_[id].products == 0; });
}

void Rules::takePartners(JobId leader) {
    if (!links_[jobs_[leader].input.link].spec->loop) {
        for (const LinkId input : nodes_[jobs_[leader].node].wiring->inputs | std::views::drop(1)) {
            takeProduct(addRider(leader, input), input);
        }
    }
}

void Rules::mergePartner(Job& rider) {
    const PartId part = std::exchange(rider.part, none);
    const std::int32_t slot = parts_[part].itemSlot;
    if (items_[slot].parts > 1 || items_[slot].mishap.cause != Cause::nothing) {
        endPart(part, rider.node, Cause::nothing);
        return;
    }
    parts_.giveBack(part);
    ++counts_.merged;
    noteItem(EventType::itemMerged, slot, rider.node);
    items_.giveBack(slot);
}

/// Drops what waits for a link that will never bring more, and returns whether there was any.
bool Rules::dropUnpaired(NodeId id) {
    const NodeState& node = nodes_[id];
    const auto isBusy = [&](NodeId other) {
        return nodes_[other].itemsLeft > 0 || nodes_[other].jobs > 0 || nodes_[other].products > 0;
    };
    const auto hasRunDry = [&](LinkId input) {
        return links_[input].products == 0 && links_[input].line.empty() &&
               std::ranges::none_of(topology_->feedersOf(input), isBusy);
    };
    const auto holdsAny = [&](LinkId input) { return links_[input].products > 0; };
    if (std::ranges::none_of(node.wiring->inputs, holdsAny) ||
        std::ranges::none_of(node.wiring->inputs, hasRunDry)) {
        return false;
    }
    for (const LinkId input : node.wiring->inputs) {
        while (!links_[input].downstream.empty()) {
            dropWaiting(input, links_[input].downstream.pop(), {Cause::noPartner, id});
        }
        dropLine(input, {Cause::noPartner, id});
    }
    return true;
}

} // namespace kanbanflow
