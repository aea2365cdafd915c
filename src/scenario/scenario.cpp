#include "scenario/scenario.h"

#include "engine/topology.h"

#include "base/quantity.h"
#include "engine/text.h"

#include <cmath>
#include <numeric>

namespace kanbanflow {

std::vector<double> WorkModel::meanTimes() const {
    if (!schedule.stretches.empty()) {
        return {1 / schedule.meanRate()};
    }
    if (!samples.empty()) {
        return {
            (std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size())) +
            timePerItem};
    }
    std::vector<double> times;
    for (const auto& [kind, value] : time.values) {
        times.push_back(value + timePerItem);
    }
    return times.empty() ? std::vector{time.otherwise + timePerItem} : times;
}

void WorkModel::scaleTimes(double factor) {
    timePerItem *= factor;
    schedule.scaleTimes(factor);
    time.otherwise *= factor;
    std::ranges::for_each(time.values, [&](auto& entry) { entry.second *= factor; });
    std::ranges::for_each(samples, [&](double& sample) { sample *= factor; });
}

void Scenario::scaleTimes(double factor) {
    const auto scale = [&](Nanos& time) {
        time = time == never ? never
                             : flowTimeAfter(0, std::round(static_cast<double>(time) * factor));
    };
    std::ranges::for_each(models, [&](WorkModel& model) { model.scaleTimes(factor); });
    std::ranges::for_each(graph.nodes, scale, &NodeSpec::batchWait);
    std::ranges::for_each(graph.links, scale, &LinkSpec::patience);
}

Nanos Scenario::rateBasis() const {
    constexpr std::array<Nanos, 5> seconds{0, 1, 60, 3'600, 86'400};
    return unit == RateUnit::automatic ? typicalTime()
                                       : seconds.at(std::to_underlying(unit)) * oneSecond;
}

double Scenario::period() const {
    return std::ranges::fold_left(models, 0.0, [](double longest, const WorkModel& model) {
        return std::max(longest, model.schedule.period);
    });
}

std::string Scenario::itemWord(bool several) const {
    if (several && !itemPlural.empty()) {
        return itemPlural;
    }
    if (item.empty()) {
        return several ? say("items") : say("item");
    }
    return several ? item + 's' : item;
}

std::string Scenario::workerWord(NodeId id, bool several) const {
    if (models[id].worker.empty()) {
        return several ? say("workers") : say("worker");
    }
    return several ? models[id].worker + 's' : models[id].worker;
}

void Scenario::apply(const Setting& setting) {
    graph.apply(setting);
    if (setting.knob == Knob::cv) {
        models[setting.target].cv = setting.value;
    } else if (setting.knob == Knob::failureRate) {
        models[setting.target].failureRate = setting.value;
    } else if (setting.knob == Knob::time) {
        models[setting.target].time.set(setting.detail, setting.value);
    }
}

double Scenario::valueOf(const Setting& setting) const {
    if (setting.knob == Knob::cv) {
        return models[setting.target].cv;
    }
    if (setting.knob == Knob::failureRate) {
        return models[setting.target].failureRate;
    }
    return setting.knob == Knob::time ? models[setting.target].time.of(setting.detail)
                                      : graph.valueOf(setting);
}

std::vector<double> Scenario::liveValues() const {
    std::vector<double> values{asValue(graph.threads), asValue(graph.maxInFlight)};
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        values.insert(values.end(),
                      {asValue(graph.nodes[id].maxForks), asValue(graph.nodes[id].stalled),
                       models[id].cv, models[id].failureRate, asValue(graph.nodes[id].batch),
                       asValue(graph.nodes[id].batchWait)});
        values.append_range(models[id].meanTimes());
    }
    for (const LinkSpec& link : graph.links) {
        values.insert(values.end(), {asValue(link.trays), link.weight, asValue(link.patience)});
    }
    values.append_range(graph.pools | std::views::transform(&PoolSpec::size));
    return values;
}

Nanos Scenario::typicalTime() const {
    std::vector<double> times;
    for (const WorkModel& model : models) {
        times.append_range(model.meanTimes());
    }
    const double longest = std::ranges::max(times);
    if (longest < 1) {
        return oneSecond;
    }
    // A step that is next to nothing beside the longest says nothing about the pace.
    std::erase_if(times, [&](double time) { return time < longest / 20; });
    const double logSum = std::transform_reduce(times.begin(), times.end(), 0.0, std::plus{},
                                                [](double time) { return std::log(time); });
    return std::max<Nanos>(1, std::llround(std::exp(logSum / static_cast<double>(times.size()))));
}

/// 1 where the flow can be watched as it is, and otherwise a round amount of its own unit.
double Scenario::timeScale() const {
    if (pace >= 1) {
        return pace / oneSecond;
    }
    // A day's schedule plays in a minute.
    if (period() >= 60.0 * oneSecond) {
        return period() / 60 / oneSecond;
    }
    const Nanos typical = typicalTime();
    const double seconds = toSeconds(typical);
    if (seconds >= 0.4 && seconds <= 6) {
        return 1;
    }
    const double wanted = static_cast<double>(typical) / 1.5;
    const Unit own = timeUnitFor(2 * wanted);
    const double decade = own.size * std::pow(10, std::floor(std::log10(wanted / own.size)));
    const double round = std::ranges::min({1.0, 2.0, 5.0, 10.0}, {}, [&](double step) {
        return std::abs(std::log(step * decade / wanted));
    });
    return round * decade / oneSecond;
}

bool Scenario::isAboutThreads() const {
    return graph.threads != unlimited || std::ranges::any_of(graph.nodes, [](const NodeSpec& node) {
               return node.work != Work::blocking && node.work != Work::arrival;
           });
}

Positions Scenario::positions() const { return mapped(models, &WorkModel::position); }

Scenario with(Scenario scenario, const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
        scenario.apply(setting);
    }
    return scenario;
}

bool isRandom(const Scenario& scenario) {
    if (std::ranges::any_of(scenario.graph.links,
                            [](const LinkSpec& link) { return link.patienceCv > 0; })) {
        return true;
    }
    const Topology topology(scenario.graph);
    for (NodeId id = 0; id < scenario.graph.nodeCount(); ++id) {
        const WorkModel& model = scenario.models[id];
        const NodeSpec& node = scenario.graph.nodes[id];
        if (model.cv > 0 || model.samples.size() > 1 || model.failureRate > 0 ||
            node.kinds.size() > 1 ||
            (node.route == Route::one && topology.wiring(id).outputs.size() > 1)) {
            return true;
        }
    }
    return false;
}

} // namespace kanbanflow
