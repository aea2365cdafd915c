#pragma once

#include "engine/run.h"

namespace kanbanflow {

/// Drives a run of timed work on the virtual clock, which jumps from one instant to the next.
class Simulator {
public:
    explicit Simulator(Run& run) : run_(run) {}

    /// Plays all that is due up to and including `time`, or until the run comes to rest. Returns
    /// false if it stopped short because `maxRounds` were not enough.
    bool playUntil(Nanos time, std::int64_t maxRounds = unlimited);

    /// Plays one round of what is due next. An instant with work of no duration has several.
    void playNext();

    /// Plays the next instant at which anything happens.
    void step(std::int64_t maxRounds = unlimited) {
        playUntil(run_.now(), maxRounds);
        if (run_.nextDue() != never) {
            playUntil(run_.nextDue(), maxRounds);
        }
    }

private:
    Run& run_;
};

} // namespace kanbanflow
