#include "stage/tray_motion.h"

namespace kanbanflow {

// From the engine's events to visits and trips. lane_mover.cpp moves them.

namespace {

constexpr double longestTrip = 0.5;
/// With the wait for a slot to be cleared, travel then takes under a fifth of a job.
constexpr double tripsInJob = 6;
constexpr double shortestWatchableJob = 0.4;

std::int64_t sentOn(const LinkState& link) { return link.passed() + std::ssize(link.downstream); }

Trip& tripAt(Lane& lane, std::size_t index) {
    if (index < lane.ahead.size()) {
        return lane.ahead[index];
    }
    index -= lane.ahead.size();
    return index < lane.folded.size() ? lane.folded[index]
                                      : lane.behind[index - lane.folded.size()];
}

} // namespace

void TrayMotion::paceBy(const Scenario& scenario) {
    typicalJob_ = toSeconds(scenario.typicalTime());
    linkJobs_.clear();
    for (const LinkSpec& link : scenario.graph.links) {
        double quickest = typicalJob_;
        for (const auto* ends : {&link.from, &link.to}) {
            for (const NodeId node : *ends) {
                quickest = std::min(quickest, std::ranges::max(scenario.models[node].meanTimes()) /
                                                  oneSecond);
            }
        }
        // A node that takes next to no time is not worth making every trip a blur for.
        linkJobs_.push_back(quickest < typicalJob_ / 8 ? typicalJob_
                                                       : std::max(quickest, typicalJob_ / 2));
    }
}

void TrayMotion::jumpTo(const Rules& rules, bool keepsRates) {
    links_.resize(rules.graph().links.size());
    berths_.assign(rules.graph().nodes.size(), {});
    parked_.assign(rules.graph().nodes.size(), {});
    for (LinkId id = 0; id < std::ssize(links_); ++id) {
        const LinkState& state = rules.link(id);
        Link& link =
            links_[id] = {.meter = keepsRates ? links_[id].meter : FlowMeter(sentOn(state))};
        for (const Product& product : state.downstream) {
            const Item& item = rules.itemOf(product.part);
            link.lanes.downstream.folded.push_back({.hasLeft = true,
                                                    .card = state.isKanban ? product.card : none,
                                                    .kind = item.kind,
                                                    .item = item.number});
        }
        for (std::size_t at = 0; state.isKanban && at < state.upstream.size(); ++at) {
            link.lanes.upstream.folded.push_back({.hasLeft = true, .card = state.upstream[at]});
        }
    }
    for (const Job& job : rules.jobs()) {
        if (job.hasFork() || job.state == JobState::parked) {
            restore(job, rules);
        }
    }
}

void TrayMotion::restore(const Job& job, const Rules& rules) {
    const NodeSpec& node = rules.topology().node(job.node);
    Visit visit{.item = job.item,
                .kind = job.kind,
                .products = 0,
                .hasInput = job.input.link != none,
                .workEnded = job.state != JobState::working};
    const auto add = [&](const Job& each) {
        if (each.input.card != none) {
            visit.held.push_back({each.input.link, each.input.card, true, true});
        }
        for (const Tray claim : each.claims) {
            visit.held.push_back({claim.link, claim.card, false, true});
            if (job.state == JobState::parked && claim.card != none) {
                parked_[job.node].push_back({claim, each.item, each.kind, {}, 0, true, 1});
            }
        }
        visit.products += &each == &job || node.join != Join::pair ? 1 : 0;
    };
    add(job);
    for (const JobId rider : job.riders) {
        add(rules.job(rider));
    }
    if (job.hasFork()) {
        visit.products = node.parts > 1 && job.offersWaiting > 0 && job.riders.empty()
                             ? job.offersWaiting
                             : visit.products;
        berthAt({job.node, job.fork}).visits.push_back(std::move(visit));
    }
    std::ranges::stable_sort(parked_[job.node], {}, &Parked::item);
}

Dock TrayMotion::dockOf(const Event& event) {
    if (event.fork == none) {
        return {event.node};
    }
    const Berth& berth = berthAt({event.node, event.fork});
    return {event.node, event.fork, berth.first + std::ssize(berth.visits) - 1};
}

void TrayMotion::follow(const Event& event, const Topology& topology) {
    using enum EventType;
    using enum Trip::Way;
    // Other links have cards too, but only to count their places with.
    const bool hasTray = event.link != none && topology.link(event.link).policy == Policy::kanban;
    const Card card = hasTray ? event.card : none;
    if (event.type == jobStarted) {
        berthAt({event.node, event.fork}).visits.push_back({event.item, event.kind});
    } else if (event.type == workEnded) {
        Visit& visit = visitAt(dockOf(event));
        visit.workEnded = true;
        visit.products *= topology.node(event.node).parts;
    } else if (event.type == jobEnded) {
        visitAt(dockOf(event)).jobEnded = true;
        tidy(dockOf(event));
    } else if (event.type == trayFilled || event.type == partSetAside) {
        send(event, Side::downstream, event.type == trayFilled ? travels : toShelf, card);
    } else if (event.type == trayTaken) {
        take(event, Side::downstream, card, topology);
        awaitEarlyParts(event, topology);
    } else if (event.type == trayParked) {
        park(event);
    } else if (event.type == productLost) {
        lose(event, card);
    } else if (hasTray && event.type == trayClaimed) {
        take(event, Side::upstream, card, topology);
    } else if (hasTray && event.type == trayRetired) {
        retire(event);
    } else if (hasTray && event.type != partOffered) {
        // With no fork to send it back, it is the tray of the product that has just been lost.
        send(event, Side::upstream,
             event.type == trayEmptied && event.node != none ? travels : appears, card)
            .loss = event.type == trayEmptied && event.node == none ? losses_ : 0;
    }
}

Trip& TrayMotion::send(const Event& event, Side side, Trip::Way way, Card card) {
    const bool isFull = side == Side::downstream;
    Trip trip{.way = way,
              .card = card,
              .kind = event.kind,
              .item = isFull ? event.item : 0,
              .from = dockOf(event),
              .since = screenTime_};
    if (event.fork != none) {
        Visit& visit = visitAt(trip.from);
        ++visit.toLeave;
        trip.turn = visit.taken;
        for (Visit::Held& held : visit.held) {
            held.isFilled = held.isFilled || (isFull && card != none && held.link == event.link &&
                                              held.card == card);
        }
    }
    Lane& lane = links_[event.link].lanes[side];
    return way == Trip::Way::toShelf || way == Trip::Way::leaves ? lane.apart.emplace_back(trip)
                                                                 : lane.behind.emplace_back(trip);
}

void TrayMotion::take(const Event& event, Side side, Card card, const Topology& topology) {
    Lane& lane = links_[event.link].lanes[side];
    Trip& trip = tripAt(lane, lane.taken++);
    assert(trip.card == card);
    trip.since = screenTime_;
    Visit& visit = visitAt(trip.to = dockOf(event));
    const bool isInput = side == Side::downstream;
    visit.held.push_back({.link = event.link,
                          .card = card,
                          .isInput = isInput,
                          .turn = visit.taken++,
                          .isLate = visit.workEnded});
    visit.products +=
        isInput && visit.hasInput && topology.node(event.node).join != Join::pair ? 1 : 0;
    visit.hasInput = visit.hasInput || isInput;
}

void TrayMotion::park(const Event& event) {
    const Dock from = dockOf(event);
    ++visitAt(from).toLeave;
    auto& parked = parked_[event.node];
    parked.insert(std::ranges::upper_bound(parked, event.item, {}, &Parked::item),
                  {{event.link, event.card}, event.item, event.kind, from, visitAt(from).taken});
}

void TrayMotion::lose(const Event& event, Card card) {
    ++losses_;
    if (event.node != none) {
        send(event, Side::downstream, Trip::Way::leaves, none);
        return;
    }
    Lane& lane = links_[event.link].lanes.downstream;
    const auto isIt = [&](const Trip& trip) {
        return trip.to.node == none && trip.card == card && trip.item == event.item;
    };
    for (auto* trips : {&lane.ahead, &lane.folded, &lane.behind}) {
        if (const auto found = std::ranges::find_if(*trips, isIt); found != trips->end()) {
            Trip& trip = lane.apart.emplace_back(*found);
            trip.way = Trip::Way::leaves;
            trip.loss = losses_;
            // One that was in the badge comes out of it.
            trip.place = trips == &lane.folded ? -noLimit : trip.place;
            trips->erase(found);
            return;
        }
    }
}

bool TrayMotion::mayLeave(Dock dock, int turn) {
    return berthAt(dock).first == dock.visit && visitAt(dock).hasDockedUpTo(turn);
}

void TrayMotion::leave(Dock dock, Tray tray, Side side) {
    Visit& visit = visitAt(dock);
    const auto held = std::ranges::find_if(visit.held, [&](const Visit::Held& one) {
        return one.link == tray.link && one.card == tray.card && one.isDocked;
    });
    if (held != visit.held.end()) {
        visit.held.erase(held);
    }
    visit.products = std::max(0, visit.products - (side == Side::downstream ? 1 : 0));
    --visit.toLeave;
    tidy(dock);
}

void TrayMotion::awaitEarlyParts(const Event& event, const Topology& topology) {
    if (!topology.node(event.node).joins()) {
        return;
    }
    for (const LinkId input : topology.wiring(event.node).inputs) {
        for (Trip& part : links_[input].lanes.downstream.apart) {
            if (part.way == Trip::Way::toShelf && part.item == event.item && part.to.node == none) {
                ++visitAt(part.to = dockOf(event)).awaitedParts;
            }
        }
    }
}

void TrayMotion::retire(const Event& event) {
    Lane& lane = links_[event.link].lanes.upstream;
    // From the back, since a card that has been taken may be on its next round already.
    for (auto* trips : {&lane.behind, &lane.folded, &lane.ahead}) {
        const auto found = std::ranges::find_last(*trips, event.card, &Trip::card).begin();
        if (found != trips->end()) {
            if (trips != &lane.folded) {
                lane.apart.emplace_back(*found).way = Trip::Way::retires;
            }
            trips->erase(found);
            return;
        }
    }
}

void TrayMotion::tidy(Dock dock) {
    Berth& berth = berthAt(dock);
    while (!berth.visits.empty() && berth.visits.front().jobEnded &&
           berth.visits.front().hasDockedUpTo(berth.visits.front().taken) &&
           berth.visits.front().toLeave == 0) {
        berth.visits.pop_front();
        ++berth.first;
    }
}

void TrayMotion::measureRates(const Tick& tick, const Rules& rules) {
    const bool stands = tick.flowRate == 0;
    const bool isWatchable = typicalJob_ >= shortestWatchableJob * tick.flowRate;
    const auto tripTimeFor = [&](double job) {
        return stands        ? longestTrip
               : isWatchable ? std::min(longestTrip, job / tick.flowRate / tripsInJob)
                             : 0;
    };
    tripTime_ = tick.rests ? 0 : tripTimeFor(typicalJob_);
    for (LinkId id = 0; id < std::ssize(links_); ++id) {
        Link& link = links_[id];
        link.tripTime = tripTimeFor(linkJobs_[id]);
        const bool lags = std::ranges::any_of(bothSides, [&](Side side) {
            Lane& lane = link.lanes[side];
            return lane.taken > 0 && screenTime_ - tripAt(lane, 0).since > 1.5 * link.tripTime;
        });
        link.meter.measure(stands ? 0 : tick.seconds, sentOn(rules.link(id)), link.tripTime, lags);
        link.isFlowing =
            !stands && link.meter.hasTraffic() && (!isWatchable || link.meter.isOverrun());
    }
}

} // namespace kanbanflow
