#pragma once

#include "scenario/scenario.h"

enum class FlowShape : std::uint8_t { kanbanChain, anyGraph, allRules };

/// A scenario that the reader accepts, with finite sources and random live changes as cues. Its
/// last cue lifts every limit of 0, so it must end as done.
kanbanflow::Scenario randomFlow(FlowShape shape, unsigned seed);
