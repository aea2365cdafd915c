#include "history/totals.h"

#include <ranges>

namespace kanbanflow {
namespace {

std::optional<double> ratio(double amount, double base) {
    return base > 0 ? std::optional(amount / base) : std::nullopt;
}

std::optional<ForkTime> sharesBetween(const ForkTime& from, const ForkTime& to) {
    const ForkTime spent{to.working - from.working, to.starved - from.starved,
                         to.blocked - from.blocked};
    const double all = spent.working + spent.starved + spent.blocked;
    if (all <= 0) {
        return {};
    }
    return ForkTime{spent.working / all, spent.starved / all, spent.blocked / all};
}

} // namespace

Figures figuresBetween(const Totals& from, const Totals& to) {
    Figures figures;
    figures.period = to.at - from.at;
    const auto nanos = static_cast<double>(figures.period);
    const double seconds = toSeconds(figures.period);
    const auto completed = static_cast<double>(to.items.completed - from.items.completed);

    figures.throughputPerSecond = ratio(completed, seconds);
    figures.meanLeadTime = ratio(to.leadTime - from.leadTime, completed);
    figures.meanInFlight = ratio(to.inFlightTime - from.inFlightTime, nanos);
    for (std::size_t id = 0; id < to.nodes.size(); ++id) {
        const auto jobs = static_cast<double>(to.nodes[id].processed - from.nodes[id].processed);
        figures.nodes.push_back(
            {sharesBetween(from.nodes[id].forkTime, to.nodes[id].forkTime), ratio(jobs, seconds)});
    }
    for (std::size_t id = 0; id < to.links.size(); ++id) {
        figures.links.push_back(
            {ratio(to.links[id].downstreamTime - from.links[id].downstreamTime, nanos),
             ratio(to.links[id].upstreamTime - from.links[id].upstreamTime, nanos),
             ratio(to.links[id].waitTime - from.links[id].waitTime,
                   to.links[id].taken - from.links[id].taken)});
    }
    const auto failed = static_cast<double>(to.items.failed - from.items.failed);
    figures.failedShare = ratio(failed, failed + completed);
    for (const auto& [before, after] : std::views::zip(from.pools, to.pools)) {
        figures.poolsBusy.push_back(ratio(after.held - before.held, after.size - before.size));
    }
    return figures;
}

} // namespace kanbanflow
