#pragma once

#include <benchmark/benchmark.h>

#include <chrono>

/// A flow's size, and the body of each of its nodes.
struct Shape {
    int nodes;
    int traysPerLink;
    std::chrono::nanoseconds work;

    std::int64_t items() const { return 400'000'000 / nodes / (work.count() + 100); }
    int tokens() const { return (nodes - 1) * traysPerLink; }

    std::int64_t operator()(std::int64_t product) const {
        using Clock = std::chrono::steady_clock;
        if (work.count() > 0) {
            for (const auto end = Clock::now() + work; Clock::now() < end;) {
            }
        }
        benchmark::DoNotOptimize(product);
        return product;
    }
};

/// How the middle nodes of a chain work. With several forks, each has four.
enum class Forks : std::uint8_t { one, several, severalInOrder };
inline constexpr int severalForks = 4;

/// Whether the middle nodes, side by side, each get some of the items, or each a part of all.
enum class Fan : std::uint8_t { branch, splitAndJoin };
