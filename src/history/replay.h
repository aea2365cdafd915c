#pragma once

#include "engine/input_log.h"

namespace kanbanflow {

/// When a job's work began, and how long it is to take (or `untimed`).
struct JobTime {
    Nanos start = 0;
    Nanos duration = 0;
    /// Rises with each start.
    std::int64_t order = 0;
};

/// Plays recordings through its own copy of the rules. So a view can take all the time it likes
/// over a state that no other thread touches, and never holds the engine back.
class Replay {
public:
    explicit Replay(std::shared_ptr<const Topology> topology)
        : rules_(std::move(topology), Rules::Events::all) {}

    /// Plays the inputs from `place` on, up to and including those at `until`.
    void play(const InputLog& log, InputLog::Place& place, Nanos until, Observer& observer);

    const Rules& rules() const { return rules_; }
    Nanos lastInstant() const { return lastInstant_; }
    const JobTime& timeOf(JobId job) const { return jobTimes_[job]; }
    /// The line of a procedure's source that a part is at, or 0.
    int lineOf(PartId part) const {
        return part >= 0 && part < std::ssize(lines_) ? lines_[part] : 0;
    }

private:
    Rules rules_;
    std::vector<JobTime> jobTimes_;
    std::vector<int> lines_;
    Nanos lastInstant_ = 0;
    std::int64_t starts_ = 0;
};

} // namespace kanbanflow
