#include "analysis/trial.h"

#include "scenario/timed_work.h"

#include "engine/simulator.h"
#include "engine/text.h"

#include <cmath>
#include <ranges>

namespace kanbanflow {
namespace {

/// A runaway source can do any number of jobs for each item that ends.
constexpr std::int64_t mostRoundsPerItemAndNode = 12;
/// For each batch. They keep a runaway of any length within about 50 MB.
constexpr std::int64_t mostGrowth = 8'000;
constexpr double mostSamples = 16'384;

/// The power of ten with which the run ends well within the limit of flow time.
double scaleFor(const Scenario& scenario, const Traffic* traffic, std::int64_t items) {
    double longest = 1;
    double perItem = 1e-3;
    for (const auto [id, model] : std::views::enumerate(scenario.models)) {
        const double time = std::ranges::max(model.meanTimes());
        longest = std::max(longest, time);
        perItem += traffic != nullptr ? traffic->nodes[id].demand * oneSecond : time;
    }
    // Each batch may run on for a whole period.
    const double most = std::min({1e17 / (perItem * static_cast<double>(items)), 1e16 / longest,
                                  1e14 / std::max(1e-9, scenario.period())});
    return std::pow(10, std::floor(std::log10(most)));
}

std::int64_t growthFor(std::int64_t items) {
    return std::clamp<std::int64_t>(items, 200, mostGrowth);
}

Scenario scaledBy(double scale, Scenario scenario) {
    scenario.scaleTimes(scale);
    return scenario;
}

Figures unscaled(Figures figures, double scale) {
    const auto faster = [&](double rate) { return rate * scale; };
    figures.period = flowTimeAfter(0, std::ceil(static_cast<double>(figures.period) / scale));
    figures.throughputPerSecond = figures.throughputPerSecond.transform(faster);
    figures.meanLeadTime =
        figures.meanLeadTime.transform([&](double time) { return time / scale; });
    for (LinkFigures& link : figures.links) {
        link.meanWait = link.meanWait.transform([&](double time) { return time / scale; });
    }
    for (NodeFigures& node : figures.nodes) {
        node.jobsPerSecond = node.jobsPerSecond.transform(faster);
    }
    return figures;
}

} // namespace

Trial::Trial(const Scenario& scenario, std::vector<LinkId> queues, const Traffic* traffic,
             std::int64_t items, std::stop_token stop, bool notesWaits)
    : scale_(scaleFor(scenario, traffic, items)), period_(std::llround(scenario.period() * scale_)),
      notesWaits_(notesWaits), queues_(std::move(queues)),
      placeOf_(scenario.graph.links.size(), none), metrics_(scenario.graph, never),
      run_(makeRun(scaledBy(scale_, scenario), this)), stop_(std::move(stop)) {
    for (const auto [place, id] : std::views::enumerate(queues_)) {
        placeOf_[id] = static_cast<int>(place);
    }
}

void Trial::settled(Nanos now, const Rules& rules) {
    metrics_.settled(now, rules);
    for (const Nanos scaled : metrics_.latestLeadTimes()) {
        const double time = static_cast<double>(scaled) / scale_;
        batch_.leadTime += time;
        if (sampler_.fraction() < sampledShare_) {
            batch_.leadTimes.push_back(time);
        }
    }
    if (queues_.empty()) {
        return;
    }
    for (const LinkId id : rules.changedLinks()) {
        if (placeOf_[id] != none) {
            std::int64_t& least = batch_.queues[placeOf_[id]].least;
            least = least == 0 ? 0 : std::min(least, stateOf(id).least);
        }
    }
}

/// A join's links are one queue, since a set waits on whichever its last part came by.
Stretch::Queue Trial::stateOf(LinkId id) const {
    const Rules& rules = run_->rules();
    const LinkState& own = rules.link(id);
    Stretch::Queue queue;
    for (const LinkId each :
         own.joins ? std::span<const LinkId>(rules.topology().wiring(own.spec->to.front()).inputs)
                   : std::span<const LinkId>(&id, 1)) {
        queue.taken += asValue(rules.link(each).taken);
        queue.least += rules.link(each).products;
    }
    queue.arrived = queue.taken + asValue(queue.least);
    return queue;
}

std::int64_t Trial::backlog() const {
    return std::ranges::fold_left(queues_, std::int64_t{0}, [&](std::int64_t sum, LinkId id) {
        return sum + run_->rules().link(id).products;
    });
}

std::int64_t Trial::ended() const {
    return run_->rules().counts().completed + run_->rules().counts().failed;
}

Stretch Trial::play(std::int64_t items) { return play(items, 0, backlog() + growthFor(items)); }

Stretch Trial::play(std::int64_t items, double sampledShare, std::int64_t mostBacklog) {
    const Rules& rules = run_->rules();
    const auto statesOfQueues = [&] {
        return mapped(queues_, [&](LinkId id) { return stateOf(id); });
    };
    const auto queuesBefore = statesOfQueues();
    const ItemCounts before = rules.counts();
    const Nanos start = run_->now();
    const std::int64_t target = ended() + items;
    const std::int64_t mostRounds =
        (items + 100) * mostRoundsPerItemAndNode * rules.graph().nodeCount();

    batch_ = {.queues = queuesBefore};
    sampledShare_ = sampledShare;

    Simulator simulator(*run_);
    bool runsAway = false;
    for (std::int64_t round = 0; run_->nextDue() != never; ++round) {
        if (round % 128 == 0) {
            runsAway = round >= mostRounds || backlog() > mostBacklog;
            if (stop_.stop_requested()) {
                throw Cancelled();
            }
        }
        // A batch ends with an instant and, if there is a schedule, with a period.
        if ((runsAway || ended() >= target) && run_->nextDue() > run_->now()) {
            if (runsAway || period_ == 0) {
                break;
            }
            if (const Nanos end = (run_->now() + period_ - 1) / period_ * period_;
                run_->nextDue() > end) {
                run_->moveTo(end);
                break;
            }
        }
        simulator.playNext();
    }

    batch_.seconds = toSeconds(run_->now() - start) / scale_;
    batch_.started = asValue(rules.counts().started - before.started);
    batch_.completed = asValue(rules.counts().completed - before.completed);
    for (auto&& [queue, from, to] :
         std::views::zip(batch_.queues, queuesBefore, statesOfQueues())) {
        queue.arrived = to.arrived - from.arrived;
        queue.taken = to.taken - from.taken;
    }
    return std::move(batch_);
}

void Trial::warmUp(std::int64_t items) {
    play(items);
    // What waits in a queue is left out, as that may never level off.
    for (int tries = 0; tries < 8; ++tries) {
        const std::int64_t wanted =
            std::min(3 * (run_->rules().inFlight() - backlog()), 32 * items);
        if (ended() >= wanted || run_->nextDue() == never) {
            return;
        }
        play(std::max(items, wanted - ended()));
    }
}

Measurement Trial::measure(std::int64_t items) {
    // A batch should be long beside the time that an item takes.
    const std::int64_t each = std::max<std::int64_t>(1, items / std::int64_t{batchCount});
    const std::int64_t length =
        std::clamp(2 * (run_->rules().inFlight() - backlog()), each, 4 * each);
    const Totals start = metrics_.totals(run_->now());
    const JobCounts before = counts();
    JobCounts halfway;
    JobCounts soFar = before;

    // A second measurement is of a flow that did not run away, whose batches must not be cut short
    // by a queue that only swings.
    const std::int64_t growth = growthFor(length) * (std::exchange(hasMeasured_, true) ? 8 : 1);
    std::int64_t mostBacklog = backlog() + (4 * growth);
    Measurement measurement;
    for (const auto [index, batch] : std::views::enumerate(measurement.batches)) {
        halfway = index == batchCount / 2 ? soFar : std::move(halfway);
        mostBacklog += growth;
        batch = play(length, mostSamples / asValue(length), mostBacklog);
        const JobCounts earlier = std::exchange(soFar, counts());
        JobCounts own = soFar;
        own.add(earlier, -1);
        batch.jobs = std::move(own.jobs);
        batch.working = std::move(own.seconds);
    }
    measurement.figures = unscaled(figuresBetween(start, metrics_.totals(run_->now())), scale_);
    measurement.counts = std::move(soFar);
    for (const auto& [now, then] : std::views::zip(measurement.counts.jobs, halfway.jobs)) {
        measurement.resting.push_back(now == then);
    }
    measurement.counts.add(before, -1);
    return measurement;
}

double Trial::meanInFlightOver(std::int64_t items) {
    const Totals start = metrics_.totals(run_->now());
    play(items);
    return figuresBetween(start, metrics_.totals(run_->now())).meanInFlight.value_or(0);
}

Stretch Trial::playOut(std::int64_t items) {
    // Far more than it has, so that only the end stops it.
    return play(std::max<std::int64_t>(1'000'000, 1'000 * items), mostSamples / asValue(items + 1),
                unlimited);
}

JobCounts Trial::drain(std::int64_t items) {
    for (const NodeId source : run_->rules().topology().sources()) {
        run_->apply({Knob::items, source, 0});
    }
    for (std::size_t batch = 0; batch < 2 * batchCount && run_->nextDue() != never; ++batch) {
        play(items);
    }
    return counts();
}

JobCounts Trial::counts() const {
    const Rules& rules = run_->rules();
    JobCounts counts{asValue(rules.counts().started), asValue(rules.counts().completed)};
    for (const NodeTotals& node : metrics_.totals(run_->now()).nodes) {
        counts.jobs.push_back(asValue(node.processed));
        counts.seconds.push_back(node.forkTime.working / oneSecond / scale_);
    }
    for (NodeId id = 0; id < rules.graph().nodeCount(); ++id) {
        counts.dropped.push_back(asValue(rules.node(id).dropped));
    }
    for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
        counts.taken.push_back(asValue(rules.link(id).taken));
        counts.lost.push_back(asValue(rules.link(id).lost));
    }
    return counts;
}

} // namespace kanbanflow
