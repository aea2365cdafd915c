#pragma once

#include "history/run_snapshot.h"

#include "engine/runner.h"

namespace kanbanflow {

/// Keeps a scenario's run in step with the screen: on real threads where they can keep time, and
/// otherwise on the virtual clock.
class RunDriver {
public:
    struct Progress {
        InputLog log;
        Nanos now = 0;
        std::string fault;
    };

    /// Both begin on the virtual clock, and stand still until `configure` is called.
    explicit RunDriver(const Scenario& scenario);
    RunDriver(const RunSnapshot& from, Nanos now);

    /// Lets wall time pass, and returns what the run has done since the last call.
    Progress advance(double wallSeconds);
    /// Puts the virtual clock forward to this flow time, to keep in step with another run.
    void catchUpWith(Nanos time) { playVirtual(time); }
    void apply(std::span<const Setting> settings);
    void step();

    /// `scenario` has the present settings. Call this when they, the pace or the wish change.
    void configure(const Scenario& scenario, Pace pace, bool wantsThreads);

    bool isOnThreads() const { return runner_.has_value(); }
    /// Why the run is not on real threads although they are wanted; empty otherwise.
    const std::string& whyVirtual() const { return whyVirtual_; }
    /// Even the virtual clock cannot reach the speed that was asked for.
    bool isTooSlow() const { return tooSlow_; }

private:
    void playVirtual(Nanos until);

    InputLogger logger_;
    std::unique_ptr<Run> run_;
    std::optional<Runner> runner_;
    Pace pace_{.paused = true};
    bool wantsThreads_ = false;
    std::string whyVirtual_;
    bool fellBehind_ = false;
    double secondsBehind_ = 0;
    /// The part of a nanosecond that is left over from the last frame.
    double carry_ = 0;
    bool tooSlow_ = false;
};

} // namespace kanbanflow
