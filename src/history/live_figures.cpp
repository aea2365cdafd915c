#include "history/live_figures.h"

namespace kanbanflow {
namespace {

constexpr Nanos typicalTimesInPeriod = 60;
constexpr std::size_t mostRecentLeadTimes = 5'000;
constexpr Nanos mostMarksInPeriod = 240;

} // namespace

LiveFigures::LiveFigures(const Graph& graph, Nanos typicalTime)
    : metrics_(graph, never), change_(markAt(0)) {
    setTypicalTime(typicalTime);
}

void LiveFigures::setTypicalTime(Nanos typicalTime) {
    longestPeriod_ = typicalTime * typicalTimesInPeriod;
}

void LiveFigures::changed(Nanos /*now*/, const Setting& /*setting*/) { changePending_ = true; }

void LiveFigures::settled(Nanos now, const Rules& rules) {
    metrics_.settled(now, rules);
    for (const Nanos leadTime : metrics_.latestLeadTimes()) {
        if (now - leadTime >= change_.totals.at) {
            ++freshItems_;
            recentLeadTimes_.push_back(leadTime);
            freshLeadTime_ += static_cast<double>(leadTime);
        }
    }
    while (recentLeadTimes_.size() > mostRecentLeadTimes) {
        recentLeadTimes_.pop_front();
    }
    if (changePending_) {
        recentLeadTimes_.clear();
        changePending_ = false;
        change_ = markAt(now);
        marks_.clear();
    } else if (!metrics_.latestLeadTimes().empty()) {
        if (!marks_.empty() && marks_.back().totals.at == now) {
            marks_.pop_back();
        }
        if (marks_.empty() || now - marks_.back().totals.at >= longestPeriod_ / mostMarksInPeriod) {
            marks_.push_back(markAt(now));
        }
        while (marks_.size() > 2 && marks_[1].totals.at <= periodStart(now)) {
            marks_.pop_front();
        }
    }
    rest_.reset();
    if (!rules.anyWorking() && !rules.done()) {
        rest_ = markAt(now);
    }
}

Nanos LiveFigures::periodStart(Nanos now) const {
    return now - std::min(longestPeriod_, (now - change_.totals.at) / 2);
}

Figures LiveFigures::between(const Mark& from, const Mark& to) {
    Figures figures = figuresBetween(from.totals, to.totals);
    // Items from before the change speak only until there are newer ones.
    if (to.freshItems > from.freshItems) {
        figures.meanLeadTime = (to.freshLeadTime - from.freshLeadTime) /
                               static_cast<double>(to.freshItems - from.freshItems);
    }
    return figures;
}

Figures LiveFigures::at(Nanos now) const {
    if (rest_) {
        Figures figures = between(*rest_, markAt(now));
        figures.throughputPerSecond = 0;
        return figures;
    }
    // Forks that finish in a bunch would pass for a high rate.
    if (!marks_.empty() && marks_.back().totals.at - marks_.front().totals.at >=
                               longestPeriod_ / typicalTimesInPeriod) {
        const Mark& last = marks_.back();
        const bool goneQuiet =
            now - last.totals.at > 2 * (last.totals.at - marks_.front().totals.at);
        return between(marks_.front(), goneQuiet ? markAt(now) : last);
    }
    Figures figures = between(change_, markAt(now));
    // A completion or two give no rate yet, unless they are all that a long time has brought.
    if (figures.period < longestPeriod_) {
        figures.throughputPerSecond.reset();
        for (NodeFigures& node : figures.nodes) {
            node.jobsPerSecond.reset();
        }
    }
    return figures;
}

} // namespace kanbanflow
