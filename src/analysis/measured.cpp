#include "analysis/measured.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace kanbanflow {
namespace {

constexpr double batches = batchCount;
/// Student's t for 95% and 19 degrees of freedom.
constexpr double tQuantile = 2.093;

/// A straight line is no guide to a larger correction.
constexpr double mostShift = 0.25;

double sumOf(std::span<const double> numbers) {
    return std::ranges::fold_left(numbers, 0.0, std::plus{});
}

double sumOfPowers(std::span<const double> numbers, int power, double centre = 0) {
    return std::ranges::fold_left(numbers, 0.0, [&](double sum, double number) {
        return sum + std::pow(number - centre, power);
    });
}

double standardError(const ByBatch<double>& errors) {
    return std::sqrt(sumOfPowers(errors, 2) / (batches - 1) / batches);
}

ByBatch<double> mixed(const Measured& one, double weight, const Measured& other, double its) {
    ByBatch<double> errors{};
    std::ranges::transform(one.errors, other.errors, errors.begin(),
                           [&](double a, double b) { return (weight * a) + (its * b); });
    return errors;
}

} // namespace

Measured Measured::withErrors(double value, const ByBatch<double>& errors) {
    const double share = tQuantile * standardError(errors);
    return {value, value * std::max(0.0, 1 - share), value * (1 + share), errors};
}

double Measured::margin() const { return std::max(high - value, value - low); }

bool Measured::isSteady() const {
    // Fixed times can make a tiny wave that goes on for ever.
    constexpr double negligible = 0.002;
    const auto later = std::span(errors).last(batchCount / 2);
    const double level = sumOf(later) / (batches / 2);
    const double spread = std::sqrt(sumOfPowers(later, 2, level) / ((batches / 2) - 1));
    if (level - errors.front() > std::max(negligible, 6 * spread)) {
        return false;
    }
    double withNext = 0;
    for (std::size_t at = 1; at < batchCount; ++at) {
        withNext += errors[at - 1] * errors[at];
    }
    // Independent batches pass a correlation of 0.4 about once in 70 runs.
    return standardError(errors) < negligible || withNext <= 0.4 * sumOfPowers(errors, 2);
}

/// By Willink's interval for the mean of a skewed distribution.
void Measured::allowForSkew() {
    const double error = standardError(errors);
    const double skew = batches * sumOfPowers(errors, 3) / ((batches - 1) * (batches - 2)) /
                        std::pow(error * std::sqrt(batches), 3);
    const double bend = skew / (6 * std::sqrt(batches));
    if (!(std::abs(bend) > 1e-6)) {
        return;
    }
    const auto edge = [&](double quantile) {
        return value *
               (1 - (error * (std::cbrt(1 + (6 * bend * (quantile - bend))) - 1) / (2 * bend)));
    };
    low = std::clamp(edge(tQuantile), 0.0, low);
    high = std::max(high, edge(-tQuantile));
}

Measured operator*(const Measured& measured, double factor) {
    return {measured.value * factor, measured.low * factor, measured.high * factor,
            measured.errors};
}

Measured operator*(const Measured& one, const Measured& other) {
    return Measured::withErrors(one.value * other.value, mixed(one, 1, other, 1));
}

Measured operator/(const Measured& one, const Measured& other) {
    if (other.value == 0) {
        return Measured::exactly(one.value > 0 ? std::numeric_limits<double>::max() : 1);
    }
    return Measured::withErrors(one.value / other.value, mixed(one, 1, other, -1));
}

Measured operator+(const Measured& one, const Measured& other) {
    const double sum = one.value + other.value;
    return {sum, sum - std::hypot(one.value - one.low, other.value - other.low),
            sum + std::hypot(one.high - one.value, other.high - other.value),
            sum > 0 ? mixed(one, one.value / sum, other, other.value / sum) : ByBatch<double>{}};
}

