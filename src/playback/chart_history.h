#pragma once

#include "history/totals.h"
#include "scenario/scenario.h"

#include <deque>
#include <ranges>

namespace kanbanflow {

/// Changes that follow each other more closely than this are one gesture.
inline constexpr double longestPauseInGesture = 0.8;

/// What the charts show: figures that were sampled as the flow ran, and the changes in between.
class ChartHistory {
public:
    static constexpr double secondsPerSample = 0.125;
    static constexpr std::size_t mostSamples = 480;

    struct Sample {
        Nanos at = 0;
        std::optional<double> throughputPerSecond;
        std::optional<double> leadTime;
        std::vector<LinkFigures> queues;
        ItemCounts items;
        std::vector<std::int64_t> processed;
        /// Up to six. A link keeps its place, and so its colour, until another is clearly longer.
        std::vector<LinkId> longestQueues;
    };

    struct Change {
        Nanos at = 0;
        std::string label;
    };

    explicit ChartHistory(const Graph& graph);

    /// Queue lengths are means since the sample before.
    void addSample(const Figures& present, const Totals& totals);
    /// `before` does not have the setting yet. Changes to one knob in quick succession, as a drag
    /// makes them, become one mark.
    void addChange(Nanos at, double screenTime, const Setting& setting, const Scenario& before);

    void addMark(Nanos at, const std::string& label);
    void forgetBefore(Nanos time);
    /// `totals` are those of the time at which the flow goes another way.
    void forgetAfter(const Totals& totals);

    using Samples = std::ranges::subrange<std::deque<Sample>::const_iterator>;
    /// The last minute of screen time up to then.
    Samples samplesUpTo(Nanos time) const;
    const std::deque<Change>& changes() const { return changes_; }

private:
    void rankQueues(const std::vector<LinkFigures>& queues);
    void thinOut();

    struct Gesture {
        Setting first;
        double from = 0;
        double screenTime = 0;
        bool manyTargets = false;
    };

    std::deque<Sample> samples_;
    std::deque<Change> changes_;
    std::optional<Totals> lastTotals_;
    Gesture gesture_;
    std::vector<LinkId> longestQueues_;
    std::vector<double> queueLoads_;
};

} // namespace kanbanflow
