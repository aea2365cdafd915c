// The life of an item, from its start to the end of its last part.

#include "engine/rules.h"

#include <utility>

namespace kanbanflow {

PartId Rules::createItem(Kind kind) {
    const std::int32_t slot = items_.take();
    items_[slot] = {.number = ++lastItemNumber_, .kind = kind, .parts = 1};
    const PartId part = parts_.take();
    parts_[part] = {.itemSlot = slot};
    return part;
}

void Rules::countStart(PartId part, NodeId source) {
    ++counts_.started;
    noteItem(EventType::itemStarted, parts_[part].itemSlot, source);
}

PartId Rules::startItem(NodeId source, Kind kind) {
    const PartId part = createItem(kind);
    countStart(part, source);
    return part;
}

void Rules::endPart(PartId part, NodeId at, Cause cause) {
    const std::int32_t slot = parts_[part].itemSlot;
    Item& item = items_[slot];
    parts_.giveBack(part);
    --item.parts;
    if (cause != Cause::nothing || nodes_[at].wiring->onlyAfterError) [[unlikely]] {
        nodes_[at].dropped += cause != Cause::nothing ? 1 : 0;
        if (item.mishap.cause == Cause::nothing) {
            item.mishap = {cause == Cause::nothing ? Cause::error : cause, at};
        }
    }
    endItemIfOver(slot, at);
}

void Rules::endItemIfOver(std::int32_t slot, NodeId at) {
    const Item& item = items_[slot];
    if (item.parts > item.partsSetAside) {
        return;
    }
    if (item.firstSetAside != none || item.mishap.cause != Cause::nothing) [[unlikely]] {
        endBadly(slot, at);
    } else {
        ++counts_.completed;
        noteItem(EventType::itemCompleted, slot, at);
    }
    items_.giveBack(slot);
    recheckFlowLimitWaiters();
}

[[gnu::noinline]] void Rules::endBadly(std::int32_t slot, NodeId at) {
    Item& item = items_[slot];
    dropPartsSetAside(item);
    ++counts_.failed;
    ++failures_[item.mishap];
    noteItem(EventType::itemFailed, slot, at);
}

/// Nothing is left that could complete these parts' sets.
void Rules::dropPartsSetAside(Item& item) {
    for (PartId part = std::exchange(item.firstSetAside, none); part != none;
         part = parts_[part].next) {
        LinkState& link = links_[parts_[part].link];
        --link.setAside;
        ++nodes_[link.spec->to.front()].dropped;
        parts_.giveBack(part);
        discarded_.push(part);
        if (item.mishap.cause == Cause::nothing) {
            item.mishap = {Cause::noPartner, link.spec->to.front()};
        }
    }
}

[[gnu::noinline]] void Rules::withdrawItem(Job& job) {
    nodes_[job.node].itemsLeft = 0;
    if (job.part == none) {
        return;
    }
    const std::int32_t slot = parts_[job.part].itemSlot;
    if (nodes_[job.node].spec->isExternal) {
        --reservedItemCount_;
    } else {
        --counts_.started;
        noteItem(EventType::itemWithdrawn, slot, job.node);
    }
    parts_.giveBack(std::exchange(job.part, none));
    items_.giveBack(slot);
    recheckFlowLimitWaiters();
}

std::vector<PartId> Rules::partsSetAside(NodeId join, int most) const {
    std::vector<PartId> found;
    for (auto item = items_.all().begin(); item != items_.all().end() && std::ssize(found) < most;
         ++item) {
        for (PartId part = item->firstSetAside; part != none && std::ssize(found) < most;
             part = parts_[part].next) {
            if (topology_->link(parts_[part].link).to.front() == join) {
                found.push_back(part);
            }
        }
    }
    std::ranges::stable_sort(found, {}, [&](PartId part) { return itemOf(part).number; });
    return found;
}

bool Rules::done() const {
    return jobs_.inUse() == 0 && inFlight() == 0 &&
           std::ranges::all_of(topology_->sources(),
                               [&](NodeId source) { return nodes_[source].itemsLeft == 0; });
}

} // namespace kanbanflow
