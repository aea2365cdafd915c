#include "analysis/fixes.h"
#include "support/command.h"

#include "support/suite.h"

using namespace kanbanflow;

namespace {

QString asOptions(const QJsonObject& set) {
    QString options;
    for (const QString& name : set.keys()) {
        options += QString(" --set %1=%2").arg(name).arg(set[name].toDouble());
    }
    return options;
}

} // namespace

class FixesTest : public QObject {
    Q_OBJECT

private slots:
    void noFixIsOneThatTheFileMayNotHave() {
        // More forks at one node alone do not help, and a pair allows no limit in flight.
        const QString flow = graph({"in work='arrival'; cv=1", "pick time=1.5", "box time=0.5",
                                    "pack time=1.5; join='pair'"},
                                   {"in pick", "pick pack", "box pack"});
        const QJsonObject analysis = analyzeText(flow);
        QCOMPARE(analysis["unstable"], true);
        for (const auto& fix : analysis["fixes"].toArray()) {
            QVERIFY(!fix.toObject()["set"].toObject().contains("max_in_flight"));
        }
    }

    void aWholeTieIsLiftedAtOnce() {
        const QJsonArray fixes =
            analyzeText(chain({"max_forks=3", "max_forks=3"}))["fixes"].toArray();
        QCOMPARE(fixes.size(), 1);
        QCOMPARE(fixes[0]["set"].toObject(),
                 (QJsonObject{{"a.max_forks", 4}, {"b.max_forks", 4}, {"a-b.wip", 7}}));
        COMPARE_WITHIN(fixes[0]["throughput_per_s"].toDouble(), 3.5, 0.001);
    }

    void everyFixGivesItsThroughputWhenItIsRun() {
        const QString flow = chain({"cv=1", "cv=0.5, time=3, max_forks=2", "cv=1"}, "wip=3");
        const auto analysis = analyzeText(flow);
        const QJsonArray fixes = analysis["fixes"].toArray();
        QVERIFY(fixes.size() > 1 && !analysis["speedups"].toArray().empty());
        for (const QJsonArray& list : {fixes, analysis["speedups"].toArray()}) {
            double before = std::numeric_limits<double>::infinity();
            for (const auto& entry : list) {
                const QJsonObject fix = entry.toObject();
                const double promised = fix["throughput_per_s"].toDouble();
                QVERIFY(promised <= std::exchange(before, promised));
                COMPARE_WITHIN(
                    runText(flow, "--items 200000 --seed 7" +
                                      asOptions(fix["set"].toObject()))["throughput_per_s"]
                        .toDouble(),
                    promised, 0.01);
            }
        }
    }

    void withArrivalsFixesRankByP95() {
        const auto analysis =
            analyzeText(graph({"in work='arrival'; cv=1", "a cv=1; time=0.6", "b cv=1; time=0.9"},
                              {"in a", "a b policy='unbounded'"}));
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"b.max_forks", 2}}));
        QVERIFY(analysis["fixes"][0]["lead_time_p95_s"].toDouble() <
                analysis["lead_time_p95_s"].toDouble() / 2);
    }

    void aDedicatedForkComesWithItsThread() {
        const auto analysis = analyzeText(
            chain({"work='dedicated'", "work='dedicated', time=2"}, "wip=5", "threads=2"));
        QCOMPARE(analysis["fixes"][0]["set"].toObject(),
                 (QJsonObject{{"b.max_forks", 2}, {"threads", 3}}));
    }

    void theFewestTraysFor95Percent() {
        const auto trays = [](const QStringList& nodes) {
            return analyzeText(chain(nodes, "wip=50"),
                               "--fewest-trays")["fewest_trays"]["set"]["a-b.wip"]
                .toInt();
        };
        QCOMPARE(trays({"max_forks=3", "max_forks=3"}), 6);
        // M/M/1/K at a load of 1/2 loses 1 / (2^(K+1) - 1): 6.7% with three trays, and 3.2% with
        // four.
        QCOMPARE(trays({"cv=1", "cv=1, time=0.5"}), 4);
    }

    void moreForksGoWhereTheyLiftTheCeilingMost() {
        const auto analysis =
            analyzeText(chain({"time=1", "time=4", "time=2"}, "wip=9"), "--more-forks 4");
        QCOMPARE(analysis["more_forks"]["set"].toObject(),
                 (QJsonObject{{"b.max_forks", 4}, {"c.max_forks", 2}}));
        COMPARE_WITHIN(analysis["more_forks"]["throughput_per_s"].toDouble(), 1.0, 0.001);
    }
};

TEST_SUITE(FixesTest)
#include "fixes_test.moc"
