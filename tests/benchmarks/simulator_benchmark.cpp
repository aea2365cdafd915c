// `kanbanflow run` with all its statistics, beside other ways to simulate the same line.

#include "chain_file.h"
#include "side_by_side.h"

#include "engine/random_stream.h"
#include "engine/text.h"
#include "support/command.h"
#include "support/waiting.h"

#include <QProcess>

#include <array>
#include <cmath>
#include <ctime>
#include <numeric>

namespace {

constexpr int lineNodes = 4;
constexpr int lineTrays = 3;

/// How fast a line was simulated, and the throughput that it was found to have.
struct Finding {
    double itemsPerSecond = 0;
    double throughput = 0;
};

Finding byRun(std::int64_t nodes, std::int64_t forks, double cv) {
    const QString file = chainFile(nodes, forks, cv);
    const std::int64_t items = 4'000'000 / nodes;
    QJsonObject report;
    const double seconds =
        secondsFor([&] { report = runFile(file, QString("--items %1").arg(items)); });
    return {report["completed"].toDouble() / seconds, report["throughput_per_s"].toDouble()};
}

/// With no events or statistics: a job starts when its product is there, its node is free, and the
/// next node has finished the item that had its tray before. The third node takes `third` seconds.
Finding byRecurrence(int items, int seed, double third) {
    kanbanflow::RandomStream random(seed, "recurrence", "time");
    const std::array<double, lineNodes> means{1, 1, third, 1};
    std::array<double, lineNodes> lastEnd{};
    std::array<std::array<double, lineNodes + 1>, lineTrays> endsByTray{};
    const double seconds = secondsFor([&] {
        for (int item = 0; item < items; ++item) {
            auto& ends = endsByTray[item % lineTrays];
            double time = 0;
            for (int node = 0; node < lineNodes; ++node) {
                time = std::max({time, lastEnd[node], ends[node + 1]}) -
                       (means[node] * std::log(1 - random.fraction()));
                ends[node] = lastEnd[node] = time;
            }
        }
    });
    return {items / seconds, items / lastEnd.back()};
}

Finding byRecurrence() { return byRecurrence(10'000'000, 1, 1); }

Finding bySimPy() {
    QProcess python;
    // Debian's own, which sees Debian's packages.
    python.start("/usr/bin/python3",
                 {PROJECT_ROOT "/tests/benchmarks/simpy_line.py", QString::number(lineNodes),
                  QString::number(lineTrays), "30000"});
    python.waitForFinished(getTimeoutMs());
    const QList<QByteArray> figures = python.readAllStandardOutput().simplified().split(' ');
    return {figures.value(0).toDouble(), figures.value(1).toDouble()};
}

template <Finding (*peer)()>
void besidePeer(benchmark::State& state) {
    Finding ours;
    Finding theirs;
    const Pair rates = sideBySide(
        state, [&] { return (ours = byRun(lineNodes, 1, 1)).itemsPerSecond; },
        [&] { return (theirs = peer()).itemsPerSecond; });
    if (!(std::abs((ours.throughput / theirs.throughput) - 1) < 0.02)) {
        state.SkipWithError("the two do not find the same throughput");
    }
    state.counters["items/s"] = rates.ours;
    state.counters["peer"] = rates.peer;
}

/// The time for a job, over that on the line of four nodes.
void costOfAJob(benchmark::State& state) {
    const auto nanosPerJob = [](std::int64_t nodes, std::int64_t forks, double cv) {
        return 1e9 / static_cast<double>(nodes) / byRun(nodes, forks, cv).itemsPerSecond;
    };
    const double cv = static_cast<double>(state.range(2)) / 100;
    const Pair costs = sideBySide(
        state, [&] { return nanosPerJob(state.range(0), state.range(1), cv); },
        [&] { return nanosPerJob(lineNodes, 1, 1); });
    state.counters["ns/job"] = costs.ours;
}

/// A job in a source, 498 nodes side by side and a join, over one in a chain of 500.
void splitAndJoin(benchmark::State& state) {
    constexpr int items = 4'000;
    QStringList nodes{"split cv=1; route='all'", "join cv=1; join=true"};
    QStringList links;
    for (int node = 2; node < 500; ++node) {
        nodes << QString("n%1 cv=1").arg(node);
        links << QString("split n%1 wip=3").arg(node) << QString("n%1 join wip=3").arg(node);
    }
    const auto nanosPerJob = [&](const QString& file) {
        return 1e9 / 500 / items *
               secondsFor([&] { runFile(file, QString("--items %1").arg(items)); });
    };
    const QString wide = fileWith(graph(nodes, links).toUtf8(), "wide.toml");
    state.counters["ns/job"] = sideBySide(
                                   state, [&] { return nanosPerJob(wide); },
                                   [&] { return nanosPerJob(chainFile(500, 1, 1)); })
                                   .ours;
}

double varianceOf(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    return std::ranges::fold_left(
               values, 0.0,
               [&](double sum, double value) { return sum + std::pow(value - mean, 2); }) /
           (count - 1);
}

/// The processor time to a given precision goes as the variance over seeds times the time of a run.
/// The peer is a plain average at Cimba's speed.
void timeToAPrecision(benchmark::State& state) {
    constexpr int seeds = 100;
    constexpr int items = 20'000;
    constexpr double cimbaOverRecurrence = 0.095;
    const double third = static_cast<double>(state.range(0)) / 100;
    const QString flow =
        chain({"cv=1", "cv=1", QString("cv=1, time=%1").arg(third), "cv=1"}, "wip=3");
    int round = 0;
    const auto ours = [&] {
        const std::clock_t before = std::clock();
        const auto rows = sweep(flow, QString("--vary seed=%1..%2 --items %3")
                                          .arg((round * seeds) + 1)
                                          .arg((round + 1) * seeds)
                                          .arg(items));
        ++round;
        const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
        return 1 / (seconds * varianceOf(kanbanflow::mapped(
                                  rows, [](const QStringList& row) { return row[1].toDouble(); })));
    };
    const auto plain = [&] {
        double seconds = 0;
        std::vector<double> throughputs;
        for (int seed = 0; seed < seeds; ++seed) {
            const Finding found = byRecurrence(items, (round * seeds) + seed, third);
            seconds += items / (cimbaOverRecurrence * found.itemsPerSecond);
            throughputs.push_back(found.throughput);
        }
        return 1 / (seconds * varianceOf(throughputs));
    };
    sideBySide(state, ours, plain);
}

BENCHMARK(timeToAPrecision)
    ->ArgName("third_node_percent")
    ->Arg(100)
    ->Arg(150)
    ->Arg(400)
    ->Apply(inFiveRounds);
BENCHMARK(splitAndJoin)->Apply(inFiveRounds);
BENCHMARK(besidePeer<byRecurrence>)->Name("run/beside a recurrence")->Apply(inFiveRounds);
BENCHMARK(besidePeer<bySimPy>)->Name("run/beside SimPy")->Apply(inFiveRounds);
BENCHMARK(costOfAJob)
    ->ArgNames({"nodes", "forks", "cv_percent"})
    ->Apply(inFiveRounds)
    ->Args({4, 1, 30})
    ->Args({500, 1, 100})
    ->Args({4, 250, 100})
    ->Args({4, 1'000, 100});

} // namespace
