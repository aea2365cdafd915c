#include "history/run_snapshot.h"

#include <cassert>
#include <utility>

namespace kanbanflow {

namespace {

/// A watched program plays in real time, where a mean over some brief jobs would only flicker.
Nanos paceOfFigures(const Scenario& scenario) {
    return std::max(scenario.typicalTime(), scenario.isWatched ? oneSecond / 20 : 0);
}

} // namespace

RunSnapshot::RunSnapshot(Scenario scenario)
    : scenario_(std::move(scenario)), replay_(std::make_shared<Topology>(scenario_.graph)),
      figures_(scenario_.graph, paceOfFigures(scenario_)), draws_(scenario_.graph) {}

void RunSnapshot::play(const InputLog& log, InputLog::Place& place, Nanos until,
                       Observer* watcher) {
    watcher_ = watcher;
    replay_.play(log, place, until, *this);
    watcher_ = nullptr;
}

void RunSnapshot::started(Nanos /*now*/, const Job& job, Nanos /*duration*/) {
    if (canResume()) {
        draws_.draw(scenario_, job, replay_.rules(), slotFor(outcomes_, job.id));
    }
}

void RunSnapshot::changed(Nanos now, const Setting& setting) {
    timesChanged_ = timesChanged_ || setting.knob == Knob::time;
    if (scenario_.isWatched && setting.knob == Knob::time) {
        // It is a new measurement, and no change.
        scenario_.apply(setting);
        return;
    }
    if (watcher_ != nullptr) {
        watcher_->changed(now, setting);
    }
    figures_.changed(now, setting);
    scenario_.apply(setting);
    ++changeCount_;
    lastChange_ = now;
}

void RunSnapshot::settled(Nanos now, const Rules& rules) {
    if (std::exchange(timesChanged_, false)) {
        figures_.setTypicalTime(paceOfFigures(scenario_));
    }
    figures_.settled(now, rules);
    recentEvents_.settled(now, rules);
    for (const Event& event : rules.events()) {
        if (event.type == EventType::itemStarted) {
            bytesInFlight_ += slotFor(itemBytes_, event.itemSlot) =
                scenario_.models[event.node].size.of(event.kind);
        } else if (event.itemSlot != none) {
            bytesInFlight_ -= itemBytes_[event.itemSlot];
        }
    }
    if (watcher_ != nullptr) {
        watcher_->settled(now, rules);
    }
}

std::optional<double> RunSnapshot::bytesInFlight() const {
    const auto hasSize = [](const WorkModel& model) {
        return model.size.otherwise > 0 || !model.size.values.empty();
    };
    return std::ranges::any_of(scenario_.models, hasSize) ? std::optional(bytesInFlight_)
                                                          : std::nullopt;
}

std::unique_ptr<Run> RunSnapshot::resume(Nanos now, Observer& observer) const {
    assert(canResume() && now >= replay_.lastInstant());
    RunState state{replay_.rules(), draws_, now, replay_.lastInstant()};
    for (const Job& job : replay_.rules().jobs()) {
        if (job.state == JobState::working) {
            const JobTime& time = replay_.timeOf(job.id);
            state.jobs.push_back(
                {job.id, flowTimeAfter(time.start, time.duration), outcomes_[job.id]});
        }
    }
    std::ranges::sort(state.jobs, {},
                      [&](const RunState::Work& work) { return replay_.timeOf(work.job).order; });
    return resumeRun(scenario_, std::move(state), observer);
}

std::size_t RunSnapshot::bytes() const {
    // What each of these takes in the rules and in the tables beside them.
    constexpr std::size_t perItem = 128;
    constexpr std::size_t perJob = 384;
    constexpr std::size_t perNodeOrLink = 2'560;
    const Rules& rules = replay_.rules();
    std::size_t total = figures_.bytes() + recentEvents_.bytes() + (perJob * rules.jobs().size()) +
                        (perItem * std::max<std::size_t>(itemBytes_.size(), rules.partsInFlight()));
    for (const WorkModel& model : scenario_.models) {
        total += perNodeOrLink + (model.samples.size() * sizeof(double));
    }
    for (LinkId id = 0; id < scenario_.graph.linkCount(); ++id) {
        total += perNodeOrLink + (rules.link(id).upstream.size() * sizeof(Card));
    }
    for (const Cue& cue : scenario_.cues) {
        total += sizeof(Cue) + cue.caption.size() + (cue.settings.size() * sizeof(Setting));
    }
    return total;
}

} // namespace kanbanflow
