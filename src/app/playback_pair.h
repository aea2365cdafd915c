#pragma once

#include "playback/playback.h"

namespace kanbanflow {

/// What a flow is compared with, and what each of the two is called.
struct ComparisonSetup {
    /// Absent for a "what if", whose baseline is the future that was.
    std::optional<Scenario> scenario;
    std::string name;
    std::string ownName;
};

/// The flow that is running, and its baseline: the one beside it in a comparison.
class PlaybackPair {
public:
    Playback& playback() { return *playback_; }
    const Playback& playback() const { return *playback_; }
    /// The one on the stage, which may be a sketch; null if the stage is empty.
    const Playback* shown() const { return sketching_ ? sketch_.get() : playback_.get(); }
    const Playback* getBaseline() const { return baseline_.get(); }
    const ComparisonSetup& comparison() const { return setup_; }

    /// Returns the one that was running.
    std::unique_ptr<Playback> open(std::unique_ptr<Playback> playback, ComparisonSetup setup = {});
    /// From time 0, at the same speed and beside the same baseline, which has the same random
    /// numbers.
    void restart(const Scenario& scenario);
    void compare(const Scenario& scenario, ComparisonSetup setup);
    /// Follows an edit: live where it can, and otherwise by a restart with this mark.
    void follow(const Scenario& before, const Scenario& edited, const std::string& mark);
    /// Puts a flow that cannot run on the stage, until it is replaced.
    void sketch(Scenario scenario);
    void advance(double seconds);
    /// After the flow has jumped in time.
    void synchronizeBaseline();

    // These two take another way, and return what that changes among the sliders' values.
    /// Goes on from the moment shown, beside the future that the flow had.
    std::vector<Setting> branch();
    /// Goes back to the future that the flow had.
    std::vector<Setting> dropBranch();
    void endComparison();
    void setWantsThreads(bool wanted);

    bool wantsThreads() const { return wantsThreads_; }
    bool isSketching() const { return sketching_; }
    bool isBranched() const { return baseline_ && !setup_.scenario; }
    bool canBranch() const { return !baseline_ && playback_->snapshot().canResume(); }
    /// These rise when the flow starts anew, and when it is no longer the run that it was.
    std::int64_t startCount() const { return starts_; }
    std::int64_t runCount() const { return starts_ + turns_; }

private:
    std::unique_ptr<Playback> freshPlayback(const Scenario& scenario) const;
    void start(std::unique_ptr<Playback> playback);

    std::unique_ptr<Playback> playback_;
    ComparisonSetup setup_;
    std::unique_ptr<Playback> baseline_;
    std::unique_ptr<Playback> sketch_;
    bool sketching_ = false;
    bool wantsThreads_ = false;
    std::int64_t starts_ = 0;
    std::int64_t turns_ = 0;
};

} // namespace kanbanflow
