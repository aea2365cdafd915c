// A log that is written from a known flow must import to that flow.

#include "engine/simulator.h"
#include "history/job_spans.h"
#include "scenario/reader.h"
#include "scenario/timed_work.h"
#include "support/command.h"
#include "support/sampling.h"
#include "support/suite.h"

#include <format>
#include <random>

using namespace kanbanflow;

namespace {

/// Writes down each job as an event log would.
class LogWriter final : public Observer {
public:
    void settled(Nanos now, const Rules& rules) override {
        spans_.follow(now, rules, [&](const JobSpan& span) {
            const NodeSpec& node = rules.graph().nodes[span.node];
            if (node.work != Work::arrival) {
                text += std::format("{},{},{:.6f},{:.6f},{}{}\n", span.item, node.name,
                                    toSeconds(span.start), toSeconds(span.workEnd), node.name,
                                    span.fork);
            }
        });
    }

    std::string text = "case,activity,start (s),end (s),worker\n";

private:
    JobSpans spans_;
};

CommandResult importLogOf(const QString& flow, std::int64_t items) {
    Scenario scenario = readScenario(flow.toStdString(), "flow");
    scenario.graph.nodes.front().items = items;
    LogWriter log;
    Simulator(*makeRun(scenario, &log)).playUntil(never);
    return command({"import", fileWith(QByteArray::fromStdString(log.text), "log.csv")});
}

} // namespace

class ImportedLogsTest : public QObject {
    Q_OBJECT

private slots:
    void aLogOfAKnownFlowGivesThatFlowsBottleneckAndFigures() {
        std::mt19937 random(19); // NOLINT(*-random-generator-seed, cert-*): a test must repeat.
        const auto between = [&](double low, double high) {
            return low + ((high - low) * static_cast<double>(random() % 1'000) / 1'000);
        };
        for (int round = 0; round < chooseSize(12, 2); ++round) {
            // One arrival a second; a branch to b or c, and rework from d to a.
            const double toB = between(0.3, 0.7);
            const double rework = round % 2 == 0 ? 0 : between(0.1, 0.3);
            const std::array visits{1 / (1 - rework), toB / (1 - rework), (1 - toB) / (1 - rework),
                                    1 / (1 - rework)};
            QStringList nodes{"in work='arrival'; time=1; cv=1"};
            for (int node = 0; node < 4; ++node) {
                const int forks = 1 + static_cast<int>(random() % 3);
                const double load = node == round % 4 ? 0.75 : between(0.3, 0.55);
                nodes << QString("%1 time=%2; cv=%3; max_forks=%4")
                             .arg(QChar('a' + node))
                             .arg(load * forks / visits.at(node))
                             .arg(node == 0 ? 1 : between(0.2, 1))
                             .arg(forks);
            }
            const QString open = "; policy='unbounded'";
            QStringList links{"in a", QString("a b weight=%1").arg(toB) + open,
                              QString("a c weight=%1").arg(1 - toB) + open, "b d weight=1" + open,
                              "c d weight=1" + open};
            if (rework > 0) {
                nodes << "out time=0";
                links << QString("d a loop=true; weight=%1").arg(rework)
                      << QString("d out weight=%1").arg(1 - rework) + open;
            }
            const QString flow = graph(nodes, links);
            const CommandResult imported = importLogOf(flow, 8'000);
            VERIFY_CONTAINS(imported.err, "They agree");
            const QJsonObject original = analyzeText(flow);
            const QJsonObject model = analyzeText(imported.out);
            QCOMPARE(model["limits"][1]["name"].toString(), QString(QChar('a' + (round % 4))));
            COMPARE_WITHIN(model["throughput_per_s"].toDouble(), 1.0, 0.04);
            COMPARE_WITHIN(model["lead_time_mean_s"].toDouble(),
                           original["lead_time_mean_s"].toDouble(), 0.15);
        }
    }

    void aLogOfAFlowWithTraysGivesNoEndlessQueue() {
        const QJsonObject model = analyzeText(
            importLogOf(
                chain({"time=1, cv=0.3", "time=4, cv=0.3, max_forks=2", "time=1, cv=0.3"}, "wip=4"),
                3'000)
                .out);
        QCOMPARE(model["bottleneck"].toArray().size(), 1);
        QCOMPARE(model["bottleneck"][0]["name"].toString(), "b");
        COMPARE_WITHIN(model["throughput_per_s"].toDouble(), 0.5, 0.03);
        QVERIFY(!model["unstable"].toBool());
    }
};

TEST_SUITE(ImportedLogsTest)
#include "imported_logs_test.moc"
