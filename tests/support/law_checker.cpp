#include "support/law_checker.h"

using namespace kanbanflow;

LawChecker::LawChecker(const Graph& graph)
    : graph_(graph), links_(graph.links.size()), busyForks_(graph.nodes.size()) {}

void LawChecker::require(bool holds, const char* law) {
    if (!holds && breach.empty()) {
        breach = std::string(law) + ", at " + std::to_string(now_) + " ns";
    }
}

void LawChecker::changed(Nanos /*now*/, const Setting& setting) {
    graph_.apply(setting);
    passedOver_.clear();
}

void LawChecker::started(Nanos /*now*/, const Job& job, Nanos /*duration*/) {
    limitsAtStart_.push_back(graph_.nodes[job.node].maxForks);
    for (auto& [waiter, starts] : passedOver_) {
        starts +=
            std::ranges::contains(graph_.nodes[job.node].uses, waiter.second, &Use::pool) ? 1 : 0;
    }
    std::erase_if(passedOver_, [&](const auto& entry) { return entry.first.first == job.node; });
}

void LawChecker::settled(Nanos now, const Rules& rules) {
    require(now >= now_, "time never runs back");
    now_ = now;
    for (const Event& event : rules.events()) {
        for (const std::int64_t field :
             std::array<std::int64_t, 6>{now, static_cast<int>(event.type), event.node, event.link,
                                         event.card, event.item}) {
            fingerprint = (fingerprint * 1'000'003) + static_cast<std::uint64_t>(field);
        }
        follow(event);
    }
    const ItemCounts& told = rules.counts();
    require(told.started == counts_.started && told.completed == counts_.completed &&
                told.failed == counts_.failed && rules.inFlight() == std::ssize(inFlight_),
            "2: the counts are those of the events");
    checkMoment(rules);
    checkTurns(rules);
}

/// While a node waits for a pool, only those whose turn comes first may start with it, once each.
void LawChecker::checkTurns(const Rules& rules) {
    std::map<std::pair<NodeId, PoolId>, int> waiting;
    for (NodeId id = 0; id < graph_.nodeCount() && rules.threadLimit() == unlimited; ++id) {
        const Prospect next = rules.prospect(id);
        if (next.obstacle == Obstacle::noUnits &&
            std::ranges::all_of(graph_.nodes[id].uses,
                                [&](Use use) { return use.units <= rules.poolSize(use.pool); })) {
            const int starts = waiting[{id, next.pool}] = passedOver_[{id, next.pool}];
            require(starts < graph_.nodeCount(), "6: no node is passed over for ever");
        }
    }
    passedOver_ = std::move(waiting);
}

std::string LawChecker::breachIn(const Rules& rules, const Graph& graph) {
    LawChecker checker(graph);
    checker.checkMoment(rules);
    return checker.breach;
}

void LawChecker::checkMoment(const Rules& rules) {
    const ItemCounts& told = rules.counts();
    require(told.started == told.completed + told.failed + told.merged + rules.inFlight(),
            "2: started = completed + failed + merged + in flight");
    require(rules.inFlight() > 0 || rules.partsInFlight() == 0, "no part outlives its item");
    checkTrays(rules);
    checkForks(rules);
}

void LawChecker::follow(const Event& event) {
    if (event.type == EventType::itemStarted) {
        require(event.item == ++counts_.started, "items are numbered from 1");
        inFlight_.insert(event.item);
    } else if (event.type == EventType::itemCompleted || event.type == EventType::itemFailed) {
        require(inFlight_.erase(event.item) == 1, "an item ends once");
        ++(event.type == EventType::itemFailed ? counts_.failed : counts_.completed);
    } else if (event.type == EventType::itemMerged) {
        require(inFlight_.erase(event.item) == 1, "an item ends once");
    } else if (event.type == EventType::jobStarted) {
        require(std::ssize(busyForks_[event.node]) < limitsAtStart_.front(),
                "3: no start at max_forks");
        require(busyForks_[event.node].insert(event.fork).second, "a fork has one job");
        limitsAtStart_.pop_front();
    } else if (event.type == EventType::jobEnded) {
        require(busyForks_[event.node].erase(event.fork) == 1, "a job ends once");
    } else if (event.link != none) {
        followTray(event);
    }
}

