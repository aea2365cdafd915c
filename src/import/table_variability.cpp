#include "import/table_variability.h"

#include <boost/math/distributions/normal.hpp>

#include <cmath>

namespace kanbanflow {

std::optional<double> lognormalCv(std::optional<double> mean, std::optional<double> median,
                                  std::span<const Percentile> tail) {
    const double typical = median.value_or(mean.value_or(0));
    if (tail.empty()) {
        // A lognormal mean is the median times the root of 1 + cv².
        return mean > typical && typical > 0
                   ? std::sqrt(std::pow(mean.value_or(0) / typical, 2) - 1)
                   : 0;
    }
    // Each percentile gives the spread of the logarithm. As in a least-squares fit, the farther
    // ones count for more.
    double sum = 0;
    double weights = 0;
    for (const auto& [percent, time] : tail) {
        const double z = quantile(boost::math::normal(), percent / 100);
        const double logRatio = time == typical ? 0 : std::log(time / typical);
        const double sigma = median ? logRatio / z : z - std::sqrt((z * z) - (2 * logRatio));
        if (!(sigma >= 0) || !std::isfinite(sigma)) {
            return {};
        }
        sum += z * z * sigma;
        weights += z * z;
    }
    return std::sqrt(std::expm1(std::pow(sum / weights, 2)));
}

} // namespace kanbanflow
