#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <vector>

template <class Work>
double secondsFor(Work work) {
    const auto begun = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count();
}

struct Pair {
    double ours;
    double peer;

    double ratio() const { return ours / peer; }
};

/// Takes the two figures in turn, so that a noisy machine hits both alike, and returns the round
/// with the median ratio.
template <class Ours, class Peer>
Pair sideBySide(benchmark::State& state, Ours ours, Peer peer) {
    std::vector<Pair> rounds;
    for ([[maybe_unused]] const auto round : state) {
        const double first = ours();
        rounds.push_back({first, peer()});
    }
    std::ranges::sort(rounds, {}, &Pair::ratio);
    const Pair median = rounds[rounds.size() / 2];
    state.counters["ratio"] = median.ratio();
    return median;
}

inline void inFiveRounds(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(5)->Unit(benchmark::kMillisecond)->UseRealTime();
}
