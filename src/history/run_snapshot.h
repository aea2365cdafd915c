#pragma once

#include "history/live_figures.h"
#include "history/recent_events.h"
#include "history/replay.h"
#include "scenario/timed_work.h"

namespace kanbanflow {

/// All that can be known of a run at one instant, rebuilt from its recording. A copy is a snapshot.
class RunSnapshot final : private Observer {
public:
    explicit RunSnapshot(Scenario scenario);

    /// As `Replay::play`. `watcher` may be null, and hears of a setting before it takes effect.
    void play(const InputLog& log, InputLog::Place& place, Nanos until, Observer* watcher);

    /// With the settings of this instant.
    const Scenario& scenario() const { return scenario_; }
    const Replay& replay() const { return replay_; }
    const LiveFigures& figures() const { return figures_; }
    const RecentEvents& recentEvents() const { return recentEvents_; }
    /// The sizes of the items in flight, if the scenario gives any.
    std::optional<double> bytesInFlight() const;
    /// How many settings have been made, and when the latest was.
    std::int64_t changeCount() const { return changeCount_; }
    Nanos lastChange() const { return lastChange_; }

    /// Neither a procedure's coroutines nor another program can be copied, to go on from here.
    bool canResume() const { return !scenario_.procedure && !scenario_.isWatched; }
    /// A run that goes on from here. `now` must be before the next instant.
    std::unique_ptr<Run> resume(Nanos now, Observer& observer) const;

    /// Roughly what a copy takes.
    std::size_t bytes() const;

private:
    void started(Nanos now, const Job& job, Nanos duration) override;
    void changed(Nanos now, const Setting& setting) override;
    void settled(Nanos now, const Rules& rules) override;

    Scenario scenario_;
    Replay replay_;
    LiveFigures figures_;
    RecentEvents recentEvents_;
    /// They are thrown as the run's own were, so that a resumed run finds them where it left them.
    RandomDraws draws_;
    std::vector<Outcome> outcomes_;
    std::vector<double> itemBytes_;
    double bytesInFlight_ = 0;
    std::int64_t changeCount_ = 0;
    Nanos lastChange_ = 0;
    bool timesChanged_ = false;
    Observer* watcher_ = nullptr;
};

} // namespace kanbanflow
