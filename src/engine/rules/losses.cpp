#include "engine/rules.h"

#include <cmath>

namespace kanbanflow {

// Products that are lost: at a full queue, by impatience, or after too many passes of a loop.

[[gnu::noinline]] bool Rules::dropOverdue() {
    discarded_.clear();
    if (!admittedJobs_.empty()) {
        handOverAdmittedItems();
        return true;
    }
    bool any = false;
    for (LinkId id = 0; id < graph().linkCount(); ++id) {
        any = (links_[id].nextToLeave <= now_ && dropImpatient(id)) || any;
    }
    // Only then, since one that has left makes room.
    for (LinkId id = 0; id < graph().linkCount() && !any; ++id) {
        if (links_[id].spec->whenFull == WhenFull::drop && !links_[id].line.empty()) {
            dropLine(id, {Cause::full, id});
            any = true;
        }
    }
    for (NodeId id = 0; id < graph().nodeCount() && !any; ++id) {
        any = nodes_[id].spec->join == Join::pair && dropUnpaired(id);
    }
    return any;
}

[[gnu::noinline]] void Rules::drawPatience(LinkId id, PartId part) {
    LinkState& link = links_[id];
    if (link.spec->patienceCv > 0) {
        slotFor(patienceFactors_, part) =
            link.spec->drawFactor(link.spec->patienceCv, patienceStreams_[id]);
    }
    link.nextToLeave =
        std::min(link.nextToLeave, leavesAt(link, link.downstream[link.downstream.size() - 1]));
}

void Rules::setPatience(LinkId id, Nanos patience) {
    LinkState& link = links_[id];
    link.patience = patience;
    link.nextToLeave = now_;
    keepsTime_ = true;
}

Nanos Rules::leavesAt(const LinkState& link, const Product& product) const {
    if (link.patience == never) {
        return never;
    }
    return link.spec->patienceCv > 0
               ? flowTimeAfter(product.since, std::round(patienceFactors_[product.part] *
                                                         static_cast<double>(link.patience)))
               : flowTimeAfter(product.since, link.patience);
}

bool Rules::dropImpatient(LinkId id) {
    LinkState& link = links_[id];
    std::vector<Product> leaving;
    link.nextToLeave = never;
    if (link.spec->patienceCv == 0) {
        // They leave in the order in which they came, so the rest need not be looked at.
        while (!link.downstream.empty() && leavesAt(link, link.downstream.front()) <= now_) {
            leaving.push_back(link.downstream.pop());
        }
        link.nextToLeave =
            link.downstream.empty() ? never : leavesAt(link, link.downstream.front());
    } else {
        link.downstream.eraseIf([&](const Product& product) {
            const Nanos time = leavesAt(link, product);
            if (time <= now_) {
                leaving.push_back(product);
            } else {
                link.nextToLeave = std::min(link.nextToLeave, time);
            }
            return time <= now_;
        });
    }
    for (const Product& product : leaving) {
        dropWaiting(id, product, {Cause::patience, id});
    }
    return !leaving.empty();
}

/// It has been taken out of the queue.
void Rules::dropWaiting(LinkId id, const Product& product, Mishap mishap) {
    Job nobody;
    nobody.item = itemOf(product.part).number;
    nobody.kind = itemOf(product.part).kind;
    countProducts(id, -1);
    note(EventType::productLost, nobody, {id, product.card});
    dropProduct(id, product.part, mishap);
    returnTray({id, product.card}, EventType::trayEmptied, nobody);
}

void Rules::dropLine(LinkId id, Mishap mishap) {
    // A producer that goes on may join the line again, and must have its chance first.
    for (std::size_t left = links_[id].line.size(); left > 0 && !links_[id].line.empty(); --left) {
        const Offer offer = leaveLine(id);
        note(EventType::productLost, jobs_[offer.job], {id});
        dropProduct(id, offer.part, mishap);
        offerTaken(jobs_[offer.job]);
    }
}

void Rules::dropProduct(LinkId id, PartId part, Mishap mishap) {
    ++links_[id].lost;
    // With the parts that a join has reunited it with.
    for (PartId each = part; each != none; each = parts_[each].next) {
        discarded_.push(each);
        parts_.giveBack(each);
    }
    const std::int32_t slot = parts_[part].itemSlot;
    Item& item = items_[slot];
    --item.parts;
    item.mishap = item.mishap.cause == Cause::nothing ? mishap : item.mishap;
    endItemIfOver(slot, links_[id].spec->to.front());
}

std::int64_t Rules::passesOf(LinkId id, PartId part) const {
    const std::int32_t slot = part == none ? none : parts_[part].itemSlot;
    const auto& passes = passes_[id];
    return slot != none && slot < std::ssize(passes) && passes[slot].item == items_[slot].number
               ? passes[slot].count
               : 0;
}

[[gnu::noinline]] void Rules::countPass(LinkId id, PartId part) {
    const Passes next{itemOf(part).number, passesOf(id, part) + 1};
    slotFor(passes_[id], parts_[part].itemSlot) = next;
}

} // namespace kanbanflow
