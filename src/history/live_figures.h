#pragma once

#include "history/metrics.h"

#include <deque>

namespace kanbanflow {

/// Figures for the present. They cover the later half of the time since the last change, so that
/// neither the old setting nor the first stir after the change dilutes them. The period runs from
/// one completion to another, which makes them exact and steady for a flow with fixed times.
class LiveFigures final : public Observer {
public:
    /// `typicalTime` scales the longest period.
    LiveFigures(const Graph& graph, Nanos typicalTime);

    void changed(Nanos now, const Setting& setting) override;
    void settled(Nanos now, const Rules& rules) override;
    void setTypicalTime(Nanos typicalTime);

    Figures at(Nanos now) const;
    /// Of the latest items that started after the last change.
    const std::deque<Nanos>& recentLeadTimes() const { return recentLeadTimes_; }
    const Metrics& metrics() const { return metrics_; }
    /// The time over which the figures are means, once enough has passed since the last change.
    Nanos longestPeriod() const { return longestPeriod_; }
    std::size_t bytes() const {
        return (marks_.size() * change_.totals.bytes()) + (recentLeadTimes_.size() * sizeof(Nanos));
    }

private:
    struct Mark {
        Totals totals;
        /// Of the completed items that started after the change.
        std::int64_t freshItems = 0;
        double freshLeadTime = 0;
    };

    Mark markAt(Nanos now) const { return {metrics_.totals(now), freshItems_, freshLeadTime_}; }
    Nanos periodStart(Nanos now) const;
    static Figures between(const Mark& from, const Mark& to);

    Metrics metrics_;
    Nanos longestPeriod_ = 0;
    std::int64_t freshItems_ = 0;
    double freshLeadTime_ = 0;
    Mark change_;
    /// When the flow came to rest, if it has.
    std::optional<Mark> rest_;
    /// At completions since the change; thinned out where they come thick and fast.
    std::deque<Mark> marks_;
    std::deque<Nanos> recentLeadTimes_;
    bool changePending_ = false;
};

} // namespace kanbanflow
