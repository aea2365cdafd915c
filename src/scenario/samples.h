#pragma once

#include <optional>
#include <vector>

namespace kanbanflow {

/// No list is shortened to fewer.
inline constexpr std::size_t fewestThinnedSamples = 2'000;

/// So many samples, with the same mean.
std::vector<double> thinned(std::vector<double> samples, std::size_t count);

/// Fewer samples with the same mean, and with enough of the long ones to give the same waits, which
/// grow with the mean of the squares. Absent if that would take more than `mostSamples`.
std::optional<std::vector<double>> thinnedWithTail(std::vector<double> samples,
                                                   std::size_t mostSamples);

} // namespace kanbanflow
