#include "playback/run_driver.h"

#include "scenario/timed_work.h"

#include "engine/simulator.h"
#include "engine/text.h"

#include <cmath>

namespace kanbanflow {
namespace {

using namespace std::chrono_literals;

/// A hiccup of the machine is soon made up; a lag that lasts is not.
constexpr auto mostLag = 100ms;
constexpr double mostSecondsBehind = 0.5;
/// More than this, and the view could not replay them as fast as they come.
constexpr double mostInputsPerSecond = 1.5e6;
constexpr std::int64_t roundsPerFrame = 8'000;

/// The history keeps copies of every part, so a runaway must stop long before it would in `run`.
constexpr std::int64_t mostPartsShown = 500'000;

std::string behind() { return say("Real threads fell behind at this speed."); }

} // namespace

RunDriver::RunDriver(const Scenario& scenario) : run_(makeRun(scenario, &logger_)) {
    run_->limitPartsTo(mostPartsShown);
    playVirtual(0);
}

RunDriver::RunDriver(const RunSnapshot& from, Nanos now) : run_(from.resume(now, logger_)) {
    run_->limitPartsTo(mostPartsShown);
}

void RunDriver::configure(const Scenario& scenario, Pace pace, bool wantsThreads) {
    fellBehind_ = fellBehind_ && pace.speed >= pace_.speed && wantsThreads == wantsThreads_;
    const bool paceChanged = pace.speed != pace_.speed || pace.paused != pace_.paused;
    pace_ = pace;
    wantsThreads_ = wantsThreads;
    whyVirtual_.clear();
    if (wantsThreads) {
        whyVirtual_ = fellBehind_ ? behind() : whyThreadsCannotKeepTime(scenario, pace.speed);
    }
    if (!wantsThreads || !whyVirtual_.empty()) {
        runner_.reset();
    } else if (!runner_) {
        tooSlow_ = false;
        try {
            runner_.emplace(*run_, pace);
        } catch (const std::system_error& error) {
            whyVirtual_ = say("No thread could be started: %1.", error.code().message());
        }
    } else if (paceChanged) {
        runner_->setPace(pace);
    }
}

RunDriver::Progress RunDriver::advance(double wallSeconds) {
    const auto stateOf = [](const Run& run) { return Progress{{}, run.now(), run.fault()}; };
    if (!runner_ && !pace_.paused) {
        double nanos = 0;
        carry_ = std::modf(carry_ + (wallSeconds * pace_.speed * oneSecond), &nanos);
        playVirtual(flowTimeAfter(run_->now(), nanos));
    }
    // The time comes first, so that the recording has everything up to it.
    Progress progress = runner_ ? runner_->inspect(stateOf) : stateOf(*run_);
    progress.log = logger_.collect();

    if (runner_ && wallSeconds > 0) {
        const bool flooded =
            static_cast<double>(progress.log.inputs.size()) > mostInputsPerSecond * wallSeconds;
        secondsBehind_ = flooded || runner_->lag() > mostLag ? secondsBehind_ + wallSeconds : 0;
        if (secondsBehind_ > mostSecondsBehind) {
            runner_.reset();
            fellBehind_ = true;
            secondsBehind_ = 0;
            whyVirtual_ = behind();
        }
    }
    return progress;
}

void RunDriver::playVirtual(Nanos until) {
    tooSlow_ = !Simulator(*run_).playUntil(until, roundsPerFrame);
    if (!tooSlow_) {
        run_->moveTo(until);
    }
}

void RunDriver::apply(std::span<const Setting> settings) {
    if (runner_) {
        runner_->apply(settings);
        return;
    }
    for (const Setting& setting : settings) {
        run_->apply(setting);
    }
    playVirtual(run_->now());
}

void RunDriver::step() {
    if (runner_) {
        runner_->step();
    } else {
        Simulator(*run_).step(roundsPerFrame);
    }
}

} // namespace kanbanflow
