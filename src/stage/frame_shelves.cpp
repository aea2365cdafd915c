// The part of a frame that shows the shelves of cards, and the pools.

#include "stage/frame_builder.h"

#include "stage/trip_path.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace kanbanflow {

void FrameBuilder::addShelves(NodePicture& node, const NodeCard& card) {
    for (const Shelf shelf : card.shelves) {
        const QRectF box = card.shelf(shelf);
        frame_.patches.push_back(
            {box, &Palette::upstreamLane, nullptr, std::min(7.0, box.height() / 2)});
        if (shelf == Shelf::earlyParts) {
            addEarlyParts(node, card);
        } else if (shelf == Shelf::gathering) {
            addGathering(node.id, box);
        } else if (shelf == Shelf::turns) {
            addTurns(node, card);
        } else if (shelf == Shelf::schedule) {
            addSchedule(node.id, box);
        }
    }
}

/// A place for each, or a bar where there are too many.
void FrameBuilder::addGauge(const QRectF& row, std::int64_t filled, std::int64_t places) {
    const double pitch = row.width() / std::max(1.0, asValue(places));
    if (pitch < 6) {
        frame_.patches.push_back({row, &Palette::surface, &Palette::starved});
        frame_.patches.push_back(
            {{row.topLeft(), QSizeF(pitch * asValue(std::min(filled, places)), row.height())},
             &Palette::accent});
        return;
    }
    for (std::int64_t at = 0; at < places; ++at) {
        frame_.patches.push_back(
            {{row.left() + (pitch * asValue(at)) + 1, row.top(), pitch - 2.5, row.height()},
             at < filled ? &Palette::accent : &Palette::surface,
             at < filled ? nullptr : &Palette::starved});
    }
}

int FrameBuilder::addOverflow(const NodeCard& card, Shelf shelf, int count, int known) {
    if (level_.detail == Detail::far) {
        addGauge(card.shelf(shelf), count, std::max(count, card.forkCount));
        return 0;
    }
    // A badge takes the room of two small parts.
    const int places = card.shelfPlaces(shelf);
    const int shown = std::min(known, count > places ? places - (isClose() ? 1 : 2) : count);
    if (count > shown) {
        addBadge(card.shelfPlace(shelf, shown) + QPointF(4, 0),
                 u'+' + Captions::shortCount(count - shown), 1);
    }
    return shown;
}

/// The engine joins parts as soon as the last is made. Here they stay until that one has arrived.
void FrameBuilder::addEarlyParts(NodePicture& node, const NodeCard& card) {
    const Rules& rules = moment_.rules();
    const auto& inputs = rules.topology().wiring(node.id).inputs;
    const auto places = static_cast<std::size_t>(card.shelfPlaces(Shelf::earlyParts));
    std::vector<std::pair<std::int64_t, Kind>> parts;
    std::vector<std::int64_t> onTheirWay;
    for (const LinkId input : inputs) {
        const Lane& lane = motion_.lane(input, Side::downstream);
        node.shelved += rules.link(input).setAside;
        onTheirWay.append_range(lane.apart | std::views::filter([](const Trip& trip) {
                                    return trip.way == Trip::Way::toShelf;
                                }) |
                                std::views::transform(&Trip::item));
        for (const auto* trips : {&lane.ahead, &lane.folded, &lane.behind}) {
            node.shelved += static_cast<int>(trips->size() * (inputs.size() - 1));
            for (const Trip& last : *trips | std::views::take(places)) {
                parts.insert(parts.end(), std::min(2 * places, inputs.size() - 1),
                             {last.item, last.kind});
            }
        }
    }
    for (const PartId part :
         rules.partsSetAside(node.id, static_cast<int>(places + onTheirWay.size()))) {
        parts.emplace_back(rules.itemOf(part).number, rules.itemOf(part).kind);
    }
    std::ranges::sort(parts);
    for (const std::int64_t item : onTheirWay) {
        const auto found = std::ranges::find(parts, item, &std::pair<std::int64_t, Kind>::first);
        const bool isCounted = found != parts.end() || node.shelved > std::ssize(parts);
        node.shelved -= isCounted ? 1 : 0;
        parts.erase(found, found + (found != parts.end() ? 1 : 0));
    }
    const int shown =
        addOverflow(card, Shelf::earlyParts, node.shelved, static_cast<int>(parts.size()));
    for (int at = 0; at < shown; ++at) {
        addTray({.centre = card.shelfPlace(Shelf::earlyParts, at),
                 .state = TrayPicture::State::shelved,
                 .item = parts[at].first,
                 .kind = parts[at].second});
    }
    if (node.shelved == 0 && isClose()) {
        addText(card.shelf(Shelf::earlyParts), Qt::AlignHCenter,
                {.text = Captions::tr("no part waits")});
    }
}

