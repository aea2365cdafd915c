#include "analysis/fixes.h"
#include "analysis/parallel.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/sampling.h"
#include "support/suite.h"

#include <deque>
#include <random>

using namespace kanbanflow;

namespace {

constexpr std::int64_t itemsPerTry = 8'000;

/// A chain, or a chain with a choice or a diamond in it. Round times make ties common.
Scenario randomSmallFlow(unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&](const QStringList& words) {
        return words[static_cast<qsizetype>(random() % words.size())];
    };
    const QString cv = any({"0", "0", "1", "1", "0.5"});
    const auto node = [&](const QString& name, const QString& keys = {}) {
        const QString time = any({"0.7", "1", "1", "1.3", "2", "3"});
        return QString("%1 time=%2; cv=%3; max_forks=%4; %5")
            .arg(name, time, cv, any({"1", "1", "2", "3"}), keys);
    };
    const auto link = [&](const QString& ends) {
        return ends + " wip=" + any({"1", "2", "3", "4", "6", "9"});
    };
    const std::array flows{graph({node("a"), node("b")}, {link("a b")}),
                           graph({node("a"), node("b"), node("c")}, {link("a b"), link("b c")}),
                           graph({node("a"), node("b"), node("c"), node("d")},
                                 {link("a b"), link("b c"), link("c d")}),
                           graph({node("a"), node("b"), node("c")}, {link("a b"), link("a c")}),
                           graph({node("a", "route='all'"), node("b"), node("c", "join=true")},
                                 {link("a b"), link("b c"), link("a c")})};
    return readScenario(flows.at(seed % flows.size()).toStdString(), "random flow");
}

/// The highest throughput of all the ways to add this many forks and trays.
double bruteForce(const Scenario& scenario, int units, int firstPlace = 0) {
    if (units == 0) {
        return estimate(scenario, {itemsPerTry}).throughput.value;
    }
    double best = 0;
    const Graph& flow = scenario.graph;
    for (int place = firstPlace; place < flow.nodeCount() + flow.linkCount(); ++place) {
        Setting more = place < flow.nodeCount() ? Setting{Knob::maxForks, place}
                                                : Setting{Knob::trays, place - flow.nodeCount()};
        more.value = scenario.valueOf(more) + 1;
        best = std::max(best, bruteForce(with(scenario, {more}), units - 1, place));
    }
    return best;
}

} // namespace

class BruteForceTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstFixAgreesWithBruteForce() {
        const std::size_t flows = chooseSize(200, 20);
        std::deque<bool> agrees(flows);
        forEachInParallel(flows, [&](std::size_t seed) {
            const Scenario scenario = randomSmallFlow(static_cast<unsigned>(seed));
            const Advice advice = adviceOn(scenario, {itemsPerTry});
            if (advice.fixes.empty()) {
                return;
            }
            const Fix& first = advice.fixes.front();
            double units = 0;
            std::ranges::for_each(first.settings, [&](const Setting& setting) {
                units += setting.value - scenario.valueOf(setting);
            });
            // No set of its size does better; and where nothing is random, no smaller set gains at
            // all.
            const auto size = static_cast<int>(units);
            agrees.at(seed) =
                bruteForce(scenario, size) <= first.after.throughput.high * 1.001 &&
                (isRandom(scenario) ||
                 bruteForce(scenario, size - 1) <= first.before.throughput.value * (1 + tieMargin));
        });
        qInfo("%td of %zu agree", std::ranges::count(agrees, true), flows);
        QVERIFY(std::ranges::count(agrees, true) >= chooseSize(190, 19));
    }
};

TEST_SUITE(BruteForceTest)
#include "brute_force_test.moc"
