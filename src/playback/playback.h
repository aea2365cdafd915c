#pragma once

#include "history/input_source.h"
#include "history/timeline.h"
#include "playback/chart_history.h"
#include "playback/cues.h"
#include "playback/moment.h"
#include "playback/run_driver.h"

namespace kanbanflow {

/// A running flow with its clock and its history. It belongs to one thread, and draws nothing. A
/// copy has the history, but no run to add to it.
///
/// While it is rewound the run waits, and playing replays the history until it has caught up.
class Playback final : private Observer {
public:
    explicit Playback(Scenario scenario, bool wantsThreads = true);
    /// A flow that is only to be drawn, and may be one that could not run.
    struct Sketch {
        Scenario scenario;
    };
    explicit Playback(Sketch sketch);
    /// A run that something else drives, and that never waits: while this is paused, it is also
    /// rewound.
    explicit Playback(std::shared_ptr<InputSource> source);

    /// Lets screen time pass.
    void advance(double seconds);
    /// The same, but to a flow time that the caller chooses, on the virtual clock.
    void advanceTo(Nanos time, double seconds);
    /// Keeps in step with another player, and goes on alone once that one is over.
    void advanceBeside(const Playback& leader, double seconds);

    /// Shows any time of the history.
    void seek(Nanos time);
    /// As if it had played to a later time, but at once. Returns false if that is too much work.
    bool skipTo(Nanos time);
    /// To where neither the start nor the last change shows in the figures any more.
    bool skipToSteadyState();
    /// These pause, and go to the nearest instant at which anything happens.
    void step();
    void stepBack();

    /// Goes on from the moment shown with a run of its own, which gives the same future until a
    /// setting changes. Returns the player that has the old future. Needs `snapshot().canResume()`.
    std::unique_ptr<Playback> branch();

    /// If it is rewound, it first returns to the present.
    void apply(std::span<const Setting> settings);
    void setPaused(bool paused);
    /// As a multiple of the speed at which the flow opens.
    void setSpeed(double speed);
    void setWantsThreads(bool wanted);
    /// Where the figures are heading would give a prediction's answer away.
    void hideForecast() { showsForecast_ = false; }
    /// It must be for the present settings.
    void setVerdict(Verdict verdict) {
        verdict_ = std::move(verdict);
        judgedRevision_ = settingsRevision_;
    }

    /// On the charts and the timeline.
    void mark(const std::string& label) { chartHistory_.addMark(now(), label); }
    /// Null until there is one.
    const Verdict* verdict() const { return verdict_ ? &*verdict_ : nullptr; }

    Moment moment() const;
    Nanos now() const { return timeline_.now(); }
    const Timeline& timeline() const { return timeline_; }
    const RunSnapshot& snapshot() const { return timeline_.shown(); }
    const Scenario& scenario() const { return snapshot().scenario(); }
    /// To be simulated: with only the cues that are still to come, or with a watched flow's times.
    Scenario ahead() const;
    /// A watched flow of which too little is known for an analysis.
    bool isMeasuring() const { return start_->isWatched && !model_; }
    /// Null unless something else drives the run.
    const InputSource* getInputSource() const { return inputSource_.get(); }
    const ChartHistory& chartHistory() const { return chartHistory_; }
    ChartHistory::Samples samples() const { return chartHistory_.samplesUpTo(now()); }
    /// What `apply` has been given.
    std::span<const TimedSettings> moves() const { return moves_; }
    /// The flow as it began. All that follows from one beginning has the same nodes and links.
    const std::shared_ptr<const Scenario>& start() const { return start_; }
    const Positions& positions() const { return positions_; }
    void setPositions(Positions positions) { positions_ = std::move(positions); }
    bool isOnThreads() const { return !driver_ || driver_->isOnThreads(); }
    /// Why it is not, although threads are wanted; empty otherwise.
    std::string whyVirtual() const { return driver_ ? driver_->whyVirtual() : ""; }

    bool isOver() const { return ending_.end == End::done || ending_.end == End::fault; }
    bool isRewound() const { return now() < timeline_.end(); }
    /// The virtual clock had more to do than one frame allows.
    bool isBehind() const { return driver_ && driver_->isTooSlow(); }
    bool isRunning() const { return !paused_ && (ending_.end == End::running || isRewound()); }
    bool isPaused() const { return paused_; }
    double speed() const { return speed_; }
    bool wantsThreads() const { return wantsThreads_; }
    double timeScale() const { return timeScale_; }
    /// The flow seconds that pass in a screen second now; 0 while the clock stands.
    double flowRate() const { return flowRate_; }

    /// These rise when the settings, and the figures, are new.
    std::int64_t settingsRevision() const { return settingsRevision_; }
    std::int64_t figuresRevision() const { return figuresRevision_; }
    /// Rises whenever time has been let pass, or anything has changed.
    std::int64_t revision() const { return revision_; }
    /// Changes when the moment shown does not follow from the one before.
    std::int64_t lastJump() const { return lastJump_; }
    /// The screen seconds that it has been given.
    double screenTime() const { return screenTime_; }

private:
    template <class Pointer>
    struct Uncopied : Pointer {
        Uncopied() = default;
        Uncopied(const Uncopied& /*other*/) : Pointer() {}
        Uncopied& operator=(const Uncopied&) = delete;
        ~Uncopied() = default;
        using Pointer::operator=;
    };

    void changed(Nanos now, const Setting& setting) override;
    void settled(Nanos /*now*/, const Rules& /*rules*/) override { endingIsStale_ = true; }

    /// Takes what the run has done, and shows it.
    void collect(double seconds);
    /// The same for an input source. Returns whether the present is shown.
    bool collectFromSource();
    void playNews();
    /// Plays the history and then the virtual clock, as far as one frame's work allows.
    void playTo(Nanos time);
    /// Brings the ending and the figures up to the moment shown.
    void takeStock(Nanos before);
    void refreshFigures();
    void configureDriver();
    void reconfigure();

    std::shared_ptr<const Scenario> start_;
    Positions positions_;
    double timeScale_;
    double speed_ = 1;
    double flowRate_ = 0;
    bool paused_ = false;
    bool showsForecast_ = true;
    bool wantsThreads_ = false;
    /// Something else than its own pace moves the clock.
    bool isLed_ = false;

    Timeline timeline_;
    ChartHistory chartHistory_;
    std::vector<TimedSettings> moves_;
    std::optional<Verdict> verdict_;
    std::int64_t judgedRevision_ = none;
    Figures figures_;
    Ending ending_;
    std::string fault_;
    double screenTime_ = 0;
    double nextSample_ = 0;
    std::int64_t changesShown_ = 0;
    Nanos speedCueAt_ = none;
    std::int64_t settingsRevision_ = 0;
    std::int64_t figuresRevision_ = 0;
    bool endingIsStale_ = true;
    /// What is being played has not been played before.
    bool isNews_ = false;
    std::int64_t revision_ = 0;
    std::int64_t lastJump_ = 0;
    Uncopied<std::unique_ptr<RunDriver>> driver_;
    Uncopied<std::shared_ptr<InputSource>> inputSource_;
    std::shared_ptr<const Scenario> model_;
};

} // namespace kanbanflow
