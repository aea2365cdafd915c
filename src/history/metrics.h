#pragma once

#include "history/lead_times.h"
#include "history/totals.h"

#include "engine/observer.h"

namespace kanbanflow {

/// Measures a run from its events.
class Metrics final : public Observer {
public:
    /// What happened to the items of one kind, after the warm-up.
    struct KindTally {
        std::int64_t failed = 0;
        LeadTimes leadTimes;
    };

    /// Nothing up to `warmup` counts in `figures` or in any distribution. Waits and kinds take
    /// time, so they are measured only if it is `thorough`.
    explicit Metrics(const Graph& graph, Nanos warmup = 0, bool thorough = false);

    Rules::Events needs() const override {
        return thorough_ ? Rules::Events::waits : Rules::Events::summary;
    }
    void settled(Nanos now, const Rules& rules) override;

    /// `now` must not be before the last instant that settled.
    Totals totals(Nanos now) const;
    /// From the end of the warm-up to `now`.
    Figures figures(Nanos now) const;
    /// For a warm-up whose length was not known.
    void endWarmup() { afterWarmup_ = totals(warmup_ = lastInstant_); }
    const LeadTimes& leadTimes() const { return leadTimes_; }
    /// Of the products that were taken.
    const LeadTimes& waitsOn(LinkId id) const { return waits_[id]; }
    const KindTally& tallyOf(Kind kind) const { return kinds_[kind]; }
    /// Of the items that completed as the run last settled.
    const std::vector<Nanos>& latestLeadTimes() const { return latestLeadTimes_; }

    std::int64_t peakInFlight() const { return peakInFlight_; }
    int peakForks(NodeId id) const { return nodes_[id].peakWorking; }
    std::int64_t peakWaiting(LinkId id) const {
        return std::max(links_[id].peakDownstream, links_[id].downstream);
    }

private:
    struct NodeLevel {
        Nanos since = 0;
        ForkCounts forks;
        NodeTotals sum;
        int peakWorking = 0;

        ForkTime forkTimeAt(Nanos now) const;
        void measure(Nanos now, ForkCounts counts, std::int64_t processed);
    };

    struct LinkLevel {
        Nanos since = 0;
        std::int64_t downstream = 0;
        std::int64_t upstream = 0;
        std::int64_t peakDownstream = 0;
        LinkTotals sum;

        LinkTotals totalsAt(Nanos now) const;
        void measure(Nanos now, const LinkState& link);
    };

    void measureMore(Nanos now, const Rules& rules);
    PoolTotals poolAt(PoolId id, Nanos now) const;

    std::vector<PoolTotals> pools_;
    /// As they stand since the last instant.
    std::vector<PoolTotals> poolLevels_;
    std::vector<LeadTimes> waits_;
    std::vector<KindTally> kinds_;
    bool thorough_;
    std::vector<NodeLevel> nodes_;
    std::vector<LinkLevel> links_;
    std::vector<Nanos> itemStarts_;
    std::vector<Nanos> latestLeadTimes_;
    ItemCounts items_;
    Nanos lastInstant_ = 0;
    std::int64_t inFlight_ = 0;
    std::int64_t peakInFlight_ = 0;
    double inFlightTime_ = 0;
    double leadTime_ = 0;
    LeadTimes leadTimes_;
    Nanos warmup_;
    std::optional<Totals> afterWarmup_;
};

} // namespace kanbanflow
