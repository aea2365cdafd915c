// Long-run figures from queueing theory. docs/validation.md gives the basis of each.

#include "support/command.h"

#include "support/sampling.h"
#include "support/suite.h"

namespace {

const QString exponential = QStringLiteral("cv=1");
const QString unbounded = QStringLiteral("policy='unbounded'");

QString inFlight(int most) { return QString("max_in_flight=%1").arg(most); }

} // namespace

class KnownValuesTest : public QObject {
    Q_OBJECT

private slots:
    void fixedTimes_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<double>("throughput");
        QTest::addColumn<double>("leadTime");
        QTest::newRow("1-1, WIP 1") << chain({"", ""}, "wip=1") << 0.5 << 2.0;
        QTest::newRow("1-1, WIP 2") << chain({"", ""}, "wip=2") << 1.0 << 2.0;
        QTest::newRow("1-1, WIP 5") << chain({"", ""}, "wip=5") << 1.0 << 2.0;
        QTest::newRow("1-2, WIP 2") << chain({"", "time=2"}, "wip=2") << 0.5 << 4.0;
        QTest::newRow("1-2, WIP 6") << chain({"", "time=2"}, "wip=6") << 0.5 << 12.0;
        QTest::newRow("two consumers") << chain({"", "time=2, max_forks=2"}, "wip=3") << 1.0 << 3.0;
        QTest::newRow("early release") << chain({"", ""}, "wip=1, release='early'") << 1.0 << 2.0;
        const QStringList line{"", "time=2", "", ""};
        QTest::newRow("best case, 1") << chain(line, unbounded, inFlight(1)) << 0.2 << 5.0;
        QTest::newRow("best case, 2") << chain(line, unbounded, inFlight(2)) << 0.4 << 5.0;
        QTest::newRow("best case, 3") << chain(line, unbounded, inFlight(3)) << 0.5 << 6.0;
        QTest::newRow("best case, 4") << chain(line, unbounded, inFlight(4)) << 0.5 << 8.0;
    }

    void fixedTimes() {
        QFETCH(const QString, flow);
        const auto report = runText(flow, "--warmup 100 --until 1100");
        QTEST(report["throughput_per_s"].toDouble(), "throughput");
        for (const char* figure : {"mean", "p50", "p99"}) {
            QTEST(report["lead_time_s"][figure].toDouble(), "leadTime");
        }
    }

    void exponentialTimes_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<double>("throughput");
        for (const int wip : {4, 9}) {
            QTest::addRow("M/M/1/%d", wip)
                << chain({exponential, exponential}, QString("wip=%1").arg(wip))
                << wip / (wip + 1.0);
        }
        QTest::newRow("3-3-6") << chain(QStringList(2, "cv=1, max_forks=3"), "wip=6") << 2.372093;
        for (const int most : {1, 3, 8}) {
            QTest::addRow("Penny Fab, %d", most)
                << chain(QStringList(4, "cv=1, time=2"), unbounded, inFlight(most))
                << 0.5 * most / (most + 3);
        }
        QTest::newRow("Bolch 8.3")
            << chain({"cv=1, time=0.02", "cv=1, time=0.08", "cv=1, time=0.08", "cv=1, time=0.06"},
                     unbounded, inFlight(6))
            << 9.920;

        const std::vector<QStringList> columns{{"wip=1"},
                                               {"wip=2"},
                                               {"wip=3"},
                                               {"wip=1, release='early'", "capacity=0"},
                                               {"wip=2, release='early'", "capacity=1"}};
        const std::map<int, std::array<double, 5>> markovChains{
            {2, {0.5000, 0.6667, 0.7500, 0.6667, 0.7500}},
            {3, {0.4000, 0.5778, 0.6750, 0.5641, 0.6705}},
            {4, {0.3571, 0.5362, 0.6383, 0.5148, 0.6312}},
            {6, {0.3182, 0.4960, 0, 0.4667, 0}}};
        for (const auto& [nodes, values] : markovChains) {
            for (std::size_t column = 0; column < columns.size(); ++column) {
                for (const QString& link :
                     values.at(column) > 0 ? columns[column] : QStringList()) {
                    QTest::addRow("%d nodes, %s", nodes, qPrintable(link))
                        << chain(QStringList(nodes, exponential), link) << values.at(column);
                }
            }
        }
    }

    void exponentialTimes() {
        QFETCH(const QString, flow);
        QFETCH(const double, throughput);
        COMPARE_WITHIN(runText(flow, limitItems(500'000))["throughput_per_s"].toDouble(),
                       throughput, scaleTolerance(0.005));
    }

    void finiteQueues_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<double>("throughput");
        QTest::addColumn<double>("blocked");
        QTest::newRow("M/M/2/5") << chain({"cv=1, time=0.333333333", "cv=1, time=0.5, max_forks=2"},
                                          "wip=5")
                                 << 2.744658 << 0.085113;
        QTest::newRow("M/M/4/6") << chain({"cv=1, time=0.02", "cv=1, time=0.1, max_forks=4"},
                                          "wip=6")
                                 << 35.32285 << 0.293543;
    }

    void finiteQueues() {
        QFETCH(const QString, flow);
        QFETCH(const double, throughput);
        QFETCH(const double, blocked);
        const auto report = runText(flow, limitItems(8'000'000));
        COMPARE_WITHIN(report["throughput_per_s"].toDouble(), throughput, scaleTolerance(0.005));
        COMPARE_WITHIN(named(report, "a")["blocked"].toDouble(), blocked, scaleTolerance(0.005));
    }

    void openQueueWithTwoServers() {
        const auto report =
            runText(chain({"cv=1, time=0.666666667, work='arrival'", "cv=1, max_forks=2"}),
                    limitItems(2'000'000));
        COMPARE_WITHIN(report["throughput_per_s"].toDouble(), 1.5, scaleTolerance(0.005));
        COMPARE_WITHIN(report["lead_time_s"]["mean"].toDouble(), 2.2857, scaleTolerance(0.02));
        COMPARE_WITHIN(
            report["mean_in_flight"].toDouble(),
            report["throughput_per_s"].toDouble() * report["lead_time_s"]["mean"].toDouble(), 1e-9);
    }

    void distributionsHaveTheirQuantiles_data() {
        QTest::addColumn<QString>("node");
        QTest::addColumn<double>("median");
        QTest::addColumn<double>("p95");
        QTest::newRow("exponential") << "cv=1" << std::log(2.0) << std::log(20.0);
        // Chi-squared with 8 degrees of freedom, over 8; and with 1.
        QTest::newRow("gamma, cv 0.5") << "cv=0.5" << 7.34412 / 8 << 15.5073 / 8;
        QTest::newRow("gamma, cv 1.41") << "cv=1.41421356" << 0.454936 << 3.84146;
        QTest::newRow("lognormal")
            << "cv=1, distribution='lognormal'" << std::sqrt(0.5)
            << std::sqrt(0.5) * std::exp(1.644854 * std::sqrt(std::log(2.0)));
        QTest::newRow("uniform") << "cv=0.5, distribution='uniform'" << 1.0
                                 << 1 + (0.45 * std::sqrt(3.0));
        QTest::newRow("samples") << "samples=['0.5s', '0.5s', '2s']" << 0.5 << 2.0;
    }

    void distributionsHaveTheirQuantiles() {
        QFETCH(const QString, node);
        QFETCH(const double, median);
        QFETCH(const double, p95);
        const QJsonValue leadTime = runText(chain({node}), limitItems(2'000'000))["lead_time_s"];
        COMPARE_WITHIN(leadTime["mean"].toDouble(), 1.0, scaleTolerance(0.005));
        COMPARE_WITHIN(leadTime["p50"].toDouble(), median, scaleTolerance(0.005));
        COMPARE_WITHIN(leadTime["p95"].toDouble(), p95, scaleTolerance(0.005));
    }
};

TEST_SUITE(KnownValuesTest)
#include "known_values_test.moc"