Measured ratioOf(const ByBatch<double>& amounts, const ByBatch<double>& bases) {
    const double amount = sumOf(amounts);
    const double base = sumOf(bases);
    if (amount <= 0 || base <= 0) {
        return {};
    }
    ByBatch<double> errors{};
    std::ranges::transform(amounts, bases, errors.begin(), [&](double own, double ownBase) {
        return batches * ((own / amount) - (ownBase / base));
    });
    return Measured::withErrors(amount / base, errors);
}

Measured correctedBy(std::vector<ByBatch<double>> controls, const Measured& figure) {
    const auto dot = [](const ByBatch<double>& one, const ByBatch<double>& other) {
        return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
    };
    const auto takeOut = [](ByBatch<double>& from, double times, const ByBatch<double>& part) {
        std::ranges::transform(from, part, from.begin(),
                               [&](double a, double b) { return a - (times * b); });
    };
    ByBatch<double> errors = figure.errors;
    double shift = 0;
    double uncertainty = 1;
    double freedom = batches - 1;
    for (auto control = controls.begin(); control != controls.end(); ++control) {
        const double mean = sumOf(*control) / batches;
        ByBatch<double> swing{};
        std::ranges::transform(*control, swing.begin(), [&](double own) { return own - mean; });
        const double size = dot(swing, swing);
        // So far from 0, it is no chance: the flow has not settled.
        if (!(std::abs(mean) < 6 * standardError(swing))) {
            continue;
        }
        const double slope = dot(errors, swing) / size;
        takeOut(errors, slope, swing);
        shift += slope * mean;
        uncertainty += batches * mean * mean / size;
        --freedom;
        std::for_each(control + 1, controls.end(), [&](ByBatch<double>& later) {
            takeOut(later, dot(later, swing) / size, *control);
        });
    }
    if (freedom == batches - 1 || std::abs(shift) > mostShift) {
        return figure;
    }
    // Each slope is itself uncertain, and costs a degree of freedom, which raises t by 0.4%.
    const double widening =
        std::sqrt(uncertainty * (batches - 1) / freedom) * std::pow(1.004, batches - 1 - freedom);
    std::ranges::for_each(errors, [&](double& error) { error *= widening; });
    return Measured::withErrors(figure.value / (1 + shift), errors);
}

/// By Woodruff's method: an interval for the share above the percentile, read back as values.
std::optional<Measured> percentileOf(const ByBatch<std::span<const double>>& samples, double share,
                                     double unseen) {
    std::vector<double> all;
    std::ranges::for_each(samples, [&](std::span<const double> batch) { all.append_range(batch); });
    if (all.empty()) {
        return {};
    }
    const auto count = static_cast<double>(all.size());
    const auto at = [&](double rank) {
        const auto place = all.begin() +
                           std::llround(std::clamp(std::ceil((rank * count) - 1e-9), 1.0, count)) -
                           1;
        std::ranges::nth_element(all, place);
        return *place;
    };
    const double value = at(share);
    ByBatch<double> above{};
    ByBatch<double> sizes{};
    for (std::size_t batch = 0; batch < batchCount; ++batch) {
        sizes[batch] = static_cast<double>(samples[batch].size());
        above[batch] = static_cast<double>(
            std::ranges::count_if(samples[batch], [&](double time) { return time > value; }));
    }
    Measured tail = ratioOf(above, sizes);
    const double spread = tail.high - tail.value;
    tail.allowForSkew();
    // More of the tail than was seen means a higher percentile.
    const double top = share + std::hypot(tail.high - tail.value, unseen);
    if (top >= 1) {
        return {};
    }
    Measured result{value, at(share - (tail.value - tail.low)), at(top)};
    if (spread > 0 && value > 0) {
        const double slope = (at(share + spread) - at(share - spread)) / (2 * spread);
        std::ranges::transform(tail.errors, result.errors.begin(),
                               [&](double error) { return error * tail.value * slope / value; });
    }
    return result;
}

} // namespace kanbanflow
