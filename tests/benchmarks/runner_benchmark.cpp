// The runner through the public library, beside oneTBB on the same work.

#include "side_by_side.h"
#include "tbb_flows.h"

#include <kanbanflow/flow.h>
#include <kanbanflow/procedural_flow.h>

#include <oneapi/tbb/global_control.h>

#include <ctime>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;

template <Forks forks>
void runChain(const Shape& shape) {
    kanbanflow::Flow flow({.wip = shape.traysPerLink});
    kanbanflow::Output<std::int64_t> last = flow.source("source", shape, {.items = shape.items()});
    for (int node = 2; node < shape.nodes; ++node) {
        const auto next = flow.node("middle", shape,
                                    {.maxForks = forks == Forks::one ? 1 : severalForks,
                                     .ordered = forks == Forks::severalInOrder});
        flow.link(last, next);
        last = next;
    }
    flow.link(last, flow.node("sink", [shape](std::int64_t product) { shape(product); }));
    flow.run();
}

template <Fan fan>
void runFan(const Shape& shape) {
    kanbanflow::Flow flow({.wip = shape.traysPerLink});
    const auto source = flow.source("source", shape, {.items = shape.items()});
    const auto left = flow.node("left", shape);
    const auto right = flow.node("right", shape);
    flow.link(source, right);
    if constexpr (fan == Fan::branch) {
        const auto sink = flow.node("sink", [shape](std::int64_t product) { shape(product); });
        flow.link(source, left).when([](std::int64_t product) { return product % 2 == 0; });
        flow.link(left, sink);
        flow.link(right, sink);
    } else {
        const auto sink =
            flow.node("sink", [shape](std::int64_t one, std::int64_t) { shape(one); });
        source.broadcast();
        flow.link(source, left);
        flow.link(left, sink.template input<0>());
        flow.link(right, sink.template input<1>());
    }
    flow.run();
}

void runProcedure(const Shape& shape) {
    kanbanflow::ProceduralFlow flow;
    std::vector<kanbanflow::Block> blocks;
    std::generate_n(std::back_inserter(blocks), shape.nodes,
                    [&] { return flow.block("block", {.queue = shape.traysPerLink}); });
    const auto procedure = [&](std::int64_t product) -> kanbanflow::Task<> {
        for (const kanbanflow::Block& block : blocks) {
            product = co_await block.run(shape, product);
        }
    };
    flow.forEach(std::views::iota(std::int64_t{0}, shape.items()), procedure, shape.tokens());
}

double rateOf(void (*run)(const Shape&), const Shape& shape) {
    return static_cast<double>(shape.items()) / secondsFor([&] { run(shape); });
}

/// With brief bodies, oneTBB may be quickest on one thread.
double bestRateOf(void (*peer)(const Shape&), const Shape& shape) {
    const double onAll = rateOf(peer, shape);
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    return shape.work > std::chrono::microseconds(1) ? onAll : std::max(onAll, rateOf(peer, shape));
}

template <void (*ours)(const Shape&), void (*... peers)(const Shape&)>
void besideOneTbb(benchmark::State& state) {
    const Shape shape{static_cast<int>(state.range(0)), static_cast<int>(state.range(1)),
                      std::chrono::nanoseconds(state.range(2))};
    const Pair rates = sideBySide(
        state, [&] { return rateOf(ours, shape); },
        [&] { return std::max({bestRateOf(peers, shape)...}); });
    state.counters["items/s"] = rates.ours;
    state.counters["oneTBB"] = rates.peer;
    state.counters["cores_at_work"] =
        rates.ours * shape.nodes * std::chrono::duration<double>(shape.work).count();
}

/// Two sources with brief jobs, of which one now and then blocks. How long does the other wait?
void holdUp(benchmark::State& state) {
    constexpr int blocks = 300;
    constexpr std::int64_t jobsBetweenBlocks = 5'000;
    std::atomic<Clock::time_point> blockedSince = Clock::time_point{};
    std::vector<double> delays;
    kanbanflow::Flow flow;
    flow.source("steady", [&] {
        if (blockedSince.load() != Clock::time_point{}) {
            const auto delay = Clock::now() - blockedSince.exchange({});
            delays.push_back(std::chrono::duration<double, std::milli>(delay).count());
        }
    });
    std::int64_t jobs = 0;
    flow.source("fitful", [&] {
        if (++jobs % jobsBetweenBlocks == 0) {
            blockedSince = Clock::now();
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        if (jobs == blocks * jobsBetweenBlocks) {
            flow.drain();
        }
    });
    for ([[maybe_unused]] const auto round : state) {
        flow.run();
    }
    std::ranges::sort(delays);
    state.counters = {{"median_ms", delays.at(delays.size() / 2)},
                      {"p99_ms", delays.at(delays.size() * 99 / 100)}};
}

/// After a burst of brief jobs, the only job left sleeps.
void idleCost(benchmark::State& state) {
    constexpr std::int64_t burst = 100'000;
    double share = 0;
    kanbanflow::Flow flow({.wip = 8});
    const auto source =
        flow.source("source", [](std::int64_t item) { return item; }, {.items = burst});
    flow.link(source, flow.node("sink", [&](std::int64_t item) {
        if (item == burst) {
            const std::clock_t before = std::clock();
            std::this_thread::sleep_for(std::chrono::seconds(1));
            share = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
        }
    }));
    for ([[maybe_unused]] const auto round : state) {
        flow.run();
    }
    state.counters["core%"] = 100 * share;
}

void onShapes(benchmark::internal::Benchmark* benchmark) {
    inFiveRounds(benchmark->ArgNames({"nodes", "trays", "work_ns"}));
}

void onFourNodes(benchmark::internal::Benchmark* benchmark) {
    onShapes(benchmark->ArgsProduct({{4}, {8}, {0, 1'000, 10'000}}));
}

BENCHMARK(besideOneTbb<runChain<Forks::one>, runPipeline<Forks::one>>)
    ->Name("runner/chain")
    ->Apply(onShapes)
    ->Args({2, 2, 0})
    ->Args({2, 64, 0})
    ->Args({4, 8, 0})
    ->Args({4, 32, 0})
    ->Args({16, 4, 0})
    ->Args({40, 3, 0});
BENCHMARK(besideOneTbb<runChain<Forks::one>, runPipeline<Forks::one>, runFlowGraph>)
    ->Name("runner/chain")
    ->Apply(onShapes)
    ->ArgsProduct({{4}, {8}, {100, 1'000, 10'000, 100'000}});
BENCHMARK(besideOneTbb<runChain<Forks::several>, runPipeline<Forks::several>>)
    ->Name("runner/forks")
    ->Apply(onFourNodes);
BENCHMARK(besideOneTbb<runChain<Forks::severalInOrder>, runPipeline<Forks::severalInOrder>>)
    ->Name("runner/ordered")
    ->Apply(onFourNodes);
BENCHMARK(besideOneTbb<runFan<Fan::branch>, runFanGraph<Fan::branch>>)
    ->Name("runner/branch")
    ->Apply(onFourNodes);
BENCHMARK(besideOneTbb<runFan<Fan::splitAndJoin>, runFanGraph<Fan::splitAndJoin>>)
    ->Name("runner/join")
    ->Apply(onFourNodes);
BENCHMARK(besideOneTbb<runProcedure, runFlowGraph>)->Name("runner/procedure")->Apply(onFourNodes);
BENCHMARK(holdUp)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(idleCost)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
