#include "watched.h"

#include "engine/text.h"

#include <QRegularExpression>

#include <set>

using namespace kanbanflow;

namespace {

using State = TrayPicture::State;

bool overlap(const QRectF& one, const QRectF& other) {
    const QRectF both = one & other;
    return both.width() > 0.01 && both.height() > 0.01;
}

const SlotPicture* slotOf(const Frame& frame, NodeId node, int fork) {
    const auto& forks = frame.nodes[node].forks;
    const auto found = std::ranges::find(forks, fork, &SlotPicture::fork);
    return found == forks.end() ? nullptr : &*found;
}

/// No tray, no work: the trays are those that the engine says the job holds.
QString faultInWork(const Watched& watched, const Job& job, const SlotPicture& slot) {
    std::vector<Tray> needed(job.claims.begin(), job.claims.end());
    if (job.input.card != none) {
        needed.push_back(job.input);
    }
    const NodeCard& card = watched.stage.layout().nodes[job.node];
    const auto inSlot = [&](const TrayPicture& tray) {
        return tray.state == State::docked && card.slot(job.fork).contains(tray.centre);
    };
    for (const Tray tray : needed) {
        const auto isIt = [&](const auto& shown) {
            return shown.link == tray.link && shown.card == tray.card;
        };
        if (card.hasSlots ? std::ranges::none_of(watched.frame.trays | std::views::filter(inSlot) |
                                                     std::ranges::to<std::vector>(),
                                                 isIt)
                          : std::ranges::none_of(slot.trays, isIt)) {
            return "a fork works without its tray";
        }
    }
    // Those of the rest of a batch lie under these.
    for (const JobId rider : job.riders) {
        for (const Tray tray : watched.rules().job(rider).claims) {
            if (std::ranges::none_of(slot.trays, [&](Tray held) {
                    return held.link == tray.link && held.card == tray.card;
                })) {
                return "a batch lacks a tray";
            }
        }
    }
    const auto products = std::ranges::count_if(watched.frame.trays, [&](const TrayPicture& tray) {
        return inSlot(tray) && tray.item != 0;
    });
    return slot.item != job.item || (card.hasSlots && job.item != 0 && products != 1)
               ? "a working fork does not show its one item"
               : "";
}

QString faultInForks(const Watched& watched) {
    std::ptrdiff_t working = 0;
    for (const NodePicture& node : watched.frame.nodes) {
        working += std::ranges::count(node.forks, ForkState::working, &SlotPicture::state);
    }
    for (const Job& job : watched.rules().jobs()) {
        const SlotPicture* slot =
            job.state == JobState::working ? slotOf(watched.frame, job.node, job.fork) : nullptr;
        if (slot != nullptr && slot->state == ForkState::working) {
            --working;
            if (QString fault = faultInWork(watched, job, *slot); !fault.isEmpty()) {
                return fault;
            }
        }
    }
    const auto& pools = watched.rules().graph().pools;
    for (PoolId id = 0; id < std::ssize(pools); ++id) {
        const auto isAway = [&](const Patch& unit) {
            return unit.pool == id &&
                   !watched.stage.layout().pools[id].units.contains(unit.box.center());
        };
        if (!watched.stage.isMoving() &&
            std::ranges::count_if(watched.frame.patches, isAway) != watched.rules().unitsHeld(id)) {
            return "other units of a pool are at work";
        }
    }
    return working != 0 ? "a fork is shown working that is not" : "";
}

QString faultInRoom(const Frame& frame) {
    const auto boxes = mapped(frame.trays, &TrayPicture::box);
    for (std::size_t at = 0; at < boxes.size(); ++at) {
        const TrayPicture& tray = frame.trays[at];
        for (std::size_t other = 0; other < at; ++other) {
            const TrayPicture& second = frame.trays[other];
            const bool isInItsTray = tray.state == State::docked && second.state == State::docked &&
                                     (tray.card == none) != (second.card == none);
            if (!isInItsTray && overlap(boxes[at], boxes[other])) {
                return "trays overlap";
            }
        }
        for (const Label& label : frame.labels) {
            if (overlap(boxes[at], label.box)) {
                return "a tray covers " + label.text;
            }
        }
    }
    for (const Label& label : frame.labels) {
        const auto covers = [&](const Label& other) {
            return &other != &label && overlap(label.box, other.box);
        };
        if (label.isCropped || std::ranges::any_of(frame.labels, covers)) {
            return (label.isCropped ? "cropped: " : "overprinted: ") + label.text;
        }
    }
    return {};
}

/// On its lane, on a feeder of that lane, or within a node at one of its ends.
bool keepsToItsWay(const TrayPicture& tray, const Layout& layout) {
    const LinkPlace& place = layout.links[tray.link];
    const auto isNear = [&](const Feeder& feeder) {
        const QPolygonF& points = feeder.tracks[tray.side].points();
        for (qsizetype at = 1; at < points.size(); ++at) {
            if (QRectF(points[at - 1], points[at])
                    .normalized()
                    .adjusted(-1, -1, 1, 1)
                    .contains(tray.centre)) {
                return true;
            }
        }
        return layout.nodes[feeder.node].rect.adjusted(-1, -1, 1, 1).contains(tray.centre);
    };
    return place.band(tray.side).adjusted(-1, 0, 1, 0).contains(tray.centre) ||
           std::ranges::any_of(place.producers, isNear) ||
           std::ranges::any_of(place.consumers, isNear);
}

/// The number that the words over a lane give.
int countIn(const Frame& frame, const QRectF& room) {
    static const QRegularExpression count("(\\d+) [a-z ]*wait");
    for (const Label& label : frame.labels) {
        if (room.contains(label.box.center())) {
            return label.text.contains("retire") ? none
                                                 : count.match(label.text).captured(1).toInt();
        }
    }
    return 0;
}

QString faultInLink(const Watched& watched, const LinkPicture& link) {
    const Layout& layout = watched.stage.layout();
    const LinkState& state = watched.rules().link(link.id);
    std::multiset<Card> cards;
    BySide<int> standing = link.folded;
    BySide<int> inQueue = link.folded;
    for (const TrayPicture& tray : watched.frame.trays) {
        if (tray.link != link.id || tray.state == State::docked) {
            continue;
        }
        if ((!tray.isLost && !keepsToItsWay(tray, layout)) ||
            (tray.item != 0) != (tray.side == Side::downstream)) {
            return "a tray has left its lane";
        }
        if (!tray.retires && tray.card != none) {
            cards.insert(tray.card);
        }
        standing[tray.side] += tray.state == State::waiting ? 1 : 0;
        inQueue[tray.side] += layout.links[link.id].band(tray.side).contains(tray.centre) ? 1 : 0;
    }
    for (const Side side : bothSides) {
        const bool hasWords =
            layout.level->detail == Detail::close && (side == Side::downstream || state.isKanban);
        const int said =
            hasWords ? countIn(watched.frame, layout.links[link.id].label(side)) : none;
        if (said != none && (said < standing[side] || said > inQueue[side])) {
            return QString("%1 are said to wait, and %2 do").arg(said).arg(standing[side]);
        }
    }
    const auto onThisLink = std::views::filter([&](Tray tray) { return tray.link == link.id; }) |
                            std::views::transform(&Tray::card);
    for (const NodePicture& node : watched.frame.nodes) {
        cards.insert_range(node.hidden | onThisLink);
        for (const SlotPicture& slot : node.forks) {
            cards.insert_range(slot.trays | onThisLink);
        }
    }
    // While the WIP is changed, a tray takes a moment to come or go.
    const auto shown = std::ssize(cards) + link.folded.downstream + link.folded.upstream;
    const bool hasSettled =
        watched.flow->snapshot().changeCount() == 0 || !watched.stage.isMoving();
    if (state.isKanban && hasSettled && layout.level->detail != Detail::far &&
        (shown != state.trays || std::ranges::adjacent_find(cards) != cards.end())) {
        return QString("%1 trays are shown of %2").arg(shown).arg(state.trays);
    }
    return {};
}

} // namespace

