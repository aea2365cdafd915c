#pragma once

#include <optional>
#include <span>

namespace kanbanflow {

/// The time that this percentage of the jobs does not exceed.
struct Percentile {
    double percent = 0;
    double time = 0;
};

/// The cv of the lognormal time that comes nearest to these figures. One of `mean` and `median`
/// must be given. Absent if no lognormal time has them.
std::optional<double> lognormalCv(std::optional<double> mean, std::optional<double> median,
                                  std::span<const Percentile> tail);

} // namespace kanbanflow
