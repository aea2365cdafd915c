#include "playback/slider_specs.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "engine/text.h"
#include "scenario/setting_address.h"
#include "scenario/setting_text.h"

#include <cmath>

namespace kanbanflow {
namespace {

/// Round times from a tenth of this one to ten times it.
std::vector<double> timesAround(double nanos) {
    const double unit = timeUnitFor(nanos).size;
    std::vector<double> times;
    const int decade = static_cast<int>(std::floor(std::log10(nanos / unit)));
    for (int power = decade - 1; power <= decade + 1; ++power) {
        for (const double step : {1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
            const double time = std::round(step * std::pow(10, power) * unit);
            if (time >= std::max(1.0, nanos / 10.01) && time <= nanos * 10.01) {
                times.push_back(time);
            }
        }
    }
    return times;
}

std::vector<double> stopsFor(const Key& key, double value, const Scenario& scenario) {
    if (key.type == ValueType::duration) {
        return timesAround(
            value > 0 && value != noLimit ? value : static_cast<double>(scenario.typicalTime()));
    }
    std::vector<double> stops = key.stops;
    stops.append_range(std::views::iota(static_cast<int>(key.least), key.everyStopTo + 1));
    return stops;
}

class Builder {
public:
    explicit Builder(const Scenario& scenario)
        : scenario_(scenario), graph_(scenario.graph), topology_(graph_) {}

    std::vector<SliderSpecGroup> build() {
        groups_.push_back({say("Whole flow")});
        if (addressOf("wip", scenario_, topology_).targets.size() > 1) {
            add("wip");
            groups_.back().controls.back().label = say("WIP of every link");
        }
        addKeysOf(Scope::flow, none, "");
        for (PoolId id = 0; id < graph_.poolCount(); ++id) {
            add(graph_.pools[id].name + ".size");
            groups_.back().controls.back().label = say("Pool: %1", graph_.pools[id].name);
        }
        // With one link, its WIP is the number that the pattern is about, so it comes first.
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            for (LinkId link = 0; link < graph_.linkCount(); ++link) {
                if (graph_.linkCount() == 1 ? id == 0 : graph_.links[link].to.front() == id) {
                    const std::string& name = graph_.links[link].name;
                    groups_.push_back({graph_.linkCount() == 1 ? say("Link") : name, none, link});
                    addKeysOf(Scope::link, link, name + '.');
                }
            }
            groups_.push_back({graph_.nodes[id].name, id});
            addKeysOf(Scope::node, id, graph_.nodes[id].name + '.');
        }
        std::erase_if(groups_, [](const SliderSpecGroup& group) { return group.controls.empty(); });
        return std::move(groups_);
    }

    SliderSpecGroup buildNamed(const std::vector<std::string>& names) {
        auto& controls = groups_.emplace_back().controls;
        for (const std::string& name : names) {
            const std::size_t dot = name.rfind('.');
            const std::size_t before = controls.size();
            add(name);
            if (controls.size() > before && controls.back().kind == none &&
                dot != std::string::npos &&
                (controls.back().key->scope != Scope::link || graph_.linkCount() > 1)) {
                controls.back().label = say("%1: %2", name.substr(0, dot), controls.back().label);
            }
        }
        return groups_.back();
    }

private:
    bool isCued(Knob knob, std::int32_t target) const {
        return std::ranges::any_of(scenario_.cues, [&](const Cue& cue) {
            return std::ranges::any_of(cue.settings, [&](const Setting& setting) {
                return setting.knob == knob && setting.target == target;
            });
        });
    }

    void addKeysOf(Scope scope, std::int32_t id, const std::string& prefix) {
        for (const Key& key : allKeys()) {
            if (key.scope != scope || !key.knob) {
                continue;
            }
            if (key.isWorthSlider == nullptr || key.isWorthSlider({scenario_, topology_, id}) ||
                (key.knob != Knob::stalled && isCued(*key.knob, id))) {
                add(prefix + std::string(key.name));
            }
        }
    }

    /// Adds the slider for a setting, unless it would have no effect. A time that differs by kind
    /// has one for each.
    void add(const std::string& name) {
        const SettingAddress address = addressOf(name, scenario_, topology_);
        if (address.key == nullptr || !address.key->knob ||
            !scenario_.canChange(*address.key->knob)) {
            return;
        }
        const Knob knob = *address.key->knob;
        const auto* byKind = knob == Knob::time && address.targets.size() == 1
                                 ? &scenario_.models[address.targets.front()].time.values
                                 : nullptr;
        for (const auto& [kind, time] :
             byKind != nullptr && !byKind->empty() ? *byKind : std::map<Kind, double>{{none, 0}}) {
            add(name, address, knob, kind);
        }
    }

    void add(const std::string& name, const SettingAddress& address, Knob knob, Kind kind) {
        const Key& key = *address.key;

        const std::int32_t first = address.targets.front();
        const bool isGap = knob == Knob::time && graph_.nodes[first].work == Work::arrival;
        SliderSpec control{&key,         knob, address.targets,
                           kind,         name, isGap ? say("Mean gap") : labelOf(key),
                           say(key.help)};

        if (kind != none) {
            control.label = say("Time for %1", graph_.kinds[kind]);
        }
        const double value = scenario_.valueOf({knob, first, 0, kind});
        control.stops = stopsFor(key, value, scenario_);
        std::erase_if(control.stops, [&](double stop) {
            return stop != noLimit && stop > key.mostFor(scenario_, first);
        });
        control.stops.push_back(value);
        std::ranges::sort(control.stops);
        control.stops.erase(std::ranges::unique(control.stops).begin(), control.stops.end());
        groups_.back().controls.push_back(std::move(control));
    }

    const Scenario& scenario_;
    const Graph& graph_;
    Topology topology_;
    std::vector<SliderSpecGroup> groups_;
};

Setting settingOf(const SliderSpec& control, std::int32_t target, double value = 0) {
    return {control.knob, target, value, control.kind};
}

} // namespace

std::optional<double> SliderSpec::valueIn(const Scenario& scenario) const {
    const double first = scenario.valueOf(settingOf(*this, targets.front()));
    return settingsFor(first, scenario).empty() ? std::optional(first) : std::nullopt;
}

std::string SliderSpec::textIn(const Scenario& scenario) const {
    const auto value = valueIn(scenario);
    return value ? formatValue(knob, *value) : say("mixed");
}

int SliderSpec::stopNearest(const Scenario& scenario) const {
    double mean = 0;
    for (const std::int32_t target : targets) {
        mean += scenario.valueOf(settingOf(*this, target)) / static_cast<double>(targets.size());
    }
    const auto nearest = std::ranges::min_element(
        stops, {}, [&](double stop) { return stop == mean ? 0 : std::abs(stop - mean); });
    return static_cast<int>(nearest - stops.begin());
}

std::vector<Setting> SliderSpec::settingsFor(double value, const Scenario& scenario) const {
    std::vector<Setting> settings;
    for (const std::int32_t target : targets) {
        if (const Setting setting = settingOf(*this, target, value);
            scenario.valueOf(setting) != value) {
            settings.push_back(setting);
        }
    }
    return settings;
}

std::vector<SliderSpecGroup> slidersFor(const Scenario& scenario) {
    return Builder(scenario).build();
}

SliderSpecGroup slidersNamed(const std::vector<std::string>& names, const Scenario& scenario) {
    return Builder(scenario).buildNamed(names);
}

} // namespace kanbanflow
