// Each claim in the "Resulting context" of Dierk König's article, or its counter-example.

#include "support/command.h"

#include "support/suite.h"

namespace {

const QString steady = QStringLiteral("--warmup 1200 --until 2400");

double throughput(const QString& flow, const QString& options = steady) {
    return runText(flow, options)["throughput_per_s"].toDouble(-1);
}

} // namespace

class PatternTest : public QObject {
    Q_OBJECT

private slots:
    void noQueueOutgrowsTheWip() {
        const auto report =
            runText(chain({"time='10ms', cv=1, max_forks=3", "cv=1, max_forks=3"}, "wip=6"),
                    "--set b.max_forks=0");
        QCOMPARE(named(report, "a-b")["peak_waiting"], 6);
        const auto running =
            runText(chain({"time='10ms', cv=1, max_forks=3", "cv=1, max_forks=3"}, "wip=6"));
        QCOMPARE(running["peak_in_flight"], 6);
        QVERIFY(named(running, "a-b")["peak_waiting"].toInt() <= 6);
    }

    void anUncoordinatedProducerLeaves99WaitingForEachConsumed() {
        const auto report =
            runText(chain({"time='10ms'", "time=1"}, "policy='unbounded'"), "--until 100.01");
        QCOMPARE(report["completed"], 100);
        QCOMPARE(named(report, "a-b")["peak_waiting"], 9900);
    }

    void aWriteNeverBlocks() {
        // With the consumer gone, a producer that blocked on writing would hold a third item.
        QCOMPARE(runText(chain({"", "max_forks=0"}, "wip=2"))["started"], 2);
        QCOMPARE(runText(chain({"", "max_forks=0"}, "capacity=2"))["started"], 3);
    }

