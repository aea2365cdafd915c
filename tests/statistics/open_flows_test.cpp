// Holds the analysis of random flows with arrivals against plain runs that are ten times as long.

#include "analysis/fixes.h"
#include "analysis/parallel.h"
#include "scenario/reader.h"
#include "scenario/timed_work.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include "engine/simulator.h"
#include "support/sampling.h"

#include <deque>
#include <random>

using namespace kanbanflow;

namespace {

constexpr std::int64_t analysedItems = 20'000;
constexpr std::int64_t longRunItems = 10 * analysedItems;

/// Its first node, "in", is a source with no time.
Scenario randomOpenFlow(unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&](const QStringList& words) {
        return words[static_cast<qsizetype>(random() % words.size())];
    };
    const auto node = [&](const QString& name, double scale = 1, const QString& keys = {}) {
        const double time = scale * any({"0.3", "0.7", "1", "1.3", "2"}).toDouble();
        const QString spread = any({"0", "0.5", "1", "1", "1.5; distribution='lognormal'", "2"});
        return QString("%1 time=%2; cv=%3; max_forks=%4; %5")
            .arg(name)
            .arg(time)
            .arg(spread, any({"1", "1", "2", "3"}), keys);
    };
    const auto link = [&](const QString& ends) {
        return ends + any({" policy='unbounded'", " policy='unbounded'", " wip=2", " wip=5",
                           " capacity=1"});
    };
    const QString in = "in work='arrival'; cv=1";
    const std::array flows{
        graph({in, node("a"), node("b")}, {"in a", link("a b")}),
        graph({in, node("a"), node("b"), node("c")}, {"in a", link("a b"), link("b c")}),
        graph({in, node("a"), node("b"), node("rare", 40)},
              {"in a", link("a b") + "; weight=29", "a rare policy='unbounded'"}),
        graph({in, node("a"), node("b"), node("c")}, {"in a+b", link("a+b c")}),
        graph({in, node("a"), node("b", 1, "failure_rate=0.3")},
              {"in a", link("a b"), "b a loop=true; on_error=true"}),
        graph({in, node("a", 1, "route='all'"), node("b"), node("c", 1, "join=true")},
              {"in a", link("a b"), link("b c"), link("a c")})};
    Scenario scenario = readScenario(flows.at(seed % flows.size()).toStdString(), "random flow");
    scenario.graph.seed = seed;
    return scenario;
}

Figures plainRun(Scenario scenario) {
    scenario.graph.seed += 1'000'000;
    Metrics metrics(scenario.graph);
    const auto run = makeRun(scenario, &metrics);
    const auto playTo = [&](std::int64_t items) {
        while (run->rules().counts().completed < items) {
            Simulator(*run).playNext();
        }
        return metrics.totals(run->now());
    };
    const Totals start = playTo(longRunItems / 4);
    return figuresBetween(start, playTo(longRunItems));
}

/// By another way than the analysis takes: a source that is always ready, and a limit in flight.
double saturatedThroughput(Scenario scenario) {
    scenario.graph.nodes[0].work = Work::async;
    scenario.models[0].time.otherwise = 1'000;
    scenario.graph.maxInFlight = 300;
    return plainRun(scenario).throughputPerSecond.value_or(0);
}

bool isNear(const Measured& figure, double longRun) {
    return std::abs(figure.value - longRun) <= (1.5 * figure.margin()) + (0.005 * longRun);
}

} // namespace

