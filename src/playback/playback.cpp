#include "playback/playback.h"

#include "analysis/long_run.h"

#include <atomic>
#include <cassert>
#include <cmath>

namespace kanbanflow {
namespace {

/// A skip holds up the window, so it gives up after about a second's work.
constexpr int mostFramesSkipped = 400;
/// Shared, so that a view can also tell a playback from its branch.
std::atomic<std::int64_t> jumpsSoFar = 0;

/// Rounds up, so that a slow flow still moves.
Nanos later(Nanos now, double nanos) { return flowTimeAfter(now, std::ceil(nanos)); }

} // namespace

Playback::Playback(Sketch sketch)
    : start_(std::make_shared<Scenario>(std::move(sketch.scenario))),
      positions_(start_->positions()), timeScale_(start_->timeScale()), timeline_(*start_),
      chartHistory_(start_->graph), figures_(snapshot().figures().at(0)) {}

Playback::Playback(Scenario scenario, bool wantsThreads) : Playback(Sketch{std::move(scenario)}) {
    driver_ = std::make_unique<RunDriver>(*start_);
    setWantsThreads(wantsThreads);
}

Playback::Playback(std::shared_ptr<InputSource> source)
    : Playback(Sketch{source->getInitialScenario()}) {
    inputSource_ = std::move(source);
    advance(0);
}

Moment Playback::moment() const {
    const Estimate* longRun =
        verdict_ && judgedRevision_ == settingsRevision_ ? &verdict_->estimate : nullptr;
    // The figures cover the later half of the time since the change.
    const bool isRecent =
        (now() - snapshot().lastChange()) / 2 < snapshot().figures().longestPeriod();
    // With fixed times in balance, a pile that a change has left stays, which a fresh run cannot
    // know.
    const bool keepsItsPast = verdict_ && verdict_->type == Verdict::Type::balanced &&
                              snapshot().changeCount() > 0 && !isRandom(scenario());
    const bool settles = longRun != nullptr && showsForecast_ && !keepsItsPast && isRecent &&
                         ending_.end == End::running && longRun->isSurelyStable() &&
                         !longRun->totalTime && longRun->ending.end == End::running;
    return {scenario(), snapshot().replay(),        now(), figures_, ending_,
            verdict(),  settles ? longRun : nullptr};
}

void Playback::advance(double seconds) {
    flowRate_ = paused_ ? 0 : speed_ * timeScale_;
    const Nanos before = now();
    screenTime_ += seconds;
    if (inputSource_ ? collectFromSource() : !isRewound()) {
        collect(seconds);
    } else if (!paused_) {
        timeline_.playTo(later(before, seconds * speed_ * timeScale_ * oneSecond), this);
        if (!isRewound()) {
            configureDriver();
        }
    }
    takeStock(before);
}

void Playback::advanceTo(Nanos time, double seconds) {
    isLed_ = true;
    configureDriver();
    if (time < now()) {
        seek(time);
        return;
    }
    const Nanos before = now();
    flowRate_ = seconds > 0 ? toSeconds(time - before) / seconds : flowRate_;
    screenTime_ += seconds;
    playTo(time);
    takeStock(before);
}

void Playback::advanceBeside(const Playback& leader, double seconds) {
    paused_ = leader.paused_;
    speed_ = leader.speed_;
    timeScale_ = leader.timeScale_;
    const double alone = paused_ ? 0 : seconds * speed_ * timeScale_ * oneSecond;
    advanceTo(leader.isOver() ? std::max(leader.now(), later(now(), alone)) : leader.now(),
              seconds);
    flowRate_ = paused_ ? 0 : speed_ * timeScale_;
}

void Playback::collect(double seconds) {
    if (!driver_) {
        return;
    }
    RunDriver::Progress progress = driver_->advance(seconds);
    fault_ = std::move(progress.fault);
    timeline_.append(progress.log, progress.now);
    playNews();
}

bool Playback::collectFromSource() {
    const bool wasPresent = !isRewound() && !paused_ && speed_ >= 1;
    InputSource::Batch batch = inputSource_->takeInputs();
    fault_ = std::move(batch.interruption);
    timeline_.append(batch.log, batch.now);
    // Only what lies behind the moment shown can be forgotten.
    const bool isPresent = wasPresent || timeline_.bytes() > 2 * Timeline::defaultBytes;
    if (isPresent) {
        playNews();
    }
    if (auto model = inputSource_->getModel(); model != model_) {
        model_ = std::move(model);
        ++settingsRevision_;
    }
    return isPresent;
}

void Playback::playNews() {
    isNews_ = true;
    timeline_.playTo(never, this);
    isNews_ = false;
    chartHistory_.forgetBefore(timeline_.begin());
}

void Playback::playTo(Nanos time) {
    timeline_.playTo(time, this);
    if (driver_ && !isRewound()) {
        driver_->catchUpWith(time);
        collect(0);
    }
}

void Playback::refreshFigures() {
    figures_ = snapshot().figures().at(now());
    ++figuresRevision_;
}

void Playback::takeStock(Nanos before) {
    ++revision_;
    const bool settingsChanged =
        std::exchange(changesShown_, snapshot().changeCount()) != snapshot().changeCount();
    settingsRevision_ += settingsChanged ? 1 : 0;
    const Cue* cue = speedCueAt(scenario(), now());
    const bool speedChanged = cue != nullptr && cue->at != speedCueAt_;
    speedCueAt_ = cue != nullptr ? cue->at : none;
    speed_ = speedChanged ? cue->speed.value_or(speed_) : speed_;
    if (settingsChanged || speedChanged) {
        configureDriver();
    }

    const End endBefore = ending_.end;
    if (!fault_.empty() && !isRewound()) {
        ending_ = {End::fault, fault_};
    } else if (std::exchange(endingIsStale_, false)) {
        ending_ = endingOf(snapshot().replay().rules());
    }
    const bool moved = now() != before || figuresRevision_ == 0;
    const bool sampleIsDue = moved && screenTime_ >= nextSample_;
    if (sampleIsDue || settingsChanged || ending_.end != endBefore || (paused_ && moved)) {
        refreshFigures();
    }
    if (sampleIsDue) {
        nextSample_ = std::max(nextSample_ + ChartHistory::secondsPerSample, screenTime_);
        if (!isRewound()) {
            chartHistory_.addSample(figures_, snapshot().figures().metrics().totals(now()));
        }
    }
}

void Playback::changed(Nanos now, const Setting& setting) {
    if (isNews_) {
        chartHistory_.addChange(now, screenTime_, setting, scenario());
    }
}

void Playback::seek(Nanos time) {
    const Nanos before = now();
    if (driver_ && !isRewound()) {
        // With the threads gone, nothing more comes in while the past is shown.
        driver_->configure(scenario(), {.paused = true}, false);
        playTo(before);
    }
    timeline_.seek(time);
    endingIsStale_ = true;
    configureDriver();
    takeStock(before);
    refreshFigures();
    lastJump_ = ++jumpsSoFar;
}

bool Playback::skipTo(Nanos time) {
    const bool wasLed = std::exchange(isLed_, true);
    seek(time);
    const Nanos sought = now();
    // The charts get their last minute as they would have in play, and less of what lies before it.
    const double sampleGap = ChartHistory::secondsPerSample * speed_ * timeScale_ * oneSecond;
    const double coarseGap = static_cast<double>(time - now()) / ChartHistory::mostSamples;
    int frames = 0;
    while (now() < time && !isOver() && driver_ && frames < mostFramesSkipped) {
        const Nanos before = now();
        const double beforeLastMinute =
            static_cast<double>(time - before) - (ChartHistory::mostSamples * sampleGap);
        screenTime_ += ChartHistory::secondsPerSample;
        playTo(std::min(time,
                        later(before, std::max(sampleGap, std::min(coarseGap, beforeLastMinute)))));
        takeStock(before);
        frames += isBehind() ? 1 : 0;
    }
    isLed_ = wasLed;
    if (now() != sought) {
        seek(now());
    }
    configureDriver();
    return frames < mostFramesSkipped;
}

bool Playback::skipToSteadyState() {
    const Nanos period = snapshot().figures().longestPeriod();
    const double settling = 2.0 * static_cast<double>(std::max(period, warmupOf(scenario()) / 2));
    return skipTo(std::max(later(snapshot().lastChange(), settling),
                           later(now(), static_cast<double>(period))));
}

void Playback::step() {
    setPaused(true);
    const Nanos before = now();
    if (isRewound()) {
        timeline_.playTo(timeline_.nextInstant(), this);
        configureDriver();
    } else if (driver_) {
        driver_->step();
        collect(0);
    }
    takeStock(before);
}

void Playback::stepBack() {
    setPaused(true);
    seek(timeline_.previousInstant());
}

std::unique_ptr<Playback> Playback::branch() {
    assert(driver_ != nullptr && snapshot().canResume());
    wantsThreads_ = false;
    seek(now());
    auto original = std::make_unique<Playback>(*this);
    original->driver_.swap(driver_);
    driver_ = std::make_unique<RunDriver>(snapshot(), now());
    lastJump_ = ++jumpsSoFar;
    std::erase_if(moves_, [&](const TimedSettings& move) { return move.at > now(); });
    timeline_.forgetFuture();
    chartHistory_.forgetAfter(snapshot().figures().metrics().totals(now()));
    reconfigure();
    return original;
}

void Playback::apply(std::span<const Setting> settings) {
    assert(driver_ || inputSource_);
    if (isRewound()) {
        seek(never);
    }
    const Nanos before = now();
    if (inputSource_) {
        // They show when the program says that it has made them.
        std::ranges::for_each(
            settings, [&](const Setting& setting) { inputSource_->requestSetting(setting); });
        setPaused(false);
        return;
    }
    driver_->apply(settings);
    collect(0);
    moves_.push_back({snapshot().lastChange(), {settings.begin(), settings.end()}});
    takeStock(before);
}

void Playback::configureDriver() {
    if (driver_) {
        const bool waits = isLed_ || isRewound();
        driver_->configure(scenario(), {speed_ * timeScale_, paused_ || waits},
                           wantsThreads_ && !waits);
    }
}

void Playback::reconfigure() {
    isLed_ = false;
    configureDriver();
    advance(0);
    refreshFigures();
}

void Playback::setPaused(bool paused) {
    paused_ = paused;
    reconfigure();
}

void Playback::setSpeed(double speed) {
    speed_ = std::clamp(speed, slowestSpeed, fastestSpeed);
    reconfigure();
}

void Playback::setWantsThreads(bool wanted) {
    wantsThreads_ = wanted;
    reconfigure();
}

Scenario Playback::ahead() const {
    if (model_) {
        Scenario model = *model_;
        // In the past, the times were those measured then.
        for (auto&& [latest, shown] : std::views::zip(model.models, scenario().models)) {
            if (const double mean = latest.meanTimes().front();
                mean > 0 && shown.time.otherwise > 0) {
                latest.scaleTimes(shown.time.otherwise / mean);
            }
        }
        for (const Key& key : allKeys()) {
            if (const std::optional<Knob> knob = key.knob; knob && scenario().canChange(*knob)) {
                for (const std::int32_t id : idsIn(key.scope, scenario().graph)) {
                    model.apply({*knob, id, scenario().valueOf({*knob, id})});
                }
            }
        }
        return model;
    }
    Scenario rest = scenario();
    std::erase_if(rest.cues, [&](const Cue& cue) { return cue.at <= now(); });
    return rest;
}

} // namespace kanbanflow
