#include "app/playback_controller.h"

namespace kanbanflow {

PlaybackController::PlaybackController(Transactions& transactions, Prompts& prompts)
    : transactions_(transactions), prompts_(prompts) {
    constexpr int heartbeatMs = 125;
    heartbeat_.setInterval(heartbeatMs);
    heartbeat_.callOnTimeout([this] {
        if (transactions_.getSecondsSinceLastRun() > heartbeatMs / 2e3) {
            tick();
        }
    });
}

void PlaybackController::step() {
    transactions_.run([&] { pair_.playback().step(); });
}

void PlaybackController::stepBack() {
    transactions_.run([&] { pair_.playback().stepBack(); });
}

void PlaybackController::seek(Nanos time) {
    transactions_.run([&] {
        const Playback* baseline = pair_.getBaseline();
        pair_.playback().skipTo(
            std::max(time, baseline != nullptr ? baseline->timeline().begin() : 0));
        pair_.synchronizeBaseline();
    });
}

void PlaybackController::skipToSteadyState() {
    transactions_.run([&] {
        if (const Verdict* verdict = getPlayback().verdict();
            verdict != nullptr && verdict->estimate.unstable) {
            prompts_.showError(tr("This flow has no steady state: more comes in than can go out."));
        } else if (!pair_.playback().skipToSteadyState()) {
            prompts_.showError(tr("This flow takes long to settle. Skip again to go further."));
        }
        pair_.synchronizeBaseline();
    });
}

void PlaybackController::setPaused(bool paused) {
    transactions_.run([&] { pair_.playback().setPaused(paused); });
}

void PlaybackController::setSpeed(double speed) {
    transactions_.run([&] {
        pair_.playback().setSpeed(speed);
        emit speedRequested();
    });
}

void PlaybackController::setMotion(bool motion) {
    transactions_.run([&] { motion_ = motion; });
}

void PlaybackController::setWantsThreads(bool wantsThreads) {
    transactions_.run(
        [&] { pair_.setWantsThreads(wantsThreads && transactions_.usesWallClock()); });
}

void PlaybackController::setVerdict(const Verdict& verdict) {
    transactions_.run([&] {
        pair_.playback().setVerdict(verdict);
        invalidateMetrics();
    });
}

void PlaybackController::follow(Followed followed) {
    transactions_.run([&] {
        followed_ = followed;
        invalidateMetrics();
    });
}

void PlaybackController::invalidateMetrics() {
    transactions_.run([&] { ++invalidationCount_; });
}

bool PlaybackController::isRunning() const {
    const Playback* baseline = pair_.getBaseline();
    return getPlayback().isRunning() || (baseline != nullptr && baseline->isRunning());
}

bool PlaybackController::isOver() const {
    const Playback* baseline = pair_.getBaseline();
    return getPlayback().isOver() && (baseline == nullptr || baseline->isOver());
}

void PlaybackController::publishRunChanges() {
    if (publishedStart_.update(pair_.startCount())) {
        emit started();
    }
    if (publishedRun_.update(pair_.runCount())) {
        emit runReplaced();
    }
}

void PlaybackController::publishChanges(double seconds) {
    if ((isPaused() || isOver()) && getPlayback().getInputSource() == nullptr) {
        heartbeat_.stop();
    } else if (!heartbeat_.isActive()) {
        heartbeat_.start();
    }
    if (publishedTransport_.update(isSketching(), isPaused(), isRunning(), isOver(), isRewound())) {
        emit transportChanged();
    }
    if (publishedSpeed_.update(getSpeed())) {
        emit speedChanged();
    }
    if (publishedMotion_.update(motion_)) {
        emit motionChanged();
    }
    if (publishedClock_.update(isOnThreads(), wantsThreads(), getPlayback().whyVirtual())) {
        emit clockChanged();
    }
    if (publishedSettings_.update(pair_.runCount(), getPlayback().settingsRevision())) {
        emit settingsChanged();
    }
    if (publishedMetrics_.update(pair_.runCount(), getPlayback().figuresRevision(),
                                 invalidationCount_, pair_.getBaseline() != nullptr)) {
        emit metricsChanged();
    }
    emit ticked(seconds);
}

} // namespace kanbanflow
