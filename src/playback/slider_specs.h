#pragma once

#include "scenario/keys.h"

namespace kanbanflow {

/// One slider: a live key on one or more nodes or links.
struct SliderSpec {
    const Key* key = nullptr;
    Knob knob = Knob::trays;
    std::vector<std::int32_t> targets;
    /// The kind, where a time differs by kind.
    Kind kind = none;
    /// As in "consumer.max_forks".
    std::string name;
    std::string label;
    std::string tip;
    /// The values that the slider stops at, in rising order. Typing reaches all the others.
    std::vector<double> stops;

    /// Absent where the targets differ.
    std::optional<double> valueIn(const Scenario& scenario) const;
    std::string textIn(const Scenario& scenario) const;
    int stopNearest(const Scenario& scenario) const;
    /// For the targets that do not have this value yet.
    std::vector<Setting> settingsFor(double value, const Scenario& scenario) const;
};

struct SliderSpecGroup {
    std::string title;
    NodeId node = none;
    LinkId link = none;
    std::vector<SliderSpec> controls;
};

/// The sliders for a flow: those for all of it first, then its links and nodes in the flow's order.
std::vector<SliderSpecGroup> slidersFor(const Scenario& scenario);

/// A slider for each of these settings, labelled so that it needs no heading.
SliderSpecGroup slidersNamed(const std::vector<std::string>& names, const Scenario& scenario);

} // namespace kanbanflow
