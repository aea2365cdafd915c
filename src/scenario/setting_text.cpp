#include "scenario/setting_text.h"

#include "base/quantity.h"

#include "engine/text.h"
#include "scenario/keys.h"

#include <array>
#include <format>

namespace kanbanflow {

std::string formatValue(Knob knob, double value) {
    if (value == noLimit) {
        return say("unlimited");
    }
    return isTime(knob) ? formatDuration(value) : formatNumber(value);
}

std::string describeChange(const Setting& setting, double from, const Graph& graph) {
    const bool onLink = keyOf(setting.knob).scope == Scope::link;
    std::string owner;
    if (onLink ? graph.linkCount() > 1 : setting.target != none) {
        owner = nameOf(keyOf(setting.knob).scope, setting.target, graph) + ' ';
    }
    std::string label = say(keyOf(setting, graph).label);
    if (setting.knob == Knob::time && setting.detail != none) {
        label = say("work time for %1", graph.kinds[setting.detail]);
    } else if (setting.knob == Knob::time && graph.nodes[setting.target].work == Work::arrival) {
        label = say("mean gap");
    }
    return std::format("{}{} {}", owner, label, formatFromTo(setting, from));
}

std::string formatFromTo(const Setting& setting, double from) {
    const auto text = [&](double value) {
        return isTime(setting.knob) && std::max(from, setting.value) != noLimit
                   ? formatDurationLike(value, std::max(from, setting.value))
                   : formatValue(setting.knob, value);
    };
    return text(from) + " → " + text(setting.value);
}

} // namespace kanbanflow