QString faultIn(const Watched& watched) {
    QString fault = faultInForks(watched) + faultInRoom(watched.frame);
    for (const LinkPicture& link : watched.frame.links) {
        fault += faultInLink(watched, link);
    }
    return fault;
}

QString faultAtRest(const Watched& watched) {
    const Rules& rules = watched.rules();
    if (watched.stage.isMoving()) {
        return "it never comes to rest";
    }
    for (const LinkPicture& link : watched.frame.links) {
        const auto& queue = rules.link(link.id).downstream;
        const LinkPlace& place = watched.stage.layout().links[link.id];
        if (link.waiting.downstream != std::ssize(queue)) {
            return "a queue has another length";
        }
        for (int at = 0; at < link.waiting.downstream - link.folded.downstream; ++at) {
            const auto tray = std::ranges::find(
                watched.frame.trays, place.pointAt(Side::downstream, -at), &TrayPicture::centre);
            if (tray == watched.frame.trays.end() ||
                tray->item != rules.itemOf(queue[at].part).number) {
                return "a queue has another order";
            }
        }
    }
    for (const NodePicture& node : watched.frame.nodes) {
        if (watched.stage.layout().level->detail != Detail::far &&
            std::ranges::count(node.forks, ForkState::working, &SlotPicture::state) !=
                rules.node(node.id).working) {
            return "other forks are at work";
        }
    }
    return {};
}
