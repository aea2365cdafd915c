// Sources that wait for products from outside the flow. While such a job waits, its item is only
// reserved: it has a number and a part, but has not started and does not count against maxInFlight.

#include "engine/rules.h"

#include <utility>

namespace kanbanflow {

[[gnu::noinline]] PartId Rules::reserveItem(Kind kind) {
    ++reservedItemCount_;
    return createItem(kind);
}

/// Starts the item of a job whose product has come, and returns true. If other sources have reached
/// maxInFlight meanwhile, the job keeps its product until an item ends.
bool Rules::admitOrDefer(Job& job) {
    if (inFlight() < maxInFlight_) {
        --reservedItemCount_;
        countStart(job.part, job.node);
        return true;
    }
    job.state = JobState::waitingForRoom;
    deferredJobs_.push_back(job.id);
    flowLimitWaiters_.add(job.node);
    keepsTime_ = true;
    return false;
}

/// Called as soon as an item ends, so that no other source can start first. That can be in the
/// middle of another hand-over, so the products follow in `handOverAdmittedItems`.
void Rules::admitDeferredItems() {
    for (const JobId job : std::exchange(deferredJobs_, {})) {
        if (admitOrDefer(jobs_[job])) {
            admittedJobs_.push_back(job);
        }
    }
}

void Rules::handOverAdmittedItems() {
    for (const JobId job : std::exchange(admittedJobs_, {})) {
        handOverInTurn(jobs_[job]);
    }
}

} // namespace kanbanflow
