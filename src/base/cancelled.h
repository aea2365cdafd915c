#pragma once

#include <exception>

namespace kanbanflow {

/// Thrown out of an analysis, an export or another long job whose stop has been requested.
struct Cancelled : std::exception {};

} // namespace kanbanflow
