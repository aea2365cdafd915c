#pragma once

#include "engine/types.h"

#include <algorithm>
#include <vector>

namespace kanbanflow {

/// When each timed job ends. Jobs that end together come in the order in which they were added.
///
/// It is a tournament tree with a leaf for each job id. Unlike a heap, it takes the same steps for
/// any deadline, so random times cost no mispredicted branches.
class DeadlineQueue {
public:
    /// `never` if there is no job.
    Nanos firstDeadline() const { return tree_[1].deadline; }
    JobId firstJob() const { return static_cast<JobId>(tree_[1].turn & jobMask); }

    void add(JobId job, Nanos deadline) {
        while (static_cast<std::size_t>(job) >= leaves_) [[unlikely]] {
            grow();
        }
        lastTurn_ += jobMask + 1;
        set<true>(job, {deadline, lastTurn_ + static_cast<std::uint64_t>(job)});
    }

    /// It takes its turn as if it had just been added.
    void move(JobId job, Nanos deadline) {
        set<false>(job, {});
        add(job, deadline);
    }

    void removeFirst() { set<false>(firstJob(), {}); }

private:
    static constexpr std::uint64_t jobMask = (1U << 24U) - 1;
    // Each job has a fork or a part.
    static_assert(limits::partsInFlight + (limits::nodes * limits::forksPerNode) <= jobMask);

    struct Entry {
        Nanos deadline = never;
        /// Counts the additions, above the job's id.
        std::uint64_t turn = 0;
    };

    static bool isBefore(const Entry& one, const Entry& other) {
        return one.deadline - (one.turn < other.turn ? 1 : 0) < other.deadline;
    }

    template <bool isNew>
    void set(JobId job, Entry entry) {
        std::size_t at = leaves_ + static_cast<std::size_t>(job);
        for (; at > 1; at /= 2) {
            tree_[at] = entry;
            const Entry rival = tree_[at ^ 1U];
            const bool loses = isBefore(rival, entry);
            // Nothing changes above a new entry that has lost. Near the root, asking costs more.
            if (isNew && at > 16 && loses) {
                return;
            }
            entry.deadline = std::min(entry.deadline, rival.deadline);
            entry.turn ^= (entry.turn ^ rival.turn) & (loses ? ~std::uint64_t{0} : 0);
        }
        tree_[1] = entry;
    }

    /// The old tree becomes the left half of the new.
    [[gnu::noinline]] void grow() {
        std::vector<Entry> larger(4 * leaves_);
        larger[1] = tree_[1];
        for (std::size_t width = 1; width <= leaves_; width *= 2) {
            std::copy_n(&tree_[width], width, &larger[2 * width]);
        }
        tree_ = std::move(larger);
        leaves_ *= 2;
    }

    std::size_t leaves_ = 1;
    /// The root is at 1, and the children of n are at 2n and 2n + 1.
    std::vector<Entry> tree_ = std::vector<Entry>(2);
    std::uint64_t lastTurn_ = 0;
};

} // namespace kanbanflow
