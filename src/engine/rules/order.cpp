#include "engine/rules.h"

namespace kanbanflow {

// A node that hands over in the order in which it took.

[[gnu::noinline]] void Rules::handOverInTurn(Job& job) {
    NodeState& node = nodes_[job.node];
    job.state = JobState::waitingForRoom;
    const auto makesAny = [&](JobId id) { return !jobs_[id].made.empty(); };
    const bool goesOn = job.result != Result::failed &&
                        (makesAny(job.id) || std::ranges::any_of(job.riders, makesAny));
    if (!node.spec->ordered || node.turns.front() == job.id) {
        handOverAll(job);
    } else if (!goesOn) {
        node.turns.eraseIf([&](JobId other) { return other == job.id; });
        handOverAll(job);
    } else if (fitsItsTrays(job) && std::ranges::all_of(job.riders, [&](JobId rider) {
                   return fitsItsTrays(jobs_[rider]);
               })) {
        park(job);
    } else {
        job.offersWaiting = 0;
    }
}

bool Rules::fitsItsTrays(const Job& job) const {
    return nodes_[job.node].spec->parts == 1 && job.made.size() <= job.claims.size() &&
           std::ranges::all_of(job.made, [&](PartId part) {
               const LinkId link = parts_[part].link;
               return links_[link].isKanban &&
                      std::ranges::count(job.made, link,
                                         [&](PartId other) { return parts_[other].link; }) == 1;
           });
}

/// Its products wait in the trays that were claimed for them, and all else goes back.
void Rules::park(Job& job) {
    const auto parkOne = [&](Job& each) {
        for (Tray& claim : each.claims) {
            if (std::ranges::contains(each.made, claim.link,
                                      [&](PartId part) { return parts_[part].link; })) {
                note(EventType::trayParked, each, claim);
            } else if (claim.card != none) {
                returnTray({claim.link, std::exchange(claim.card, none)}, EventType::trayUnused,
                           each);
            }
        }
        if (const Tray input = std::exchange(each.input, {each.input.link}); input.card != none) {
            returnTray(input, EventType::trayEmptied, each);
        }
    };
    parkOne(job);
    for (const JobId rider : job.riders) {
        parkOne(jobs_[rider]);
        jobs_[rider].fork = none;
    }
    job.state = JobState::parked;
    job.offersWaiting = 0;
    freeFork(job);
    job.fork = none;
}

void Rules::passTurn(const Job& job) {
    NodeState& node = nodes_[job.node];
    if (node.turns.empty() || node.turns.front() != job.id) {
        return;
    }
    node.turns.pop();
    // In a loop, since thousands may be parked, and each would otherwise call the next.
    if (std::exchange(node.isPassingTurns, true)) {
        return;
    }
    while (!node.turns.empty()) {
        Job& next = jobs_[node.turns.front()];
        if ((next.state != JobState::parked && next.state != JobState::waitingForRoom) ||
            next.offersWaiting > 0) {
            break;
        }
        handOverAll(next);
    }
    node.isPassingTurns = false;
}

} // namespace kanbanflow
