#pragma once

#include "engine/graph.h"

namespace kanbanflow {

template <class Spec>
std::string nameOf(const Spec& spec) {
    return '"' + spec.name + '"';
}

} // namespace kanbanflow