    void aChainCannotDeadlock() {
        const QString node = "cv=2, max_forks=3";
        const auto report = runText(chain({node, node, node, node, node}, "wip=1"));
        QCOMPARE(report["end"], "done");
        QCOMPARE(report["completed"], 10'000);
    }

    void aTrayForEachForkIsEnoughOnlyWithFixedTimes() {
        QCOMPARE(throughput(chain({"max_forks=3", "max_forks=3"}, "wip=6")), 3.0);
        QCOMPARE(throughput(chain({"max_forks=3", "max_forks=3"}, "wip=5")), 2.5);
        COMPARE_WITHIN(throughput(chain({"cv=1", "cv=1"}, "wip=2"), "--items 500000"), 2.0 / 3,
                       0.005);
    }

    void theAverageQueueIsNotAHalf() {
        QCOMPARE(
            named(runText(chain({"", ""}, "wip=2"), steady), "a-b")["mean_waiting"].toDouble(-1),
            0.0);
        const auto random = runText(chain({"cv=1", "cv=1"}, "wip=2"), "--items 1000000");
        COMPARE_WITHIN(named(random, "a-b")["mean_waiting"].toDouble(), 1.0 / 3, 0.005);
    }

    void traysPileUpBeforeTheBottleneckAndEmptyOutAfterIt() {
        const auto report = runText(chain({"time=1", "time=3", "time=1"}, "wip=5"), steady);
        // Of five trays, the bottleneck always holds one, and the producer one for a third of the
        // time.
        QCOMPARE(named(report, "a-b")["mean_waiting"].toDouble(), 4 - (1.0 / 3));
        QCOMPARE(named(report, "b-c")["peak_waiting"], 0);
        QCOMPARE(named(report, "b")["working"], 1.0);
        QCOMPARE(report["throughput_per_s"].toDouble(), 1.0 / 3);
    }

    void wip0Halts() {
        const auto report = runText(chain({"", ""}, "wip=0"));
        QCOMPARE(report["end"], "halted");
        QCOMPARE(report["started"], 0);
        QCOMPARE(report["status"], 0);
        QVERIFY(report["lead_time_s"]["mean"].isNull());
        VERIFY_CONTAINS(report["messages"].toString(),
                        R"("a-b" has WIP 0. "a" waits for an empty tray on "a-b".)");
    }

    void wip1IsSequentialHoweverManyForks() {
        const auto report = runText(chain({"max_forks=4", "max_forks=4"}, "wip=1"), "--items 10");
        QCOMPARE(report["elapsed_s"], 20);
        QCOMPARE(report["peak_in_flight"], 1);
    }

    void wip2GivesTheMostAndMoreAddsNothingWithFixedTimes() {
        QCOMPARE(throughput(chain({"", ""}, "wip=2")), 1.0);
        QCOMPARE(throughput(chain({"", ""}, "wip=50")), 1.0);
        COMPARE_WITHIN(throughput(chain({"cv=1", "cv=1"}, "wip=3"), "--items 500000"), 0.75, 0.005);
    }

    void aSlowConsumerSetsThePaceAndMoreWipWastesMemory() {
        for (const int wip : {2, 6, 40}) {
            const auto report =
                runText(chain({"time=1", "time=2"}, QString("wip=%1").arg(wip)), steady);
            QCOMPARE(report["throughput_per_s"], 0.5);
            QCOMPARE(named(report, "b")["working"], 1.0);
            QCOMPARE(report["mean_in_flight"].toDouble(), wip);
        }
    }

    void theBalanceRuleKeepsEveryForkBusy_data() {
        QTest::addColumn<int>("producers");
        QTest::addColumn<int>("consumers");
        QTest::newRow("1 to 2") << 1 << 2;
        QTest::newRow("3 to 3") << 3 << 3;
        QTest::newRow("2 to 5") << 2 << 5;
        QTest::newRow("4 to 1") << 4 << 1;
    }

    void theBalanceRuleKeepsEveryForkBusy() {
        QFETCH(const int, producers);
        QFETCH(const int, consumers);
        const QString node = "time=%1, max_forks=%1";
        const auto report = runText(chain({node.arg(producers), node.arg(consumers)}), steady);
        QCOMPARE(named(report, "a-b")["wip"], producers + consumers);
        QCOMPARE(named(report, "a")["working"], 1.0);
        QCOMPARE(named(report, "b")["working"], 1.0);
        QCOMPARE(report["throughput_per_s"], 1.0);
    }

    void oneStalledForkDoesNotStopTheFlow() {
        QCOMPARE(throughput(chain({"max_forks=3", "max_forks=3, stalled=1"}, "wip=6")), 2.0);
        QCOMPARE(throughput(chain({"max_forks=3, stalled=1", "max_forks=3"}, "wip=6")), 2.0);
    }

    void theFlowStopsWhenAllOfOneSideStallOrTheStalledHoldEveryTray() {
        QCOMPARE(runText(chain({"max_forks=3", "max_forks=3, stalled=3"}, "wip=6"))["end"],
                 "halted");
        QCOMPARE(runText(chain({"max_forks=3, stalled=3", "max_forks=3"}, "wip=6"))["end"],
                 "halted");
        QCOMPARE(runText(chain({"max_forks=3", "max_forks=3, stalled=1"}, "wip=1"))["end"],
                 "halted");
    }

    void flowsCanBeChained() {
        const auto report = runText(
            chain({"time=1", "time=2, max_forks=2", "time=3, max_forks=3", "time=1"}), steady);
        QCOMPARE(report["throughput_per_s"], 1.0);
        QCOMPARE(report["lead_time_s"]["mean"], 7.0);
    }

    void aTrayIsNotFilledAgainBeforeItIsEmptied() {
        const QStringList lines =
            command({"run", "kanban-3-3-6", "--items", "1000", "--log"}).out.split(u'\n');
        QMap<QString, QString> itemInTray;
        int consumed = 0;
        for (const QString& line : lines.first(2000)) {
            const QStringList cardAndItem = QString(line).remove(u'[').remove(u']').split(u':');
            if (line.startsWith(u'[')) {
                QVERIFY(!itemInTray.contains(cardAndItem[0]));
                itemInTray[cardAndItem[0]] = cardAndItem[1];
            } else {
                QCOMPARE(itemInTray.take(cardAndItem[0]), cardAndItem[1]);
                ++consumed;
            }
        }
        QCOMPARE(consumed, 1000);
    }
};

TEST_SUITE(PatternTest)
#include "pattern_test.moc"
