#include "scenario/samples.h"

#include <algorithm>

namespace kanbanflow {
namespace {

constexpr double leastShareKept = 0.99;

/// The means of equal slices of the sorted samples.
std::vector<double> slicesOf(const std::vector<double>& sorted, std::size_t wanted) {
    // Each sample counts `wanted` times and each slice takes `count` of those, so none is lopsided.
    const std::size_t count = sorted.size();
    std::vector<double> slices(wanted);
    for (std::size_t at = 0; at < count * wanted;) {
        const std::size_t end = std::min(((at / count) + 1) * count, ((at / wanted) + 1) * wanted);
        slices[at / count] +=
            sorted[at / wanted] * static_cast<double>(end - at) / static_cast<double>(count);
        at = end;
    }
    return slices;
}

double meanOfSquares(const std::vector<double>& times) {
    return std::ranges::fold_left(times, 0.0,
                                  [](double sum, double time) { return sum + (time * time); }) /
           static_cast<double>(times.size());
}

} // namespace

std::vector<double> thinned(std::vector<double> samples, std::size_t count) {
    std::ranges::sort(samples);
    return slicesOf(samples, count);
}

std::optional<std::vector<double>> thinnedWithTail(std::vector<double> samples,
                                                   std::size_t mostSamples) {
    if (samples.size() <= std::min(fewestThinnedSamples, mostSamples)) {
        return samples;
    }
    std::ranges::sort(samples);
    const double wanted = leastShareKept * meanOfSquares(samples);
    for (std::size_t count = fewestThinnedSamples; std::min(count, mostSamples) < samples.size();
         count *= 2) {
        if (auto slices = slicesOf(samples, std::min(count, mostSamples));
            meanOfSquares(slices) >= wanted) {
            return slices;
        }
        if (count >= mostSamples) {
            return {};
        }
    }
    return samples;
}

} // namespace kanbanflow