void FrameBuilder::addGathering(NodeId id, const QRectF& shelf) {
    const NodeState& node = moment_.rules().node(id);
    const bool pairs = node.spec->join == Join::pair;
    std::int64_t there = 0;
    for (const LinkId input : pairs ? node.wiring->inputs
                                    : moment_.rules().topology().linksAt(id, Direction::upstream)) {
        const Lane& lane = motion_.lane(input, Side::downstream);
        const auto waiting =
            std::ssize(lane.folded) + std::ranges::count_if(lane.ahead, &Trip::waits);
        there += pairs ? std::min<std::int64_t>(waiting, 1) : waiting;
    }
    const std::int64_t places = pairs ? std::ssize(node.wiring->inputs) : node.batch;
    there = std::min(there, places);
    QRectF gauge = shelf;
    if (isClose()) {
        const auto text = [&](std::int64_t count) {
            return (pairs ? Captions::tr("pair %1/%2") : Captions::tr("next %1/%2"))
                .arg(Captions::shortCount(count), Captions::shortCount(places));
        };
        addText(shelf.adjusted(7, 0, 0, 0), Qt::AlignLeft,
                {.text = text(there), .ink = &Palette::text});
        gauge.adjust(textWidth(text(places), TextStyle::label) + 16, 2, -2, -2);
    }
    addGauge(level_.detail == Detail::far ? gauge : gauge.adjusted(2, 3, -2, -3), there, places);
}

void FrameBuilder::addTurns(NodePicture& node, const NodeCard& card) {
    const auto parked = motion_.parkedAt(node.id) | std::views::filter(&Parked::hasLeft) |
                        std::ranges::to<std::vector>();
    const int count = static_cast<int>(parked.size());
    const int shown = addOverflow(card, Shelf::turns, count, count);
    for (const auto& [at, one] : std::views::enumerate(parked)) {
        if (at >= shown) {
            node.hidden.push_back(one.tray);
            continue;
        }
        const QPointF place = card.shelfPlace(Shelf::turns, static_cast<int>(at));
        const bool isThere = one.gone >= 1;
        const QPointF from = isThere         ? place
                             : card.hasSlots ? TripPath::dockOf(one.from, one.tray.link, false,
                                                                layout_, moment_.rules().topology())
                                             : card.slot(one.from.fork).center();
        addTray({.centre = between(from, place, eased(one.gone)),
                 .state = isThere ? TrayPicture::State::shelved : TrayPicture::State::moving,
                 .link = one.tray.link,
                 .card = one.tray.card,
                 .item = one.item,
                 .kind = one.kind});
    }
    if (count == 0 && isClose()) {
        addText(card.shelf(Shelf::turns), Qt::AlignHCenter,
                {.text = Captions::tr("no result is early")});
    }
}

/// The rates of a period as bars, with a mark at the present time.
void FrameBuilder::addSchedule(NodeId id, const QRectF& shelf) {
    const Schedule& schedule = moment_.scenario.models[id].schedule;
    const double span =
        schedule.period > 0 ? schedule.period : std::max(1.0, 1.2 * schedule.stretches.back().from);
    const double peak = std::ranges::max(schedule.stretches, {}, &Schedule::Stretch::rate).rate;
    const QRectF area = shelf.adjusted(3, 2, -3, -1);
    const auto xOf = [&](double time) {
        return area.left() + (area.width() * std::min(1.0, time / span));
    };
    for (const auto& [at, stretch] : std::views::enumerate(schedule.stretches)) {
        frame_.patches.push_back(
            {{QPointF(xOf(stretch.from), area.bottom() - (area.height() * stretch.rate / peak)),
              QPointF(xOf(schedule.endOf(at)), area.bottom())},
             &Palette::accent,
             nullptr,
             0});
    }
    const auto now = static_cast<double>(moment_.now);
    frame_.patches.push_back({{xOf(schedule.period > 0 ? std::fmod(now, span) : now) - 1.5,
                               shelf.top() - 1, 3, shelf.height() + 2},
                              &Palette::text,
                              nullptr,
                              1});
}

void FrameBuilder::addPools() {
    for (const auto& [pool, place] : std::views::zip(units_.pools(), layout_.pools)) {
        const bool limits = pool.view.id == none
                                ? moment_.isLimitedBy(Bound::Type::threads)
                                : moment_.isLimitedBy(Bound::Type::pool, pool.view.id);
        frame_.patches.push_back(
            {place.box(), &Palette::surface, limits ? &Palette::blocked : &Palette::edge, 9});
        addText(place.label, Qt::AlignLeft,
                {.text = Captions::useOf(pool.view, pool.busy),
                 .style = TextStyle::word,
                 .ink = limits ? &Palette::blocked : &Palette::text});
        if (pool.units.empty()) {
            addGauge(place.units.adjusted(0, 9, 0, -9), pool.busy, pool.view.size);
        }
        for (std::int64_t at = 0; at < std::min(pool.view.size, std::ssize(pool.units)); ++at) {
            frame_.patches.push_back({placeInRow(place.units, at, std::ssize(pool.units)),
                                      &Palette::surface, &Palette::starved, 12});
        }
    }
    for (const auto& [index, pool] : std::views::enumerate(units_.pools())) {
        for (const UnitMotion::Unit& unit : pool.units) {
            frame_.patches.push_back(
                {.box = unit.box, .radius = 12, .pool = static_cast<int>(index)});
        }
    }
}

} // namespace kanbanflow