void LawChecker::followTray(const Event& event) {
    using enum EventType;
    Link& link = links_[event.link];
    if (event.type == trayFilled) {
        link.itemsSent.push_back(event.item);
    } else if (event.type == productLost && event.card != none) {
        const auto sent = std::ranges::find(link.itemsSent, event.item);
        require(sent != link.itemsSent.end(), "only what waits can leave");
        link.itemsSent.erase(sent, sent + (sent != link.itemsSent.end() ? 1 : 0));
    } else if (event.type == trayTaken) {
        // Of two parts of one item, the events do not tell which has left.
        require(!link.itemsSent.empty() && (link.itemsSent.front() == event.item ||
                                            graph_.links[event.link].patienceCv > 0),
                "4: each part is delivered once, in order");
        if (const auto sent = std::ranges::find(link.itemsSent, event.item);
            sent != link.itemsSent.end()) {
            link.itemsSent.erase(sent);
        }
    }
    if (event.card == none) {
        return;
    }
    static const std::map<EventType, std::set<EventType>> mayFollow{
        {trayAdded, {trayRetired}},
        {trayClaimed, {trayAdded, trayEmptied, trayUnused}},
        {trayFilled, {trayClaimed, trayParked}},
        {trayParked, {trayClaimed}},
        {productLost, {trayFilled}},
        // A part that waited its turn may then be early for a join.
        {trayUnused, {trayClaimed, trayParked}},
        {trayTaken, {trayFilled}},
        {trayRetired, {trayAdded, trayEmptied, trayUnused}},
        {trayEmptied, {trayTaken, productLost}}};
    EventType& last = link.lastEvent.try_emplace(event.card, trayRetired).first->second;
    require(mayFollow.at(event.type).contains(last),
            "4: a tray is emptied before it is filled again or retired");
    last = event.type;
}

void LawChecker::checkTrays(const Rules& rules) {
    std::vector<int> held(links_.size());
    for (const Job& job : rules.jobs()) {
        if (job.state != JobState::over) {
            std::ranges::for_each(job.claims,
                                  [&](Tray tray) { held[tray.link] += tray.card != none ? 1 : 0; });
            if (job.input.card != none) {
                ++held[job.input.link];
            }
        }
    }
    for (LinkId id = 0; id < graph_.linkCount(); ++id) {
        const LinkState& link = rules.link(id);
        if (graph_.links[id].policy != Policy::unbounded) {
            require(std::ssize(link.upstream) + std::ssize(link.downstream) + held[id] ==
                        graph_.links[id].trays + link.toRetire(),
                    "1: upstream + downstream + held = WIP + still to retire");
        }
        require(link.upstream.empty() || (link.toRetire() == 0 && link.line.empty()),
                "no tray idles that is wanted or due to retire");
        require(rules.inFlight() > 0 || link.setAside == 0, "nothing stays set aside");
    }
}

void LawChecker::checkForks(const Rules& rules) {
    std::int64_t threads = 0;
    for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
        const NodeState& node = rules.node(id);
        const Work work = graph_.nodes[id].work;
        require(rules.prospect(id).obstacle != Obstacle::nothing,
                "5: no fork idles that could start");
        require(std::ssize(node.hung) <= graph_.nodes[id].stalled,
                "no more forks hang than are stalled");
        threads += work == Work::blocking || work == Work::cpu ? node.working : node.threads;
    }
    require(threads == rules.threadsHeld(), "every thread has a holder");
    std::vector<int> units(graph_.pools.size());
    for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
        for (const Use use : graph_.nodes[id].uses) {
            units[use.pool] += use.units * rules.node(id).working;
        }
    }
    for (PoolId id = 0; id < graph_.poolCount(); ++id) {
        require(units[id] == rules.unitsHeld(id), "every unit in use has a job at work");
    }
}
