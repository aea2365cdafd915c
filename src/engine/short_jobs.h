#pragma once

#include "engine/job_length_estimator.h"

#include <thread>
#include <utility>

namespace kanbanflow {

/// Counts the brief and quick jobs that are running, and notices one that turns out long.
class ShortJobs {
public:
    /// The number of the check before which a job was taken.
    using Ticket = std::int64_t;

    bool hasRoomFor(JobLength length) const {
        return length == JobLength::any ||
               (running_ < cores_ && (length == JobLength::quick || briefRunning_ == 0));
    }
    int cores() const { return cores_; }

    Ticket begin(JobLength length) {
        ++running_;
        briefRunning_ += length == JobLength::brief ? 1 : 0;
        anySinceCheck_ = true;
        return checks_;
    }

    void end(Ticket ticket, JobLength length) {
        if (ticket >= firstCounted_) [[likely]] {
            --running_;
            briefRunning_ -= length == JobLength::brief ? 1 : 0;
            runningSinceCheck_ -= ticket < checks_ ? 1 : 0;
        }
    }

    enum class Finding : std::uint8_t { idle, busy, heldUp };

    /// If a job has run since the check before, none that is running counts any longer.
    Finding check() {
        ++checks_;
        const bool heldUp = runningSinceCheck_ > 0;
        if (heldUp) {
            running_ = briefRunning_ = 0;
            firstCounted_ = checks_;
        }
        runningSinceCheck_ = running_;
        const bool any = std::exchange(anySinceCheck_, false);
        if (heldUp) {
            return Finding::heldUp;
        }
        return any ? Finding::busy : Finding::idle;
    }

private:
    int cores_ = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    int running_ = 0;
    int briefRunning_ = 0;
    int runningSinceCheck_ = 0;
    Ticket checks_ = 0;
    Ticket firstCounted_ = 0;
    bool anySinceCheck_ = false;
};

} // namespace kanbanflow
