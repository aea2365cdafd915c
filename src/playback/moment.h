#pragma once

#include "analysis/verdict.h"
#include "history/replay.h"
#include "history/totals.h"
#include "scenario/scenario.h"

#include "analysis/figure.h"
#include "engine/ending.h"

namespace kanbanflow {

/// The item or the tray that is singled out; neither by default.
struct Followed {
    std::int64_t item = 0;
    Tray tray;

    bool isAny() const { return item != 0 || tray.link != none; }
};

/// All that is true of a flow at one time, for a view to show.
struct Moment {
    /// With the settings of this time.
    const Scenario& scenario;
    const Replay& replay;
    Nanos now;
    const Figures& figures;
    const Ending& ending;
    /// Null until there is one.
    const Verdict* verdict = nullptr;
    /// Where the figures are heading, while they still settle after the start or a change.
    const Estimate* heading = nullptr;
    /// A looped video must do without the numbers of its items, since they never come round.
    bool numbersItems = true;

    const Rules& rules() const { return replay.rules(); }

    bool isLimitedBy(Bound::Type type, std::int32_t id = none) const {
        return verdict != nullptr && verdict->type != Verdict::Type::stopped &&
               std::ranges::any_of(verdict->bottleneck, [&](const Bound& bound) {
                   return bound.type == type && bound.id == id;
               });
    }

    /// Limited by it, and not as one of several that are in balance.
    bool isHeldBackBy(Bound::Type type, std::int32_t id) const {
        return isLimitedBy(type, id) && verdict->type != Verdict::Type::balanced;
    }

    /// What a figure will settle at, if it is still well off that.
    std::optional<double> headingOf(const Figure& figure) const;

    /// How much of a job's work is done, from 0 to 1, counted from no earlier than `since`. Untimed
    /// work gives no such figure.
    std::optional<double> progressOf(const Job& job, Nanos since) const {
        if (job.state != JobState::working) {
            return 1;
        }
        const JobTime& time = replay.timeOf(job.id);
        if (time.duration <= 0) {
            return {};
        }
        const Nanos skipped = std::clamp<Nanos>(since - time.start, 0, time.duration - 1);
        return std::clamp(static_cast<double>(now - time.start - skipped) /
                              static_cast<double>(time.duration - skipped),
                          0.0, 1.0);
    }
};

} // namespace kanbanflow
