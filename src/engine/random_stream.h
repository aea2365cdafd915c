#pragma once

#include <cassert>
#include <cstdint>
#include <limits>
#include <string_view>

namespace kanbanflow {

/// SplitMix64: one word of state, the same numbers on every platform, and it can jump to any draw.
class RandomStream {
public:
    using result_type = std::uint64_t;

    RandomStream(std::uint64_t seed, std::string_view node, std::string_view purpose)
        : state_(mix(seed)) {
        for (const std::string_view text : {node, purpose}) {
            for (const char letter : text) {
                state_ = mix(state_ + increment + static_cast<unsigned char>(letter));
            }
            state_ = mix(~state_);
        }
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    result_type operator()() { return mix(state_ += increment); }

    /// Uniform on [0, 1).
    double fraction() { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }

    RandomStream skipped(std::uint64_t draws) const {
        RandomStream later = *this;
        later.state_ += draws * increment;
        return later;
    }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

/// The one of `choices` on which `fraction` of their total weight falls.
template <class Choices, class WeightOf>
const auto& pickByWeight(const Choices& choices, double fraction, WeightOf weightOf) {
    assert(!choices.empty() && fraction >= 0 && fraction < 1);
    double total = 0;
    for (const auto& choice : choices) {
        total += weightOf(choice);
    }
    double rest = fraction * total;
    for (const auto& choice : choices) {
        rest -= weightOf(choice);
        if (rest < 0) {
            return choice;
        }
    }
    return choices.back();
}

} // namespace kanbanflow
