// The circuit of a link's trays.

#include "engine/rules.h"

namespace kanbanflow {

[[gnu::noinline]] void Rules::addTray(LinkId id) {
    LinkState& link = links_[id];
    const Card card = link.cards.take();
    ++link.trays;
    link.upstream.push(card);
    noteTray(EventType::trayAdded, {id, card});
}

[[gnu::noinline]] void Rules::retireTray(Tray tray) {
    LinkState& link = links_[tray.link];
    --link.trays;
    link.cards.giveBack(tray.card);
    noteTray(EventType::trayRetired, tray);
}

Card Rules::claimTray(LinkId id, const Job& job) {
    LinkState& link = links_[id];
    const Card card = link.upstream.pop();
    upstreamChanged(id);
    note(EventType::trayClaimed, job, {id, card});
    return card;
}

void Rules::fillTray(Tray tray, const Offer& offer, const Job& job) {
    LinkState& link = links_[tray.link];
    link.downstream.push({offer.part, tray.card, offer.ticket, offer.since});
    if (keepsTime_) [[unlikely]] {
        drawPatience(tray.link, offer.part);
    }
    note(EventType::trayFilled, job, tray);
    countProducts(tray.link, 1);
}

void Rules::returnTray(Tray tray, EventType how, const Job& job) {
    LinkState& link = links_[tray.link];
    note(how, job, tray);
    // Retire a tray only when it is empty, so that lowering WIP never loses a product.
    if (link.trays > link.limit) [[unlikely]] {
        retireTray(tray);
        return;
    }
    link.upstream.push(tray.card);
    offerEmptyTrays(tray.link);
}

void Rules::offerEmptyTrays(LinkId id) {
    const LinkState& link = links_[id];
    upstreamChanged(id);
    if (!link.line.empty()) [[unlikely]] {
        admitLine(id);
    }
    if (link.isKanban) {
        recheck(link.producers);
    }
}

[[gnu::noinline]] void Rules::admitLine(LinkId id) {
    const LinkState& link = links_[id];
    while (!link.line.empty() && !link.upstream.empty()) {
        const Offer offer = leaveLine(id);
        const Job& producer = jobs_[offer.job];
        fillTray({id, claimTray(id, producer)}, offer, producer);
        offerTaken(jobs_[offer.job]);
    }
}

Offer Rules::leaveLine(LinkId id) {
    countProducts(id, links_[id].isKanban ? 0 : -1);
    return links_[id].line.pop();
}

void Rules::countProducts(LinkId id, int change) {
    LinkState& link = links_[id];
    link.products += change;
    noteChange(changedLinks_, id);
    link.consumers.forEach([this, change](NodeId consumer) {
        nodes_[consumer].products += change;
        noteChange(changedNodes_, consumer);
    });
    // As a product goes, another consumer may find that the kind of the next one suits it.
    if (change > 0 || link.consumers.areSeveral()) {
        recheck(link.consumers);
    }
}

void Rules::upstreamChanged(LinkId id) {
    LinkState& link = links_[id];
    noteChange(changedLinks_, id);
    const int isDry = link.binds & static_cast<int>(link.upstream.empty());
    const int change = isDry - std::exchange(link.isDry, isDry);
    link.producers.forEach(
        [this, change](NodeId producer) { nodes_[producer].dryOutputs += change; });
}

void Rules::setTrays(LinkId id, int limit) {
    LinkState& link = links_[id];
    link.limit = limit;
    while (link.trays < limit) {
        addTray(id);
    }
    const auto retiring = std::min<std::ptrdiff_t>(link.toRetire(), std::ssize(link.upstream));
    if (retiring > 0) {
        std::vector<Card> highest(retiring);
        std::ranges::partial_sort_copy(link.upstream, highest, std::greater{});
        link.upstream.eraseIf([&](Card card) { return card >= highest.back(); });
        for (const Card card : highest) {
            retireTray({id, card});
        }
    }
    offerEmptyTrays(id);
}

} // namespace kanbanflow
