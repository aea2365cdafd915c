// Batches, order, pools, losses and schedules, against values from queueing theory and arithmetic.

#include "support/command.h"
#include "support/sampling.h"
#include "support/suite.h"

namespace {

/// The share of calls that must wait, with this many agents and this load in erlangs.
double erlangC(int agents, double load) {
    double blocking = 1;
    for (int agent = 1; agent <= agents; ++agent) {
        blocking = load * blocking / (agent + (load * blocking));
    }
    return blocking / (1 - ((1 - blocking) * load / agents));
}

double numberIn(const QJsonValue& value) { return value.toDouble(-1); }

const QString randomArrivals = "work='arrival', cv=1, ";

QString callCentre() {
    return chain({randomArrivals + "time='15s'", "time='5min', cv=1, max_forks=23"});
}

} // namespace

class RealFlowsTest : public QObject {
    Q_OBJECT

private slots:
    void anOvenWaitsUntilItIsFullButLosesNoShortBatch() {
        const QString oven = chain({"time='1min', work='arrival'", "time='2min', batch=3"});
        QCOMPARE(runText(oven, "--items 3000")["lead_time_s"]["mean"], (2 + 1 + 0) * 60 / 3 + 120);
        QCOMPARE(runText(oven, "--items 7")["completed"], 7);
    }

    void aBatchStartsWhenItsOldestHasWaitedLongEnough() {
        // Two are there after 1.5 s, and have waited 1.5 s and 0.5 s. They take 1 + 2 × 0.25 s.
        const auto report = runText(chain({"time=1, work='arrival'",
                                           "time=1, time_per_item=0.25, batch=5, batch_wait=1.5"}),
                                    "--until 2000.9");
        COMPARE_WITHIN(numberIn(named(report, "a-b")["wait_s"]["mean"]), 1.0, 1e-3);
        COMPARE_WITHIN(numberIn(report["lead_time_s"]["mean"]), 2.5, 1e-3);
    }

    void orderCostsThroughput() {
        // By the recurrence: an item starts when the fourth before it has left, and leaves no
        // earlier than the one before it.
        const auto flow = [](const QString& ordered) {
            return chain({"time=0",
                          "samples=[1,1,1,1,1,1,1,1,1,10], max_forks=4, ordered=" + ordered,
                          "time=0"},
                         "wip=4", "max_in_flight=4");
        };
        COMPARE_WITHIN(numberIn(runText(flow("true"), limitItems(2'000'000))["throughput_per_s"]),
                       1.087, scaleTolerance(0.005));
        COMPARE_WITHIN(numberIn(runText(flow("false"), limitItems(2'000'000))["throughput_per_s"]),
                       4 / 1.9, scaleTolerance(0.005));
    }

    void aSharedWorkerIsTheBottleneck() {
        const QString uses = ", uses={finisher=1}";
        const auto result = analyzeText(
            chain({"time='7min'", "time='5min'" + uses, "time='6min'", "time='4min'" + uses},
                  "wip=3", "pool=[{name='finisher'}]"));
        COMPARE_WITHIN(numberIn(result["throughput_per_s"]), 1.0 / (9 * 60), 1e-3);
        QCOMPARE(result["bottleneck"].toArray(),
                 QJsonArray({QJsonObject{{"kind", "pool"}, {"name", "finisher"}}}));
        QCOMPARE(result["fixes"][0]["set"].toObject(), QJsonObject({{"finisher.size", 2}}));
    }

    void aLargeJobIsNotShutOutBySmallOnes() {
        const auto report = runText(chain({"time=20, cv=0.3, max_forks=8, uses={cpu=1}",
                                           "time=40, cv=0.3, max_forks=2, uses={cpu=4}"},
                                          "wip=50", "pool=[{name='cpu', size=8}]"),
                                    "--until 200h");
        const double most = 8.0 / (20 + (4 * 40));
        QVERIFY(numberIn(report["throughput_per_s"]) <= most &&
                numberIn(report["throughput_per_s"]) > 1.0 / (20 + 40));
        // A job of b waits at most for the small jobs that have begun, and then for one of its own.
        QVERIFY(named(report, "b")["working"].toDouble() > 0.5);
        COMPARE_WITHIN(numberIn(report["pools"][0]["busy"]),
                       numberIn(report["throughput_per_s"]) / most, 0.01);
    }

    void aNodeThatNeedsATrayAndAThreadGetsItsTurn() {
        const auto report =
            runText(graph({"a", "b work='async'", "x work='async'", "c time=0.7; cv=1"},
                          {"a+b x wip=1"}, "threads=1"),
                    "--until 1h");
        QVERIFY(std::abs(named(report, "a")["processed"].toInt() -
                         named(report, "b")["processed"].toInt()) <= 1);
    }

    void aFullWaitingRoomLosesWhatTheoryGives() {
        // M/M/1/3: the share of time that it is full.
        const double full = std::pow(0.9, 3) * 0.1 / (1 - std::pow(0.9, 4));
        const auto report =
            runText(chain({randomArrivals + "time=1", "time=0.9, cv=1"}, "capacity=2"),
                    limitItems(2'000'000));
        COMPARE_WITHIN(numberIn(report["failed_share"]), full, scaleTolerance(0.005));
        QCOMPARE(report["failures"].toArray(),
                 QJsonArray({QJsonObject{
                     {"place", "a-b"}, {"cause", "full"}, {"count", report["failed"]}}}));
    }

