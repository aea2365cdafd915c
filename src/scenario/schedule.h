#pragma once

#include <optional>
#include <vector>

namespace kanbanflow {

/// The arrival rates of a day, or of any other span. Times are in nanoseconds.
struct Schedule {
    struct Stretch {
        double from = 0;
        /// Arrivals in a nanosecond.
        double rate = 0;

        bool operator==(const Stretch&) const = default;
    };

    bool operator==(const Schedule&) const = default;

    /// When the stretch at this index ends; never for the last, if there is no period.
    double endOf(std::size_t index) const;
    /// Over a period. With none it is the last rate or, if that is 0, the mean until then.
    double meanRate() const;
    double rateAt(double time) const;
    /// How long it is from `now` until this many arrivals are expected. Absent if they never are.
    std::optional<double> timeUntil(double arrivals, double now) const;
    void scaleTimes(double factor);

    /// In order, the first from 0. Empty for a node with no schedule.
    std::vector<Stretch> stretches;
    /// After this it repeats; 0 if it does not.
    double period = 0;
};

} // namespace kanbanflow
