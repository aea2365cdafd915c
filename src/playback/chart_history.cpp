#include "playback/chart_history.h"

#include "engine/text.h"
#include "scenario/keys.h"
#include "scenario/setting_text.h"

namespace kanbanflow {
namespace {

constexpr std::size_t mostQueues = 6;
constexpr std::size_t mostChanges = 5'000;
constexpr std::size_t mostBytes = std::size_t{32} << 20U;

} // namespace

ChartHistory::ChartHistory(const Graph& graph) : queueLoads_(graph.links.size()) {
    for (LinkId id = 0; id < graph.linkCount() && longestQueues_.size() < mostQueues; ++id) {
        if (!graph.links[id].from.empty()) {
            longestQueues_.push_back(id);
        }
    }
}

void ChartHistory::rankQueues(const std::vector<LinkFigures>& queues) {
    const auto loadOf = [&](LinkId id) { return queueLoads_[id]; };
    for (LinkId id = 0; id < std::ssize(queueLoads_) && !longestQueues_.empty(); ++id) {
        queueLoads_[id] += (queues[id].meanDownstream.value_or(0) - queueLoads_[id]) / mostSamples;
        LinkId& shortest = *std::ranges::min_element(longestQueues_, {}, loadOf);
        if (loadOf(id) > (2 * loadOf(shortest)) + 0.05 &&
            !std::ranges::contains(longestQueues_, id)) {
            shortest = id;
        }
    }
}

void ChartHistory::addSample(const Figures& present, const Totals& totals) {
    if (lastTotals_ && totals.at == lastTotals_->at) {
        return;
    }
    if (lastTotals_) {
        samples_.push_back({totals.at, present.throughputPerSecond, present.meanLeadTime,
                            figuresBetween(*lastTotals_, totals).links, totals.items});
        std::ranges::transform(totals.nodes, std::back_inserter(samples_.back().processed),
                               &NodeTotals::processed);
        rankQueues(samples_.back().queues);
        samples_.back().longestQueues = longestQueues_;
    }
    lastTotals_ = totals;
    const std::size_t sampleBytes = sizeof(Sample) + (2 * totals.bytes());
    if (samples_.size() > std::max(2 * mostSamples, mostBytes / sampleBytes)) {
        thinOut();
    }
}

/// Drops every other sample but those of the last minute.
void ChartHistory::thinOut() {
    const Nanos recent = samples_[samples_.size() - mostSamples].at;
    bool drop = true;
    std::erase_if(samples_,
                  [&](const Sample& sample) { return sample.at < recent && (drop = !drop); });
}

void ChartHistory::forgetBefore(Nanos time) {
    while (samples_.size() > mostSamples && samples_[mostSamples].at < time) {
        samples_.pop_front();
    }
    while (!changes_.empty() && !samples_.empty() &&
           changes_.front().at < std::min(time, samples_.front().at)) {
        changes_.pop_front();
    }
}

void ChartHistory::forgetAfter(const Totals& totals) {
    std::erase_if(samples_, [&](const Sample& sample) { return sample.at > totals.at; });
    std::erase_if(changes_, [&](const Change& change) { return change.at > totals.at; });
    lastTotals_ = totals;
    gesture_.screenTime = -longestPauseInGesture;
}

ChartHistory::Samples ChartHistory::samplesUpTo(Nanos time) const {
    const auto end = std::ranges::upper_bound(samples_, time, {}, &Sample::at);
    return {end - std::min<std::ptrdiff_t>(end - samples_.begin(), mostSamples), end};
}

void ChartHistory::addMark(Nanos at, const std::string& label) {
    changes_.push_back({at, label});
    gesture_.screenTime = -longestPauseInGesture;
}

void ChartHistory::addChange(Nanos at, double screenTime, const Setting& setting,
                             const Scenario& before) {
    const bool continues = !changes_.empty() && setting.knob == gesture_.first.knob &&
                           screenTime - gesture_.screenTime < longestPauseInGesture &&
                           (setting.target == gesture_.first.target || gesture_.manyTargets ||
                            at == changes_.back().at);
    if (!continues) {
        gesture_ = {setting, before.valueOf(setting)};
        changes_.push_back({at, {}});
    }
    gesture_.screenTime = screenTime;
    gesture_.manyTargets = gesture_.manyTargets || setting.target != gesture_.first.target;

    changes_.back().label = gesture_.manyTargets
                                ? say(keyOf(setting, before.graph).label) + " → " +
                                      formatValue(setting.knob, setting.value)
                                : describeChange(setting, gesture_.from, before.graph);
    if (changes_.size() > mostChanges) {
        changes_.pop_front();
    }
}

} // namespace kanbanflow