    void callersHangUpAsErlangAGives() {
        // A birth-death chain, in which each that waits leaves at the rate 1/4.
        double weight = 1;
        double total = 1;
        double leaving = 0;
        for (int calls = 1; calls < 100; ++calls) {
            const double impatience = std::max(0, calls - 2) / 4.0;
            weight /= (std::min(calls, 2) / 2.0) + impatience;
            total += weight;
            leaving += weight * impatience;
        }
        const QString flow = chain({randomArrivals + "time=1", "time=2, cv=1, max_forks=2"},
                                   "patience=4, patience_cv=1");
        COMPARE_WITHIN(numberIn(runText(flow, limitItems(2'000'000))["failed_share"]),
                       leaving / total, scaleTolerance(0.005));
        QCOMPARE(analyzeText(flow)["unstable"], false);
    }

    void threeTriesFailAsOftenAsThreeInARow() {
        const auto report = runText(graph({"a time=2", "b failure_rate=0.3"},
                                          {"a b", "b b loop=true; on_error=true; max_passes=2"}),
                                    limitItems(2'000'000));
        COMPARE_WITHIN(numberIn(report["failed_share"]), 0.3 * 0.3 * 0.3, scaleTolerance(0.015));
        COMPARE_WITHIN(numberIn(named(report, "b")["processed"]) / numberIn(report["started"]),
                       1 + 0.3 + 0.09, scaleTolerance(0.005));
    }

    void whatHasUsedUpItsRetriesTakesTheOtherErrorLink() {
        const auto report = runText(
            graph({"a", "b failure_rate=1", "dead"},
                  {"a b", "b b loop=true; on_error=true; max_passes=2", "b dead on_error=true"}),
            "--items 10");
        QCOMPARE(named(report, "b")["processed"], 30);
        QCOMPARE(named(report, "dead")["processed"], 10);
    }

    void twoForksPrintSixPagesInThreeSeconds() {
        const QString flow = chain({"time=0, parts=6", "time=1, max_forks=2"}, "wip=4");
        COMPARE_WITHIN(numberIn(runText(flow)["throughput_per_s"]), 1.0 / 3, 1e-6);
        COMPARE_WITHIN(numberIn(analyzeText(flow)["ceiling_per_s"]), 1.0 / 3, 1e-6);
    }

    void aPairWaitsForTheSlowerOfTwo() {
        const auto report = runText(
            graph({"a cv=1", "b cv=1", "c time=0; join='pair'"}, {"a c wip=1", "b c wip=1"}),
            "--items 400000");
        COMPARE_WITHIN(numberIn(report["throughput_per_s"]), 1 / 1.5, 0.005);
        QVERIFY(report["completed"] == 400'000 && report["merged"] == 400'000);
    }

    void theVerdictNamesTheRush() {
        COMPARE_WITHIN(numberIn(runFile("lunch-rush", "--until 9600h")["started"]) / 400,
                       (22 * 10) + (2 * 90.0), 0.01);
        VERIFY_CONTAINS(command({"analyze", "lunch-rush"}).out, "from 12 h to 14 h");
    }

    void callsWaitAsErlangCGives() {
        const double wait = erlangC(23, 20) * 300 / (23 - 20);
        COMPARE_WITHIN(
            numberIn(named(runText(callCentre(), limitItems(4'000'000)), "a-b")["wait_s"]["mean"]),
            wait, scaleTolerance(0.03));
    }

    void theCheapestCallCentreIsErlangCs() {
        const auto answeredInTime = [](int agents) {
            return 1 - (erlangC(agents, 20) * std::exp(-(agents - 20) * 20.0 / 300));
        };
        QVERIFY(answeredInTime(24) < 0.8 && answeredInTime(25) > 0.8);
        for (const char* seed : sampleEvery(3, std::array{"1", "2", "3"})) {
            const auto cheapest = analyzeText(
                callCentre(), QString("--target a-b.wait_p80<=20s --seed ") + seed)["cheapest"];
            QCOMPARE(cheapest["set"].toObject(), QJsonObject({{"b.max_forks", 25}}));
        }
    }

    void theCheapestLineHasJustEnoughOfEach() {
        // 2 a second need 2 × 1, 2 × 2.2 and 2 × 0.4 forks, rounded up.
        const auto cheapest =
            analyzeText(chain({"time=1, cost=10", "time=2.2, cost=3", "time=0.4, max_forks=6"}),
                        "--target throughput>=2/s")["cheapest"];
        QCOMPARE(cheapest["cost"], (2 * 10) + (5 * 3) + 1);
    }

    void aTargetBelowTheWorkItselfHasNoAnswer() {
        const auto result = analyzeText(callCentre(), "--target lead_time<=4min");
        QVERIFY(result["cheapest"].isNull());
        VERIFY_CONTAINS(result["cheapest_note"].toString(), "at best");
    }

    void pennyFabGivesTheBestCaseLaw() {
        for (const int limit : {1, 4, 6}) {
            const auto report =
                runFile("penny-fab",
                        QString("--warmup 100h --until 900h --set max_in_flight=%1").arg(limit));
            QCOMPARE(report["lead_time_s"]["mean"], std::max(8, 2 * limit) * 3600);
        }
        const QString machine = "time='2h'";
        VERIFY_CONTAINS(analyzeText(chain({machine, machine, machine, machine},
                                          "policy='unbounded'", "max_in_flight=6"))["verdict"]
                            .toString(),
                        "max_in_flight 6 is never reached");
    }

    void eachKindHasItsOwnLeadTime() {
        const auto kinds = runText(
            chain({"time=10, work='arrival', kinds={x=1, y=1}", "time={x=1, y=3}"}))["kinds"];
        QCOMPARE(kinds[0]["lead_time_s"]["mean"], 1);
        QCOMPARE(kinds[1]["lead_time_s"]["mean"], 3);
    }
};

TEST_SUITE(RealFlowsTest)
#include "real_flows_test.moc"
