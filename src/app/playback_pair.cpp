#include "app/playback_pair.h"

#include "document/edits.h"
#include "engine/text.h"

#include <cassert>

namespace kanbanflow {
namespace {

Scenario startWithMoves(const Playback& playback) {
    Scenario scenario = *playback.start();
    for (const TimedSettings& move : playback.moves()) {
        scenario = with(std::move(scenario), move.settings);
    }
    return scenario;
}

} // namespace

std::unique_ptr<Playback> PlaybackPair::open(std::unique_ptr<Playback> playback,
                                             ComparisonSetup setup) {
    auto before = std::move(playback_);
    setup_ = std::move(setup);
    start(std::move(playback));
    return before;
}

void PlaybackPair::start(std::unique_ptr<Playback> playback) {
    playback_ = std::move(playback);
    sketching_ = false;
    sketch_.reset();
    baseline_ = setup_.scenario ? std::make_unique<Playback>(*setup_.scenario, false) : nullptr;
    synchronizeBaseline();
    playback_->setWantsThreads(wantsThreads_);
    ++starts_;
}

std::unique_ptr<Playback> PlaybackPair::freshPlayback(const Scenario& scenario) const {
    auto playback = std::make_unique<Playback>(scenario, false);
    const Cue* cued = speedCueAt(playback_->scenario(), playback_->now());
    // A speed that the user chose holds, unless a later cue has had its say.
    if (cued == nullptr ? speedCueAt(scenario, 0) == nullptr
                        : cued->at == 0 && cued->speed != playback_->speed()) {
        playback->setSpeed(playback_->speed());
    }
    return playback;
}

void PlaybackPair::restart(const Scenario& scenario) { start(freshPlayback(scenario)); }

void PlaybackPair::compare(const Scenario& scenario, ComparisonSetup setup) {
    open(freshPlayback(scenario), std::move(setup));
}

void PlaybackPair::follow(const Scenario& before, const Scenario& edited, const std::string& mark) {
    const bool restructured = sketching_ || !sameStructure(before, edited);
    if (!restructured && playback_->scenario().cues == edited.cues) {
        if (playback_->isRewound()) {
            playback_->seek(never);
        }
        playback_->setPositions(edited.positions());
        if (const auto settings = settingsBetween(before, edited); !settings.empty()) {
            playback_->apply(settings);
        }
        return;
    }
    auto playback = freshPlayback(edited);
    if (restructured) {
        playback->mark(mark);
    } else {
        playback->skipTo(playback_->now());
    }
    playback->setPaused(playback_->isPaused() && !sketching_);
    start(std::move(playback));
}

void PlaybackPair::sketch(Scenario scenario) {
    endComparison();
    playback_->setPaused(true);
    for (LinkSpec& link : scenario.graph.links) {
        if (!hasBothEnds(link)) {
            link.from.clear();
            link.to.resize(1);
        }
    }
    sketching_ = true;
    sketch_ = scenario.graph.nodes.empty()
                  ? nullptr
                  : std::make_unique<Playback>(Playback::Sketch{std::move(scenario)});
}

void PlaybackPair::advance(double seconds) {
    playback_->advance(seconds);
    if (baseline_) {
        baseline_->advanceBeside(*playback_, seconds);
    }
}

void PlaybackPair::synchronizeBaseline() {
    if (baseline_) {
        baseline_->setSpeed(playback_->speed());
        baseline_->skipTo(playback_->now());
    }
}

std::vector<Setting> PlaybackPair::branch() {
    assert(canBranch() || isBranched());
    const Scenario before = startWithMoves(*playback_);
    auto original = playback_->branch();
    // Another try from an earlier moment goes against the same original.
    if (!baseline_) {
        baseline_ = std::move(original);
        setup_ = {{}, say("as it was"), say("what if")};
    }
    ++turns_;
    return settingsBetween(before, startWithMoves(*playback_));
}

std::vector<Setting> PlaybackPair::dropBranch() {
    assert(isBranched());
    auto difference = settingsBetween(startWithMoves(*playback_), startWithMoves(*baseline_));
    std::swap(playback_, baseline_);
    playback_->setPaused(baseline_->isPaused());
    endComparison();
    ++turns_;
    return difference;
}

void PlaybackPair::endComparison() {
    if (baseline_) {
        setup_ = {};
        baseline_.reset();
        playback_->setWantsThreads(wantsThreads_);
    }
}

void PlaybackPair::setWantsThreads(bool wanted) {
    wantsThreads_ = wanted;
    playback_->setWantsThreads(wanted && !isBranched());
}

} // namespace kanbanflow
