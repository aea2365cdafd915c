#pragma once

#include "engine/types.h"

#include <array>
#include <optional>
#include <vector>

namespace kanbanflow {

/// The distribution of lead times, or of waits, in bounded memory. A percentile is within 0.1%, and
/// exact where times are fixed, because each bin keeps the mean of what fell into it.
class LeadTimes {
public:
    void add(Nanos time);
    /// The least time that this share of the items did not exceed, in nanoseconds.
    std::optional<double> percentile(double share) const;

    std::int64_t count() const { return count_; }
    std::optional<double> mean() const {
        return count_ > 0 ? std::optional(sum_ / static_cast<double>(count_)) : std::nullopt;
    }

private:
    struct Bin {
        std::int64_t count = 0;
        double sum = 0;
    };

    /// By the time's power of two; each is allocated on first use.
    std::array<std::vector<Bin>, 64> octaves_;
    std::int64_t count_ = 0;
    double sum_ = 0;
};

} // namespace kanbanflow
