#include "history/metrics.h"

#include <cassert>

namespace kanbanflow {

Metrics::Metrics(const Graph& graph, Nanos warmup, bool thorough)
    : pools_(graph.pools.size()), poolLevels_(graph.pools.size()),
      waits_(thorough ? graph.links.size() : 0), kinds_(thorough ? graph.kinds.size() : 0),
      thorough_(thorough), nodes_(graph.nodes.size()), links_(graph.links.size()), warmup_(warmup) {
    if (warmup == 0) {
        afterWarmup_ = totals(0);
    }
}

ForkTime Metrics::NodeLevel::forkTimeAt(Nanos now) const {
    const auto span = static_cast<double>(now - since);
    return {sum.forkTime.working + (span * forks.working),
            sum.forkTime.starved + (span * forks.starved),
            sum.forkTime.blocked + (span * forks.blocked)};
}

LinkTotals Metrics::LinkLevel::totalsAt(Nanos now) const {
    const auto span = static_cast<double>(now - since);
    return {sum.downstreamTime + (span * static_cast<double>(downstream)),
            sum.upstreamTime + (span * static_cast<double>(upstream)), sum.waitTime, sum.taken};
}

void Metrics::NodeLevel::measure(Nanos now, ForkCounts counts, std::int64_t processed) {
    sum = {forkTimeAt(now), processed};
    since = now;
    forks = counts;
    peakWorking = std::max(peakWorking, counts.working);
}

void Metrics::LinkLevel::measure(Nanos now, const LinkState& link) {
    // Work of no duration settles an instant more than once, and only the last state counts.
    peakDownstream = std::max(peakDownstream, now > since ? downstream : 0);
    const LinkTotals totals = totalsAt(now);
    sum.downstreamTime = totals.downstreamTime;
    sum.upstreamTime = totals.upstreamTime;
    since = now;
    downstream = std::ssize(link.downstream);
    upstream = std::ssize(link.upstream);
}

void Metrics::settled(Nanos now, const Rules& rules) {
    if (!afterWarmup_ && now > warmup_) [[unlikely]] {
        afterWarmup_ = totals(warmup_);
    }
    latestLeadTimes_.clear();
    for (const Event& event : rules.events()) {
        if (event.type == EventType::itemStarted) {
            slotFor(itemStarts_, event.itemSlot) = now;
        } else if (event.type == EventType::itemCompleted) {
            const Nanos leadTime = now - itemStarts_[event.itemSlot];
            latestLeadTimes_.push_back(leadTime);
            leadTime_ += static_cast<double>(leadTime);
            if (afterWarmup_) {
                leadTimes_.add(leadTime);
            }
        }
    }
    for (const LinkId id : rules.changedLinks()) {
        links_[id].measure(now, rules.link(id));
    }
    for (const NodeId id : rules.changedNodes()) {
        nodes_[id].measure(now, rules.forkCounts(id), rules.node(id).processed);
    }

    if (thorough_ || !pools_.empty() || !rules.waits().empty()) [[unlikely]] {
        measureMore(now, rules);
    }
    inFlightTime_ += static_cast<double>(now - lastInstant_) * static_cast<double>(inFlight_);
    lastInstant_ = now;
    inFlight_ = rules.inFlight();
    peakInFlight_ = std::max(peakInFlight_, inFlight_);
    items_ = rules.counts();
}

[[gnu::noinline]] void Metrics::measureMore(Nanos now, const Rules& rules) {
    const bool tallies = thorough_ && afterWarmup_;
    for (const auto [link, time] : rules.waits()) {
        links_[link].sum.waitTime += static_cast<double>(time);
        ++links_[link].sum.taken;
        if (tallies) {
            waits_[link].add(time);
        }
    }
    // The lead times are in the order of the events, and a slot may have a new item by now.
    std::size_t completed = 0;
    for (const Event& event :
         tallies && !kinds_.empty() ? rules.events() : std::span<const Event>()) {
        completed += event.type == EventType::itemCompleted ? 1 : 0;
        if (event.kind != none && event.type == EventType::itemCompleted) {
            kinds_[event.kind].leadTimes.add(latestLeadTimes_[completed - 1]);
        } else if (event.kind != none && event.type == EventType::itemFailed) {
            ++kinds_[event.kind].failed;
        }
    }
    for (PoolId id = 0; id < std::ssize(pools_); ++id) {
        pools_[id] = poolAt(id, now);
        poolLevels_[id] = {asValue(rules.unitsHeld(id)),
                           asValue(std::max(rules.poolSize(id), rules.unitsHeld(id)))};
    }
}

PoolTotals Metrics::poolAt(PoolId id, Nanos now) const {
    const auto span = static_cast<double>(now - lastInstant_);
    return {pools_[id].held + (span * poolLevels_[id].held),
            pools_[id].size + (span * poolLevels_[id].size)};
}

Totals Metrics::totals(Nanos now) const {
    assert(now >= lastInstant_ || now == warmup_);
    Totals totals{now,
                  items_,
                  leadTime_,
                  inFlightTime_ +
                      (static_cast<double>(now - lastInstant_) * static_cast<double>(inFlight_)),
                  {},
                  {}};
    for (const NodeLevel& level : nodes_) {
        totals.nodes.push_back({level.forkTimeAt(now), level.sum.processed});
    }
    for (const LinkLevel& level : links_) {
        totals.links.push_back(level.totalsAt(now));
    }
    for (PoolId id = 0; id < std::ssize(pools_); ++id) {
        totals.pools.push_back(poolAt(id, now));
    }
    return totals;
}

Figures Metrics::figures(Nanos now) const {
    return figuresBetween(afterWarmup_ ? *afterWarmup_ : totals(std::min(now, warmup_)),
                          totals(now));
}

} // namespace kanbanflow
