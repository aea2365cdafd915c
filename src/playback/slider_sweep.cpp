#include "playback/slider_sweep.h"

#include "base/quantity.h"

#include <algorithm>
#include <span>

namespace kanbanflow {

SweepAxis sweepAxisFor(const SliderSpec& control, const Scenario& scenario,
                       std::optional<std::size_t> axisOfMap) {
    constexpr std::size_t mostOnCurve = 32;
    constexpr std::array<std::size_t, 2> mostOnMap{12, 8};
    const std::size_t most = axisOfMap ? mostOnMap.at(*axisOfMap) : mostOnCurve;
    std::vector<double> values = control.stops;
    const double now = control.valueIn(scenario).value_or(values[control.stopNearest(scenario)]);
    values.push_back(now);
    const bool counts =
        control.key->type == ValueType::whole || control.key->type == ValueType::limit;
    const double highest =
        counts ? std::max(control.knob == Knob::maxForks ? 12.0 : 16.0, 2 * now) : noLimit;
    std::erase_if(values, [&](double value) {
        return value == noLimit || value > highest ||
               (counts && value == 0 && most < mostOnCurve && now > 0);
    });
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    // Keep to the low end as long as it holds the present value, so that a click does not shift the
    // map.
    const auto place =
        static_cast<std::size_t>(std::ranges::lower_bound(values, now) - values.begin());
    const std::size_t first = place + 1 < most || values.size() <= most
                                  ? 0
                                  : std::min(place - (most / 2), values.size() - most);

    SweepAxis axis{control.name, {}, isTime(control.knob)};
    for (const double value : std::span(values).subspan(first, std::min(most, values.size()))) {
        axis.values.push_back({exactNumber(axis.isTime ? value / oneSecond : value), value});
    }
    return axis;
}

} // namespace kanbanflow