class OpenFlowsTest : public QObject {
    Q_OBJECT

private slots:
    void theAnalysisAgreesWithLongRuns() {
        const int flows = chooseSize(300, 12);
        constexpr std::array loads{0.5, 0.8, 0.93, 1.07, 1.6};
        struct Findings {
            bool stability, headroom, throughput, givesLeadTime, leadTime, firstFix;
        };
        std::vector<Findings> found(flows);
        forEachInParallel(flows, [&](std::size_t seed) {
            Scenario scenario = randomOpenFlow(static_cast<unsigned>(seed));
            const double load = loads.at(seed % loads.size());
            scenario.models[0].time.otherwise = oneSecond / (load * saturatedThroughput(scenario));
            const Verdict verdict = verdictOn(scenario, {analysedItems});
            const Figures longRun = plainRun(scenario);
            const auto& leadTime = verdict.estimate.leadTime.mean;
            const bool overloaded = load > 1;
            const auto fixes =
                overloaded ? adviceOn(scenario, {analysedItems / 4}).fixes : std::vector<Fix>{};
            const double offered = oneSecond / scenario.models[0].time.otherwise;
            found.at(seed) = {
                .stability = verdict.estimate.unstable == overloaded && !(overloaded && leadTime),
                .headroom = std::abs(((1 + verdict.headroom.value_or(9)) * load) - 1) < 0.08,
                .throughput =
                    isNear(verdict.estimate.throughput, longRun.throughputPerSecond.value_or(0)),
                .givesLeadTime = leadTime.has_value(),
                .leadTime = !leadTime || isNear(*leadTime, longRun.meanLeadTime.value_or(0)),
                .firstFix = !overloaded ||
                            (!fixes.empty() && saturatedThroughput(with(
                                                   scenario, fixes.front().settings)) > offered)};
            if (const Findings& own = found.at(seed);
                !own.stability || !own.firstFix || !own.headroom) {
                qInfo("seed %zu at load %g: %s", seed, load, verdict.sentence().c_str());
            }
        });
        const auto count = [&](const char* name, bool Findings::* finding) {
            const auto agreeing = std::ranges::count(found, true, finding);
            qInfo("%s: %td", name, agreeing);
            return agreeing;
        };
        const std::array counts{count("stability", &Findings::stability),
                                count("first fix", &Findings::firstFix),
                                count("headroom", &Findings::headroom),
                                count("throughput", &Findings::throughput),
                                count("lead time", &Findings::leadTime),
                                count("lead times given", &Findings::givesLeadTime)};
        QCOMPARE(counts[0], flows);
        QVERIFY(counts[1] >= chooseSize(298, 12));
        QVERIFY(counts[2] >= chooseSize(294, 11));
        QVERIFY(counts[3] >= chooseSize(291, 11));
        QVERIFY(counts[4] >= chooseSize(291, 11));
        // Of the 180 that are stable, or the 8 in the sample.
        QVERIFY(counts[5] >= chooseSize(120, 5));
    }

    void anotherScaleOfTimeChangesOnlyTheUnits() {
        const int flows = chooseSize(60, 10);
        constexpr std::array scales{1e-6, 1e-3, 60.0, 28'800.0, 2'592'000.0};
        std::deque<bool> same(flows);
        forEachInParallel(flows, [&](std::size_t seed) {
            Scenario scenario = randomOpenFlow(static_cast<unsigned>(seed));
            scenario.models[0].time.otherwise = seed % 4 == 0 ? 0.4e9 : 4e9;
            scenario.graph.nodes[0].work = seed % 7 == 0 ? Work::blocking : Work::arrival;
            scenario.graph.maxInFlight = seed % 7 == 0 ? 5 : unlimited;
            const Verdict before = verdictOn(scenario, {4'000});
            const double scale = scales.at(seed % scales.size());
            std::ranges::for_each(scenario.models,
                                  [&](WorkModel& model) { model.scaleTimes(scale); });
            const Verdict after = verdictOn(scenario, {4'000});
            const auto matches = [](double one, double other) {
                return std::abs(one - other) <= 1e-4 * one;
            };
            same.at(seed) = before.headline == after.headline &&
                            matches(before.estimate.throughput.value,
                                    after.estimate.throughput.value * scale) &&
                            matches(partOf(before.estimate.leadTime.p95).value_or(0),
                                    partOf(after.estimate.leadTime.p95).value_or(0) / scale);
        });
        QCOMPARE(std::ranges::count(same, true), flows);
    }
};

TEST_SUITE(OpenFlowsTest)
#include "open_flows_test.moc"
