#pragma once

#include "engine/types.h"

#include <array>
#include <atomic>
#include <span>

namespace kanbanflow {

/// Brief jobs that one fork does in a row, with one turn at the rules for them all. The rules still
/// see only the first, until the bundle is closed: then those that are finished go on, and the job
/// stands for the one that the fork is at. Those not begun have never left their queue.
class Bundle {
public:
    static constexpr int mostFollowers = 63;

    Bundle(JobId leader, int followers) : leader_(leader), followers_(followers) {}

    JobId leader() const { return leader_; }
    /// How many products may follow the first.
    int followers() const { return followers_; }

    /// For the fork: the product at this place has passed, down this link or `none`. Returns
    /// whether the next may begin; if not, this one is the last, and ends as a job does.
    bool goOnAfter(int place, LinkId link) {
        links_[place] = link;
        return passed_.fetch_add(1, std::memory_order_release) >= 0;
    }

    /// From any thread, once. Gives the link of each product that has passed.
    std::span<const LinkId> close() {
        return std::span(links_).first(passed_.exchange(closed, std::memory_order_acquire));
    }

private:
    static constexpr int closed = -2;

    JobId leader_;
    int followers_;
    std::atomic<int> passed_ = 0;
    // NOLINTNEXTLINE(*-member-init): only what has been written is read, and clearing it costs a
    // job.
    std::array<LinkId, mostFollowers> links_;
};

} // namespace kanbanflow
