#pragma once

#include "analysis/sweep.h"
#include "playback/slider_specs.h"

namespace kanbanflow {

/// The slider's stops around its present value: for a curve, or for that axis of a heat map.
SweepAxis sweepAxisFor(const SliderSpec& control, const Scenario& scenario,
                       std::optional<std::size_t> axisOfMap);

} // namespace kanbanflow
