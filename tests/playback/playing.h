#pragma once

#include "playback/playback.h"

inline void set(kanbanflow::Playback& playback, kanbanflow::Knob knob, std::int32_t target,
                double value) {
    playback.apply(std::array{kanbanflow::Setting{knob, target, value}});
}
