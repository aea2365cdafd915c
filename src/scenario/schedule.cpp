#include "scenario/schedule.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kanbanflow {

double Schedule::endOf(std::size_t index) const {
    if (index + 1 < stretches.size()) {
        return stretches[index + 1].from;
    }
    return period > 0 ? period : std::numeric_limits<double>::infinity();
}

double Schedule::meanRate() const {
    if (period == 0 && stretches.back().rate > 0) {
        return stretches.back().rate;
    }
    double arrivals = 0;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        arrivals +=
            stretches[at].rate > 0 ? stretches[at].rate * (endOf(at) - stretches[at].from) : 0;
    }
    return arrivals / (period > 0 ? period : stretches.back().from);
}

double Schedule::rateAt(double time) const {
    return std::prev(std::ranges::upper_bound(stretches,
                                              period > 0 ? std::fmod(time, period) : time, {},
                                              &Stretch::from))
        ->rate;
}

std::optional<double> Schedule::timeUntil(double arrivals, double now) const {
    double waited = 0;
    if (period > 0) {
        const double whole = std::floor(arrivals / (meanRate() * period));
        // One period is left for the loop, so that rounding cannot take it below 0.
        waited = std::max(0.0, whole - 1) * period;
        arrivals -= waited * meanRate();
        now = std::fmod(now, period);
    }
    auto at =
        static_cast<std::size_t>(std::ranges::upper_bound(stretches, now, {}, &Stretch::from) -
                                 stretches.begin()) -
        1;
    while (std::isfinite(now)) {
        const double rate = stretches[at].rate;
        const double left = endOf(at) - now;
        if (rate > 0 && arrivals <= rate * left * (1 + 1e-12)) {
            return waited + (arrivals / rate);
        }
        arrivals -= rate > 0 ? rate * left : 0;
        waited += left;
        at = (at + 1) % stretches.size();
        now = std::isfinite(left) ? stretches[at].from : left;
    }
    return {};
}

void Schedule::scaleTimes(double factor) {
    period *= factor;
    for (Stretch& stretch : stretches) {
        stretch = {stretch.from * factor, stretch.rate / factor};
    }
}

} // namespace kanbanflow
