#include "analysis/theory.h"
#include "scenario/reader.h"
#include "support/command.h"
#include "support/sampling.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

QString bottleneckOf(const QJsonObject& analysis) {
    QStringList members;
    for (const auto& member : analysis["bottleneck"].toArray()) {
        members << member.toObject()["kind"].toString() + u' ' +
                       member.toObject()["name"].toString();
    }
    members.sort();
    return members.join(", ");
}

QString imported() { return command({"import", fileWith(servicePipeline, "services.csv")}).out; }

Scenario scenarioOf(const QString& toml) { return readScenario(toml.toStdString(), "test"); }

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheLimit_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<QString>("bottleneck");
        QTest::addColumn<double>("ceiling");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QString& flow, const char* bottleneck,
                            double ceiling, const char* words) {
            QTest::newRow(name) << flow << bottleneck << ceiling << words;
        };
        row("forks", chain({"", "time=3, max_forks=2"}, "wip=9"), "node b", 2.0 / 3,
            R"(the next limit is "a", at 1.00 /s)");
        row("trays", chain({"", ""}, "wip=1"), "link a-b", 0.5,
            R"(The trays of "a-b" are the limit)");
        row("early release", chain({"max_forks=4", "max_forks=4"}, "wip=3, release='early'"),
            "link a-b", 3, "3 trays at 1 s an item");
        row("3-3-6", chain({"max_forks=3", "max_forks=3"}), "link a-b, node a, node b", 3,
            "Balanced");
        row("within 2%", chain({"time=0.5", "time=1", "time=1.015"}, "wip=5"), "node b, node c",
            1 / 1.015, "A tie");
        row("beyond 2%", chain({"time=0.5", "time=1", "time=1.03"}, "wip=5"), "node c", 1 / 1.03,
            "bottleneck");
        row("max_in_flight", chain({"", "time=2", ""}, "policy='unbounded'", "max_in_flight=1"),
            "flow max_in_flight", 0.25, "max_in_flight is the limit");
        row("threads", chain({"max_forks=9", "time=3, max_forks=9"}, {}, "threads=2"),
            "flow threads", 0.5, "thread pool");
        row("arrivals", chain({"work='arrival', cv=1, time=2", "cv=1"}), "node a", 0.5,
            "headroom for 100% more");
        row("variability", chain({"cv=1", "cv=1"}), "flow variability, link a-b, node a, node b", 1,
            "only 67%");
        row("visits",
            graph({"a", "b time=0.5; failure_rate=0.75"},
                  {"a b wip=9", "b b loop=true; on_error=true"}),
            "node b", 0.5, "4 jobs for each item");
        row("failures", chain({"time=1", "time=0.1, failure_rate=0.5"}, "wip=9"), "node a", 0.5,
            "2 jobs for each item");
        row("the slowest is on a rare branch",
            graph({"s kinds={x=1, y=9}", "p time=5", "q time=2"},
                  {"s p when='x'; wip=20", "s q when='y'; wip=20"}),
            "node q", 1 / 1.8, "bottleneck");
        row("claimed and not used",
            graph({"s max_forks=8", "p time=0.1; max_forks=8", "q time=0.1; max_forks=8"},
                  {"s p wip=2", "s q weight=19; wip=20"}),
            "link s-p", 2 / 1.005, "claimed and not used");
        row("short side",
            graph({"s route='all'; max_forks=4", "p max_forks=4", "q time=5; max_forks=20",
                   "j join=true; time=0.1; max_forks=4"},
                  {"s p wip=1", "s q", "p j", "q j"}),
            "link s-p", 0.5, "on the quicker way to the join");
        row("shared consumers", graph({"s time=0.1", "p time=1", "q time=3"}, {"s p+q wip=9"}),
            "node p, node q", 4.0 / 3, "A tie");
        row("stalled", chain({"max_forks=3", "max_forks=3, stalled=1"}, "wip=9"), "node b", 2,
            "2 forks");
    }

    void namesTheLimit() {
        QFETCH(const QString, flow);
        QFETCH(const double, ceiling);
        QFETCH(const QString, words);
        const auto analysis = analyzeText(flow);
        QTEST(bottleneckOf(analysis), "bottleneck");
        COMPARE_WITHIN(analysis["ceiling_per_s"].toDouble(), ceiling, 1e-3);
        VERIFY_CONTAINS(analysis["verdict"].toString(), words);
        QVERIFY(analysis["throughput_per_s"].toDouble() <= ceiling * 1.01);
    }

    void theServicePipelineIsLimitedByScoreNotByItsSlowestStage() {
        const auto analysis = analyzeText(imported(), "--set wip=40");
        QCOMPARE(bottleneckOf(analysis), "node score");
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 100.0, 0.001);
        VERIFY_CONTAINS(
            analysis["verdict"].toString(),
            R"(the next limit is "store", at 111 /s; widely varying times (cv 1) would cost)");
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"score.max_forks", 5}}));
        COMPARE_WITHIN(analysis["fixes"][0]["throughput_per_s"].toDouble(), 2 / 0.018, 0.001);
    }

    void withSixTraysItIsLimitedByALink() {
        const auto analysis = analyzeText(imported(), "--set wip=6");
        QCOMPARE(bottleneckOf(analysis), "link enrich-score");
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 6 / 0.22, 0.001);
    }

    void anOverloadedOpenFlowIsUnstableAndHasNoLeadTime_data() {
        QTest::addColumn<QString>("flow");
        QTest::newRow("by half") << chain({"work='arrival', cv=1", "time=1.5"});
        QTest::newRow("by a hair") << chain({"work='arrival', cv=1", "time=1.002, cv=1"});
        QTest::newRow("on the edge") << chain({"work='arrival', cv=1", "cv=1"});
        QTest::newRow("a pushing source") << chain({"time=0.01", ""}, "policy='unbounded'");
        QTest::newRow("only through blocking") << graph(
            {"a work='arrival'; cv=1; time=1.2", "b cv=1", "c cv=1"}, {"a b", "b c wip=2"});
    }

    void anOverloadedOpenFlowIsUnstableAndHasNoLeadTime() {
        QFETCH(const QString, flow);
        const auto analysis = analyzeText(flow);
        QVERIFY(analysis["verdict"].toString().startsWith("Unstable"));
        QVERIFY(analysis["lead_time_mean_s"].isNull());
        QVERIFY(!analysis["fixes"].toArray().empty());
    }

    void aBusyButStableQueueKeepsItsLeadTime() {
        // M/M/1 at 80%: 1 / (1 - 0.8) service times.
        const auto analysis = analyzeText(chain({"work='arrival', cv=1, time=1.25", "cv=1"}));
        QCOMPARE(analysis["unstable"], false);
        COMPARE_WITHIN(analysis["lead_time_mean_s"].toDouble(), 5.0, 0.05);
        COMPARE_WITHIN(analysis["headroom"].toDouble(), 0.25, 0.05);
    }

    void aRareSlowJobIsNotMissed() {
        SKIP_UNLESS_VALIDATING()
        const auto flow = [](int weight) {
            return graph({"s time='1ms'", "p time='1ms'", "q time=1000"},
                         {QString("s p weight=%1").arg(weight), "s q"});
        };
        for (const int weight : {9'999, 99'999'999}) {
            const auto analysis = analyzeText(
                flow(weight).replace("time=1000", QString("time=%1").arg((weight + 1) / 100)));
            COMPARE_WITHIN(analysis["ceiling_per_s"].toDouble(), 100.0, 1e-3);
            QVERIFY(analysis["throughput_ci95"][0].toDouble() <= 100);
            QCOMPARE(analysis["lead_time_mean_s"].isNull(), weight > 9'999);
        }
    }

    void theSentenceIsInEachNodesOwnRates_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<QString>("words");
        QTest::newRow("two streams")
            << graph({"s work='arrival'; time=0.01", "t work='arrival'; time=0.1", "k time=0.001"},
                     {"s+t k"})
            << "110 /s arrive, with headroom";
        QTest::newRow("failures") << chain({"work='arrival', time=0.01",
                                            "time=0.005, failure_rate=0.5"})
                                  << "100 /s arrive and 50.0 /s complete";
        QTest::newRow("side branch")
            << graph({"s work='arrival'; time=0.01", "a time=0.001", "b time=2"},
                     {"s a weight=99", "s b"})
            << "can take 0.500 /s, and 1.00 /s is offered";
        // M/M/1/2 at a load of 1/2 turns away 1/7.
        QTest::newRow("losses") << chain({"work='arrival', cv=1", "cv=1, time=0.5"}, {},
                                         "max_in_flight=2")
                                << "14% of arrivals are turned away";
        QTest::newRow("full load")
            << chain({"work='arrival'", ""}) << "(cv 1) would make it unstable";
        QTest::newRow("stalled") << chain({"", "time=3, max_forks=3, stalled=1"}, "wip=9")
                                 << "has 1 stalled";
    }

    void theSentenceIsInEachNodesOwnRates() {
        QFETCH(const QString, flow);
        QFETCH(const QString, words);
        VERIFY_CONTAINS(analyzeText(flow)["verdict"].toString(), words);
    }

    void aFlowThatStopsSaysWhy() {
        const auto halted = analyzeText(chain({"", ""}, "wip=0"));
        QCOMPARE(bottleneckOf(halted), "link a-b");
        QCOMPARE(halted["fixes"][0]["set"].toObject(), (QJsonObject{{"a-b.wip", 1}}));
        QCOMPARE(command({"analyze", "loop-deadlock"}).status, 1);
        VERIFY_CONTAINS(analyzeText(chain({"failure_rate=1"}))["verdict"].toString(),
                        "No item completes");
        VERIFY_CONTAINS(analyzeText(chain({"time=0"}))["verdict"].toString(), "no time passed");
    }

    void theExactCurveGivesThePublishedValues() {
        const auto exact = [](const QStringList& nodes, const char* link) {
            return exactThroughput(scenarioOf(chain(nodes, link))).value_or(-1);
        };
        COMPARE_WITHIN(exact({"cv=1, time=0.333333333", "cv=1, time=0.5, max_forks=2"}, "wip=5"),
                       2.744658, 1e-6);
        COMPARE_WITHIN(exact({"cv=1, time=0.02", "cv=1, time=0.1, max_forks=4"}, "wip=6"), 35.32285,
                       1e-6);
        COMPARE_WITHIN(exact(QStringList(2, "cv=1, max_forks=3"), "wip=6"), 2.372093, 1e-6);
        COMPARE_WITHIN(exact({"cv=1, time=0.001", "cv=1"}, "wip=100000"), 1.0, 1e-9);
        QCOMPARE(exact({"cv=0.5", "cv=1"}, "wip=2"), -1);
    }

    void theorySaysWhereTheBalanceRuleFails() {
        VERIFY_CONTAINS(command({"analyze", "variability"}).out,
                        "with exponential ones it gives 67% of capacity");
        VERIFY_CONTAINS(command({"analyze", "slow-consumer"}).out,
                        "#c/#p = 1 and tc/tp = 2: too few consumers");
    }
};

TEST_SUITE(VerdictTest)
#include "verdict_test.moc"
