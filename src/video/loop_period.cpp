#include "video/loop_period.h"

#include "analysis/estimate.h"
#include "analysis/long_run.h"
#include "history/metrics.h"
#include "scenario/timed_work.h"

#include "engine/simulator.h"

#include <boost/container_hash/hash.hpp>

namespace kanbanflow {
namespace {

/// A pattern counts only if it comes this often.
constexpr std::size_t repeats = 3;
constexpr std::int64_t mostRounds = 200'000;
/// A queue that is longer than this is no picture of a cycle.
constexpr std::int64_t mostParts = 5'000;

/// Of all that the stage shows, but for the numbers of the items.
std::size_t fingerprintOf(const Run& run) {
    const Rules& rules = run.rules();
    std::size_t hash = 0;
    const auto add = [&](auto... values) { (boost::hash_combine(hash, values), ...); };
    add(run.nextDue() - run.now(), rules.partsInFlight());
    for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
        const LinkState& link = rules.link(id);
        add(link.upstream.size(), link.products, link.setAside, link.lost);
        std::ranges::for_each(link.upstream, add);
        const bool showsCards = rules.graph().links[id].policy == Policy::kanban;
        for (const Product& product : link.downstream) {
            add(showsCards ? product.card : none, rules.itemOf(product.part).kind,
                rules.keepsTime() ? run.now() - product.since : 0);
        }
    }
    for (NodeId id = 0; id < rules.graph().nodeCount(); ++id) {
        add(rules.node(id).dropped);
    }
    // The pool has its jobs in any order.
    std::size_t all = hash;
    for (const Job& job : rules.jobs()) {
        if (job.state != JobState::over) {
            hash = 0;
            const bool showsCard = job.input.link != none &&
                                   rules.graph().links[job.input.link].policy == Policy::kanban;
            add(job.node, job.fork, job.state, job.kind, showsCard ? job.input.card : none,
                job.state == JobState::working ? run.deadline(job.id) - run.now() : 0);
            std::ranges::for_each(job.claims, [&](Tray tray) { add(tray.card); });
            all += hash;
        }
    }
    return all;
}

/// By Knuth, Morris and Pratt's table of borders.
std::size_t shortestPeriodOf(const std::vector<std::size_t>& sequence) {
    std::vector<std::size_t> border(sequence.size());
    for (std::size_t at = 1, length = 0; at < sequence.size(); ++at) {
        while (length > 0 && sequence[at] != sequence[length]) {
            length = border[length - 1];
        }
        border[at] = length += sequence[at] == sequence[length] ? 1 : 0;
    }
    return sequence.size() - border.back();
}

} // namespace

bool hasFixedTimes(const Scenario& scenario) {
    return std::ranges::all_of(scenario.models, [](const WorkModel& model) {
        return model.schedule.stretches.empty() &&
               (model.samples.size() == 1 || (model.samples.empty() && model.cv == 0));
    });
}

std::optional<LoopPeriod> periodOf(const Scenario& scenario, Nanos longest) {
    Metrics metrics(scenario.graph, never);
    const auto run = makeRun(scenario, &metrics);
    Simulator simulator(*run);
    simulator.playUntil(std::min(limits::flowTime / 2, 2 * warmupOf(scenario)), 10 * mostRounds);
    simulator.step(mostRounds);

    std::vector<std::size_t> fingerprints;
    std::vector<Nanos> times;
    const Nanos start = run->now();
    while ((run->now() - start) / static_cast<Nanos>(repeats) <= longest &&
           std::ssize(times) < mostRounds) {
        if (run->nextDue() == never || run->rules().partsInFlight() > mostParts) {
            return {};
        }
        fingerprints.push_back(fingerprintOf(*run));
        times.push_back(run->now());
        simulator.step(mostRounds);
    }
    const std::size_t instants = shortestPeriodOf(fingerprints);
    if (instants * repeats > times.size() || times[instants] == start) {
        return {};
    }
    const Nanos length = times[instants] - start;
    const Totals from = metrics.totals(run->now());
    simulator.playUntil(from.at + length);
    return LoopPeriod{start, length, figuresBetween(from, metrics.totals(run->now()))};
}

} // namespace kanbanflow
