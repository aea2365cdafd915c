// Routing, joins, loops, failures and the limits on the whole flow.

#include "support/command.h"

#include "support/suite.h"

namespace {

double processed(const QJsonObject& report, const QString& node) {
    return named(report, node)["processed"].toDouble();
}

} // namespace

class DataflowTest : public QObject {
    Q_OBJECT

private slots:
    void refusals_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<QString>("reason");
        QTest::newRow("cycle") << graph({"s", "a", "b"}, {"s a", "a b", "b a"})
                               << R"("b-a" closes a cycle)";
        QTest::newRow("side entry")
            << graph({"s", "a time=5", "b", "k"}, {"s b", "a b", "b a loop=true", "b k"})
            << "does not lead back";
        QTest::newRow("kind with no way out")
            << graph({"s kinds={good=9, bad=1}", "a", "k"},
                     {"s a", "a a when='bad'; loop=true", "a k when='good'"})
            << R"(kind "bad" have no way out)";
        QTest::newRow("split in loop")
            << graph({"s", "a route='all'", "b", "k"},
                     {"s a", "a b name='p'", "a b name='q'", "b a loop=true; weight=9", "b k"})
            << "multiply";
        QTest::newRow("choice into join")
            << graph({"a", "j join=true"}, {"a j name='p'", "a j name='q'"}) << "no split feeds";
        QTest::newRow("join of one") << graph({"a", "j join=true"}, {"a j"}) << "two or more";
        QTest::newRow("join shares a link")
            << graph({"a route='all'", "j join=true", "k"}, {"a j+k name='p'", "a j name='q'"})
            << "shares";
        QTest::newRow("two shared trays")
            << graph({"a", "b", "c", "k", "m"}, {"a+c k wip=1", "b+c m wip=1"}) << "could starve";
        QTest::newRow("two error links")
            << graph({"a", "b", "c"}, {"a b on_error=true", "a c on_error=true"})
            << "two error links";
        QTest::newRow("arrivals into trays")
            << graph({"a work='arrival'", "b"}, {"a b policy='kanban'"}) << "arrivals never wait";
    }

    void refusals() {
        QFETCH(const QString, flow);
        QFETCH(const QString, reason);
        const CommandResult result = command({"check", fileWith(flow.toUtf8())});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, reason);
    }

    void everyItemCompletes_data() {
        QTest::addColumn<QString>("flow");
        QTest::newRow("sink with retry")
            << graph({"s", "k failure_rate=0.1"}, {"s k", "k k loop=true; on_error=true"});
        QTest::newRow("source with loop")
            << graph({"a", "b", "k"}, {"a b", "b a loop=true", "b k"});
        QTest::newRow("unused tray")
            << graph({"a max_forks=2", "b time=3", "c"}, {"a b capacity=0", "a+b c wip=1"});
        QTest::newRow("split and join in a loop")
            << graph({"s", "a route='all'", "b cv=1", "c cv=1", "j join=true", "k"},
                     {"s a", "a b", "a c", "b j", "c j", "j a loop=true", "j k"});
        QTest::newRow("join whose parts overtake")
            << graph({"s route='all'", "b cv=2; max_forks=4", "c cv=2; max_forks=4", "j join=true"},
                     {"s b", "s c", "b j capacity=0", "c j wip=1"});
    }

    void everyItemCompletes() {
        QFETCH(const QString, flow);
        const auto report = runText(flow);
        QCOMPARE(report["end"], "done");
        QCOMPARE(report["completed"], 10'000);
    }

    void itemsThatEndInTheErrorStoreFail() {
        const auto report = runText(graph({"s", "a failure_rate=0.5", "k", "store"},
                                          {"s a", "a k", "a store on_error=true"}));
        QCOMPARE(report["end"], "done");
        QCOMPARE(report["failed"].toDouble(), processed(report, "store"));
        QCOMPARE(report["completed"].toDouble(), processed(report, "k"));
        COMPARE_WITHIN(report["failed"].toDouble(), 5000.0, 0.03);
    }

    void aFailureWithNoErrorLinkDropsThePartButNoTray() {
        const auto report = runText(chain({"", "failure_rate=1", ""}, "wip=1"), "--items 50");
        QCOMPARE(report["failed"], 50);
        QCOMPARE(processed(report, "b"), 50);
        QCOMPARE(processed(report, "c"), 0);
    }

    void aLoopProductThatCannotStartIsNotPassedOver() {
        const auto report = runText(graph(
            {"s time=0.1; kinds={x=1, y=20}", "a time=0.1", "slow time=20", "b time=0.1", "k"},
            {"s a", "a slow when='x'; wip=1", "a b when='y'", "slow b", "b a loop=true; weight=3",
             "b k"}));
        QCOMPARE(report["end"], "done");
        // No more can be in the loop than its three kanban links have trays.
        QVERIFY(named(report, "b-a")["peak_waiting"].toInt() <= 5);
    }

    void sourcesTakeTurnsAtOneSlot() {
        const auto report =
            runText(graph({"a", "b", "k"}, {"a k", "b k"}, "max_in_flight=1"), "--until 40");
        QCOMPARE(processed(report, "a"), 10);
        QCOMPARE(processed(report, "b"), 10);
    }

    void aRingDeadlocksAndSaysWhoWaitsForWhat() {
        const auto report = runText(graph(
            {"s", "a", "b", "k"}, {"s a", "a b wip=1", "b a wip=1", "b k"}, "allow_deadlock=true"));
        QCOMPARE(report["end"], "deadlock");
        QCOMPARE(report["status"], 1);
        VERIFY_CONTAINS(report["messages"].toString(),
                        R"("a" waits for an empty tray on "a-b", which only "b" can free.)");
        VERIFY_CONTAINS(report["messages"].toString(),
                        R"("b" waits for an empty tray on "b-a", which only "a" can free.)");
    }

    void productsGoByKindAndWeight() {
        const auto report =
            runText(graph({"s kinds={x=1, y=3}", "p", "q", "r"},
                          {"s p when='x'", "s q when='y'; weight=2", "s r when='y'"}),
                    "--items 200000");
        COMPARE_WITHIN(processed(report, "p"), 50'000.0, 0.015);
        COMPARE_WITHIN(processed(report, "q"), 100'000.0, 0.015);
        COMPARE_WITHIN(processed(report, "r"), 50'000.0, 0.015);
    }

    void aProductThatNoLinkFitsIsDroppedAndCounted() {
        const auto report = runText(graph({"s kinds={x=1, y=1}", "p"}, {"s p when='x'"}));
        QCOMPARE(report["end"], "done");
        QCOMPARE(report["failed"].toDouble(), 10'000 - processed(report, "p"));
        COMPARE_WITHIN(report["failed"].toDouble(), 5000.0, 0.03);
    }

    void timesDifferByKind() {
        const QJsonValue leadTime =
            runText(graph({"s kinds={x=9, y=1}; time={x='1s', y='4s'}"}, {}))["lead_time_s"];
        QCOMPARE(leadTime["p50"], 1);
        QCOMPARE(leadTime["p95"], 4);
    }

    void aSplitItemEndsWithItsLastPart() {
        const auto report =
            runText(graph({"s route='all'", "p time=2", "q time=5"}, {"s p", "s q"}), "--items 1");
        QCOMPARE(report["completed"], 1);
        QCOMPARE(report["lead_time_s"]["mean"], 6);
    }

    void aJoinWaitsForTheSlowerOfTwoExponentialBranches() {
        // The mean of the larger of two is 1 + 1/2.
        const auto report =
            runText(graph({"s route='all'; time=0", "p cv=1", "q cv=1", "j join=true; time=0"},
                          {"s p", "s q", "p j", "q j"}, "max_in_flight=1"),
                    "--items 500000");
        QCOMPARE(processed(report, "j"), 500'000);
        COMPARE_WITHIN(report["lead_time_s"]["mean"].toDouble(), 1.5, 0.005);
    }

    void anEarlyPartNeedsNoRoomAndIsDroppedIfItsTwinFails() {
        const QString flow = graph({"s route='all'", "p", "q time=50; max_forks=9", "j join=true"},
                                   {"s p", "s q", "p j wip=1", "q j"});
        QCOMPARE(processed(runText(flow, "--items 5 --until 20"), "p"), 5);
        const auto failing = runText(flow, "--items 5 --set q.failure_rate=1");
        QCOMPARE(failing["end"], "done");
        QCOMPARE(failing["failed"], 5);
    }

    void aMergeOutlivesItsFirstFinishedBranch() {
        const auto report = runText(graph({"a items=1", "b items=3; time=10", "k"}, {"a+b k"}));
        QCOMPARE(report["completed"], 4);
        QCOMPARE(report["elapsed_s"], 31);
    }

    void threadsAreHeldAsTheWorkSays_data() {
        QTest::addColumn<QString>("consumer");
        QTest::addColumn<double>("throughput");
        // Each item takes 1 s and then 3 s, and the pool has 4 threads.
        QTest::newRow("blocking shares the pool") << "max_forks=9, work='blocking'" << 1.0;
        QTest::newRow("cpu too") << "max_forks=9, work='cpu'" << 1.0;
        QTest::newRow("async leaves it all to the producer") << "max_forks=12, work='async'" << 4.0;
        QTest::newRow("dedicated keeps its own") << "max_forks=2, work='dedicated'" << 2.0 / 3;
    }

    void threadsAreHeldAsTheWorkSays() {
        QFETCH(const QString, consumer);
        QFETCH(const double, throughput);
        const auto report = runText(chain({"max_forks=9", "time=3, " + consumer}, {}, "threads=4"),
                                    "--warmup 300 --until 6300");
        COMPARE_WITHIN(report["throughput_per_s"].toDouble(), throughput, 0.005);
    }

    void dedicatedForksThatTakeTheWholePoolAreADeadlock() {
        const auto report = runText(chain({"", "max_forks=2, work='dedicated'"}, {}, "threads=2"));
        QCOMPARE(report["end"], "deadlock");
        VERIFY_CONTAINS(report["messages"].toString(), R"("a" waits for a thread.)");
    }

    void arrivalsAreTurnedAwayAsErlangsFormulaSays() {
        // Two servers and a load of 2: B = 2 / (1 + 2 + 2).
        const auto report =
            runText(chain({"work='arrival', cv=1", "time=2, max_forks=2"}, {}, "max_in_flight=2"),
                    "--items 1000000");
        COMPARE_WITHIN(report["failed"].toDouble(), 400'000.0, 0.005);
        QCOMPARE(report["peak_in_flight"], 2);
        QCOMPARE(report["lead_time_s"]["mean"], 2);
    }

    void runawaysStopWithAMessage_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<QString>("message");
        QTest::newRow("endless retry")
            << graph({"s", "k failure_rate=1; time=0"}, {"s k", "k k loop=true; on_error=true"})
            << "a million jobs";
        QTest::newRow("no time passes") << chain({"time=0", "time=0"}) << "while no time passed";
    }

    void runawaysStopWithAMessage() {
        QFETCH(const QString, flow);
        QFETCH(const QString, message);
        const CommandResult result = command({"run", fileWith(flow.toUtf8()), "--until", "10"});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, message);
    }
};

TEST_SUITE(DataflowTest)
#include "dataflow_test.moc"
