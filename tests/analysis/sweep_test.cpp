#include "analysis/sweep.h"
#include "scenario/reader.h"
#include "support/command.h"
#include "support/suite.h"

using namespace kanbanflow;

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void theWarmupOutlastsAQueueThatFillsSlowly() {
        // One item in ten is left over, so it takes some 2,000 items to fill 200 trays.
        const auto rows = sweep(chain({"time=0.9", "time=1"}), "--vary wip=0,2,200 --items 2000");
        QCOMPARE(rows[0].first(6), (QStringList{"0", "0", "0", "0", "", ""}));
        QCOMPARE(rows[1][4].toDouble(), 2.0);
        COMPARE_WITHIN(rows[2][4].toDouble(), 200.0, 0.001);
    }

    void twoSettingsGiveEveryCombination() {
        const QString flow = chain({"", "time=2"});
        QVERIFY(command({"sweep", fileWith(flow.toUtf8()), "--vary", "wip=1", "--items", "1"})
                    .out.startsWith("wip,throughput_per_s,throughput_ci95_low,throughput_ci95_high,"
                                    "lead_time_mean_s,lead_time_p95_s,"));
        const auto rows = sweep(
            flow,
            "--vary a.time=500ms..1s:500ms --vary a-b.release=late,early --set wip=1 --items 400");
        QCOMPARE(rows.size(), 4);
        QCOMPARE(rows[0].first(3), (QStringList{"0.5", "late", "0.4"}));
        QCOMPARE(rows[3].first(3), (QStringList{"1", "early", "0.5"}));
    }

    void aThroughputIsAsPreciseAsAskedAndItsIntervalHolds() {
        // Two exponential nodes with 3 trays are an M/M/1 queue with room for 3.
        for (const double second : {1.0, 1.5, 10.0}) {
            const double idle = second == 1 ? 0.25 : (1 - second) / (1 - std::pow(second, 4));
            const double exact = (1 - idle) / second;
            int held = 0;
            for (const QStringList& row :
                 sweep(chain({"cv=1", QString("cv=1, time=%1").arg(second)}, "wip=3"),
                       "--vary seed=1..200 --precision 1")) {
                held += row[2].toDouble() <= exact && exact <= row[3].toDouble() ? 1 : 0;
                QVERIFY(row[3].toDouble() < 1.015 * row[1].toDouble());
            }
            // 190 are expected, with a deviation of 3.
            QVERIFY2(held >= 180, QByteArray::number(held));
        }
    }

    void aClearBottleneckNeedsFewItems() {
        // A plain average of 4,000 exponential times is within 3%.
        const QStringList row =
            sweep(chain({"cv=1", "cv=1, time=10"}, "wip=6"), "--vary seed=1 --items 4000").front();
        COMPARE_WITHIN(row[1].toDouble(), 0.1, 0.002);
    }

    void anUnstablePointHasNoLeadTime() {
        const auto rows = sweep(chain({"work='arrival', cv=1", "time=1.5"}),
                                "--vary b.max_forks=1,2 --items 4000");
        QCOMPARE(rows[0][4], "");
        QVERIFY(rows[1][4].toDouble() > 1.5);
    }

    void aNameNeverBecomesAFormula() {
        const QString flow = "[[node]]\nname = '=SUM(1;2)'";
        QVERIFY(command({"sweep", fileWith(flow.toUtf8()), "--vary", "=SUM(1;2).max_forks=1",
                         "--items", "1"})
                    .out.startsWith("\"'=SUM(1;2).max_forks\","));
        QCOMPARE(toCsv({{"+a", " -b", "@c", "say \"d\"", -1.5}}),
                 "'+a,' -b,'@c,\"say \"\"d\"\"\",-1.5\n");
    }

    void aSweepCanBeCancelled() {
        const Scenario scenario = loadScenario("six-stages");
        Sweep endless(scenario, {parseSweepAxis("wip=1..32", scenario)});
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, endless.measure({1'000'000'000'000, stop.get_token()}));
    }
};

TEST_SUITE(SweepTest)
#include "sweep_test.moc"
