#pragma once

#include <cstddef>
#include <functional>

namespace kanbanflow {

/// Calls `work` with each index below `count`, on all cores, and passes on the first exception.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace kanbanflow
