#include "scenario/random_draws.h"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/lognormal_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <cmath>
#include <numbers>

namespace kanbanflow {
namespace {

/// By Marsaglia and Tsang's method. Boost's own costs as much as the rest of a job, and the
/// standard library's gives other numbers on each platform.
[[gnu::noinline]] double drawGamma(double shape, RandomStream& random) {
    if (shape < 1) {
        const double larger = drawGamma(shape + 1, random);
        return larger * std::pow(1 - random.fraction(), 1 / shape);
    }
    const double mode = shape - (1.0 / 3);
    const double spread = 1 / std::sqrt(9 * mode);
    for (;;) {
        const double normal = boost::random::normal_distribution<>()(random);
        const double root = 1 + (spread * normal);
        const double cube = root * root * root;
        const double chance = 1 - random.fraction();
        const double square = normal * normal;
        if (root > 0 && (chance < 1 - (0.0331 * square * square) ||
                         std::log(chance) < (square / 2) + (mode * (1 - cube + std::log(cube))))) {
            return mode * cube;
        }
    }
}

/// A factor with a mean of 1 and the model's cv.
double drawFactor(const WorkModel& model, RandomStream& random) {
    if (model.distribution == Distribution::gamma) {
        return drawGammaFactor(model.cv, random);
    }
    const double variance = model.cv * model.cv;
    if (variance < 1e-18) {
        return 1;
    }
    if (model.distribution == Distribution::uniform) {
        return 1 + (model.cv * std::numbers::sqrt3 * ((2 * random.fraction()) - 1));
    }
    const double logVariance = std::log1p(variance);
    return boost::random::lognormal_distribution<>(-logVariance / 2,
                                                   std::sqrt(logVariance))(random);
}

} // namespace

double drawGammaFactor(double cv, RandomStream& random) {
    if (cv == 1) {
        return boost::random::exponential_distribution<>()(random);
    }
    return cv < 1e-9 ? 1 : cv * cv * drawGamma(1 / (cv * cv), random);
}

RandomDraws::RandomDraws(const Graph& graph) {
    for (const NodeSpec& node : graph.nodes) {
        streams_.push_back({{graph.seed, node.name, "time"},
                            {graph.seed, node.name, "route"},
                            {graph.seed, node.name, "failure"}});
    }
}

Nanos RandomDraws::drawDuration(const Scenario& scenario, const Job& job) {
    const WorkModel& model = scenario.models[job.node];
    RandomStream& random = streams_[job.node].time;
    double nanos = 0;
    if (model.timePerItem > 0) [[unlikely]] {
        nanos = model.timePerItem * static_cast<double>(job.riders.size() + 1);
    }
    if (model.samples.empty()) {
        nanos = (nanos + (job.kind == none ? model.time.otherwise : model.time.of(job.kind))) *
                drawFactor(model, random);
    } else {
        nanos += model.samples[static_cast<std::size_t>(random.fraction() *
                                                        static_cast<double>(model.samples.size()))];
    }
    return std::llrint(std::min(nanos, 1.01 * limits::flowTime));
}

[[gnu::flatten]] Nanos RandomDraws::draw(const Scenario& scenario, const Job& job,
                                         const Rules& rules, Outcome& outcome) {
    drawOutcome(scenario, job, rules, outcome);
    const WorkModel& model = scenario.models[job.node];
    return model.schedule.stretches.empty() ? drawDuration(scenario, job)
                                            : drawScheduledGap(model, job, rules.now(), outcome);
}

[[gnu::noinline]] Nanos RandomDraws::drawScheduledGap(const WorkModel& model, const Job& job,
                                                      Nanos now, Outcome& outcome) {
    const auto gap = model.schedule.timeUntil(drawFactor(model, streams_[job.node].time),
                                              static_cast<double>(now));
    if (!gap) {
        outcome.result = Result::exhausted;
        outcome.links.clear();
    }
    return std::llrint(
        std::clamp(gap.value_or(model.schedule.stretches.back().from - static_cast<double>(now)),
                   0.0, 1.01 * limits::flowTime));
}

void RandomDraws::drawOutcome(const Scenario& scenario, const Job& job, const Rules& rules,
                              Outcome& outcome) {
    const NodeState& node = rules.node(job.node);
    outcome.links.clear();
    const double failureRate = scenario.models[job.node].failureRate;
    const bool fails = failureRate > 0 && streams_[job.node].failure.fraction() < failureRate;
    if (fails || node.routesEachProduct) [[unlikely]] {
        outcome.result = fails ? Result::failed : Result::passed;
        drawForEachProduct(scenario, job, rules, outcome);
        return;
    }
    if (node.outputs.isOne()) {
        if (rules.isOpenTo(node.outputs.only(), job.kind)) {
            outcome.links.push(node.outputs.only());
        }
    } else if (node.outputs.areSeveral()) {
        drawRoute(scenario, job, rules, outcome.links);
    }
    outcome.result =
        outcome.links.empty() && !node.wiring->isSink() ? Result::unrouted : Result::passed;
}

[[gnu::noinline]] void RandomDraws::drawForEachProduct(const Scenario& scenario, const Job& job,
                                                       const Rules& rules, Outcome& outcome) {
    const NodeState& node = rules.node(job.node);
    const bool fails = outcome.result == Result::failed;
    const auto drawFor = [&](const Job& each) {
        const std::size_t before = outcome.links.size();
        if (const LinkId link = fails ? rules.errorLinkFor(each) : none; link != none) {
            outcome.links.push(link);
        }
        for (int part = 0; part < node.spec->parts && !fails; ++part) {
            drawRoute(scenario, each, rules, outcome.links);
        }
        if (!fails && outcome.links.size() == before && !node.wiring->isSink()) {
            outcome.result = Result::unrouted;
        }
    };
    drawFor(job);
    for (std::size_t at = 0; at < job.riders.size() && node.spec->join != Join::pair; ++at) {
        outcome.links.push(none);
        drawFor(rules.job(job.riders[at]));
    }
}

[[gnu::noinline]] void RandomDraws::drawRoute(const Scenario& scenario, const Job& job,
                                              const Rules& rules, Stack<LinkId>& links) {
    const NodeState& node = rules.node(job.node);
    const std::size_t before = links.size();
    for (const LinkId link : node.wiring->outputs) {
        if (rules.isOpenTo(link, job.kind) && rules.mayPass(link, job)) {
            links.push(link);
        }
    }
    if (links.size() > before + 1 && node.spec->route == Route::one) {
        const auto open = std::span<const LinkId>(links).subspan(before);
        links[before] = pickByWeight(open, streams_[job.node].route.fraction(), [&](LinkId link) {
            return scenario.graph.links[link].weight;
        });
        while (links.size() > before + 1) {
            links.pop();
        }
    }
}

} // namespace kanbanflow
