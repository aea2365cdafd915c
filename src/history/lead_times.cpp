#include "history/lead_times.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kanbanflow {
namespace {

constexpr int binBits = 10;
constexpr std::uint64_t binsPerOctave = 1U << binBits;

} // namespace

void LeadTimes::add(Nanos time) {
    const auto bits = static_cast<std::uint64_t>(time);
    const int width = std::bit_width(bits);
    std::vector<Bin>& octave = octaves_[width];
    if (octave.empty()) {
        octave.resize(binsPerOctave);
    }
    Bin& bin = octave[(bits >> std::max(0, width - binBits - 1)) % binsPerOctave];
    ++bin.count;
    bin.sum += static_cast<double>(time);
    ++count_;
    sum_ += static_cast<double>(time);
}

std::optional<double> LeadTimes::percentile(double share) const {
    auto rank = std::max<std::int64_t>(
        1, std::llround(std::ceil((share * static_cast<double>(count_)) - 1e-9)));
    for (const std::vector<Bin>& octave : octaves_) {
        for (const Bin& bin : octave) {
            rank -= bin.count;
            if (rank <= 0) {
                return bin.sum / static_cast<double>(bin.count);
            }
        }
    }
    return {};
}

} // namespace kanbanflow
