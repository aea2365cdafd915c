#include "scenario/timed_work.h"

#include "base/quantity.h"
#include "base/suggestion.h"

#include "engine/simulator.h"
#include "engine/text.h"

namespace kanbanflow {
namespace {

/// A sleep overshoots by about 0.15 ms, which would be most of a shorter job.
constexpr double shortestSleep = 0.5e6;
constexpr std::int64_t mostTimedThreads = 1'024;

class TimedWork final : public Workload {
public:
    TimedWork(const Scenario& scenario, RandomDraws draws)
        : scenario_{.graph = scenario.graph, .models = scenario.models},
          procedure_(scenario.procedure ? scenario.procedure->makeWorkload() : nullptr),
          draws_(std::move(draws)) {}

    std::unique_ptr<Body> makeBody() override;
    void apply(const Setting& setting) override { scenario_.apply(setting); }

    /// A job keeps its time, but the gap before an arrival is no work: it follows the new rate.
    double stretchBy(const Setting& setting, const Job& job) const override {
        const double before = scenario_.models[job.node].time.of(job.kind);
        const bool applies = scenario_.graph.nodes[job.node].work == Work::arrival &&
                             (setting.detail == none || setting.detail == job.kind);
        return applies && before > 0 ? setting.value / before : 1;
    }

    Nanos drawDuration(const Job& job) { return draws_.drawDuration(scenario_, job); }
    Nanos draw(const Job& job, const Rules& rules, Outcome& outcome) {
        return draws_.draw(scenario_, job, rules, outcome);
    }

private:
    Scenario scenario_;
    std::unique_ptr<Workload> procedure_;
    RandomDraws draws_;
};

class TimedBody : public Body {
public:
    explicit TimedBody(TimedWork& work, Outcome outcome = {}) : work_(work) {
        outcome_ = std::move(outcome);
    }

    Nanos begin(const Job& job, const Rules& rules) override {
        return work_.draw(job, rules, outcome_);
    }

    Progress perform(JobId job, Fork& fork) override {
        fork.waitOutDuration(job);
        return Progress::finished;
    }

protected:
    TimedWork& work_;
};

/// Takes the scenario's time, and then runs the procedure's own step, which decides the outcome. So
/// a procedure can be paused, sped up and simulated like any other flow.
class TimedStep final : public TimedBody, private Fork {
public:
    TimedStep(TimedWork& work, std::unique_ptr<Body> step)
        : TimedBody(work), step_(std::move(step)) {}

    Nanos begin(const Job& job, const Rules& rules) override {
        step_->begin(job, rules);
        return work_.drawDuration(job);
    }

    const Outcome& outcome() override {
        step_->perform(none, *this);
        return step_->outcome();
    }

    void handOver(const Job& job) override { step_->handOver(job); }

private:
    // The time has passed already, so a step must answer at once.
    void waitOutDuration(JobId /*job*/) override {}
    void complete(JobId /*job*/) override {}

    std::unique_ptr<Body> step_;
};

std::unique_ptr<Body> TimedWork::makeBody() {
    if (procedure_) {
        return std::make_unique<TimedStep>(*this, procedure_->makeBody());
    }
    return std::make_unique<TimedBody>(*this);
}

class Scout final : public Observer {
public:
    explicit Scout(Graph& graph) : graph_(graph) {}
    void settled(Nanos /*now*/, const Rules& rules) override {
        for (const Event& event : rules.events()) {
            discoverProducer(graph_, event);
        }
    }

private:
    Graph& graph_;
};

} // namespace

std::unique_ptr<Run> makeRun(const Scenario& scenario, Observer* observer) {
    return std::make_unique<Run>(
        std::make_shared<Topology>(scenario.graph),
        std::make_unique<TimedWork>(scenario, RandomDraws(scenario.graph)),
        std::vector<TimedSettings>(scenario.cues.begin(), scenario.cues.end()), observer);
}

std::unique_ptr<Run> resumeRun(const Scenario& scenario, RunState state, Observer& observer) {
    auto owned = std::make_unique<TimedWork>(scenario, std::move(state.draws));
    TimedWork& work = *owned;
    std::vector<TimedSettings> cues(
        std::ranges::upper_bound(scenario.cues, state.lastInstant, {}, &Cue::at),
        scenario.cues.end());
    auto run = std::make_unique<Run>(std::move(state.rules), state.now, std::move(owned),
                                     std::move(cues), observer);
    for (RunState::Work& job : state.jobs) {
        run->adopt(job.job, std::make_unique<TimedBody>(work, std::move(job.outcome)),
                   job.deadline);
    }
    return run;
}

bool discoverProducer(Graph& graph, const Event& event) {
    const bool isNew =
        (event.type == EventType::trayFilled || event.type == EventType::partOffered) &&
        !std::ranges::contains(graph.links[event.link].from, event.node);
    if (isNew) {
        graph.links[event.link].from.push_back(event.node);
    }
    return isNew;
}

void rehearse(Scenario& scenario) {
    constexpr std::int64_t rounds = 500;
    Scout scout(scenario.graph);
    Simulator(*makeRun(scenario, &scout)).playUntil(never, rounds);
}

std::string whyThreadsCannotKeepTime(const Scenario& scenario, double speed) {
    std::int64_t threads = 0;
    bool takesTime = false;
    for (NodeId id = 0; id < scenario.graph.nodeCount(); ++id) {
        const NodeSpec& node = scenario.graph.nodes[id];
        threads += worksOnThread(node.work) ? node.maxForks : 0;
        for (const double time : scenario.models[id].meanTimes()) {
            takesTime = takesTime || time > 0;
            if (time > 0 && time / speed < shortestSleep) {
                return say("A job of %1 would last %2, which is too short for a thread to time.",
                           inQuotes(node.name), formatDuration(time / speed));
            }
        }
    }
    if (!takesTime) {
        return say("No work takes any time.");
    }
    if (std::min(threads, scenario.graph.threads) > mostTimedThreads) {
        return say("The forks would need more than %1 threads.", mostTimedThreads);
    }
    return {};
}

} // namespace kanbanflow
