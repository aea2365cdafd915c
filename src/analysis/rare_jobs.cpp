#include "analysis/rare_jobs.h"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <cmath>
#include <numbers>

namespace kanbanflow {
namespace {

/// Of something that is expected three times, one run in twenty sees nothing.
constexpr double fewestSeen = 3;

/// What the longest jobs add to the means of a job's seconds, and of their square.
struct Tail {
    double first = 0;
    double second = 0;
};

Tail tailOfSamples(std::vector<double> samples, double share) {
    const auto count = static_cast<double>(samples.size());
    const auto longest =
        std::span(samples).first(static_cast<std::size_t>(std::ceil(share * count)));
    std::ranges::nth_element(samples, samples.begin() + std::ssize(longest) - 1, std::greater{});
    Tail tail;
    for (const double nanos : longest) {
        const double weight = share / static_cast<double>(longest.size());
        tail.first += weight * nanos / oneSecond;
        tail.second += weight * std::pow(nanos / oneSecond, 2);
    }
    return tail;
}

Tail tailOf(const WorkModel& model, double mean, double share) {
    constexpr boost::math::policies::policy<boost::math::policies::promote_double<false>> inDoubles;
    if (!model.samples.empty()) {
        return tailOfSamples(model.samples, share);
    }
    const double variance = model.cv * model.cv;
    const double square = mean * mean * (1 + variance);
    if (share >= 1 || model.cv < 0.1 || model.distribution == Distribution::uniform) {
        return {share * mean, share * square};
    }
    if (model.distribution == Distribution::lognormal) {
        const double sigma = std::sqrt(std::log1p(variance)) / std::numbers::sqrt2;
        const double from = boost::math::erfc_inv(2 * share, inDoubles);
        return {mean * std::erfc(from - sigma) / 2, square * std::erfc(from - (2 * sigma)) / 2};
    }
    const double shape = 1 / variance;
    const double from = boost::math::gamma_q_inv(shape, share, inDoubles);
    return {mean * boost::math::gamma_q(shape + 1, from, inDoubles),
            square * boost::math::gamma_q(shape + 2, from, inDoubles)};
}

} // namespace

RareJobs rareJobsIn(const Scenario& scenario, const Queues& queues, const Traffic& traffic,
                    const Measurement& run, double load) {
    RareJobs worst;
    if (!isRandom(scenario)) {
        return worst;
    }
    const double items = std::max(1.0, run.total(&Stretch::started) / traffic.started);
    const double throughput = run.perSecond(&Stretch::completed).value;
    const double inFlight = run.figures.meanInFlight.value_or(0);
    const double slack = 1 - std::min(load, 0.99);
    for (const Traffic::Jobs& jobs : traffic.jobs) {
        const double share = std::min(1.0, fewestSeen / (jobs.visits * items));
        const Tail tail = tailOf(scenario.models[jobs.node], jobs.seconds, share);
        const double forks = std::max(1, scenario.graph.nodes[jobs.node].maxForks);
        const double stall = jobs.visits * tail.first / forks;
        RareJobs own{.leadTime = jobs.visits * tail.first, .itemsDelayed = jobs.visits * share};
        if (scenario.graph.nodes[jobs.node].work == Work::arrival) {
            // A long gap holds nobody up, and only this source's items are missing meanwhile.
            own = {.secondsPerItem = stall * std::min(1.0, jobs.visits)};
        } else if (queues.feeds[jobs.node]) {
            // At the worst, all that is in flight stands still meanwhile.
            own.secondsPerItem = stall;
            own.leadTime += stall * inFlight;
            own.itemsDelayed += std::min(own.itemsDelayed * inFlight, stall * throughput);
        } else {
            // A queue builds up behind it, as in the Pollaczek-Khinchine formula.
            const double behind =
                queues.drainsFreely ? std::min(1.0, traffic.nodes[jobs.node].visits) : 1;
            own.leadTime +=
                behind * throughput * jobs.visits * tail.second / (2 * forks * forks * slack);
            own.itemsDelayed += behind * throughput * stall / slack;
        }
        worst.node = own.leadTime > worst.leadTime ? jobs.node : worst.node;
        worst.secondsPerItem = std::max(worst.secondsPerItem, own.secondsPerItem);
        worst.leadTime = std::max(worst.leadTime, own.leadTime);
        worst.itemsDelayed = std::max(worst.itemsDelayed, own.itemsDelayed);
    }
    return worst;
}

} // namespace kanbanflow
