#include "support/command.h"
#include "support/sampling.h"
#include "support/suite.h"

#include <cmath>

class CoverageTest : public QObject {
    Q_OBJECT

private slots:
    void intervalsCoverTheExactValue95TimesIn100_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<double>("exact");
        QTest::newRow("M/M/1/2") << chain({"cv=1", "cv=1"}, "wip=2") << 2.0 / 3;
        QTest::newRow("M/M/1/20, slow to mix") << chain({"cv=1", "cv=1"}, "wip=20") << 20.0 / 21;
        QTest::newRow("M/M/4/6") << chain({"cv=1, time=0.02", "cv=1, time=0.1, max_forks=4"},
                                          "wip=6")
                                 << 35.32285;
        QTest::newRow("four nodes") << chain(QStringList(4, "cv=1"), "wip=3") << 0.6383;
        QTest::newRow("arrivals") << chain({"cv=1, work='arrival'", "cv=1, time=0.8"}) << 1.0;
    }

    void intervalsCoverTheExactValue95TimesIn100() {
        QFETCH(const QString, flow);
        QFETCH(const double, exact);
        const int seedCount = chooseSize(1000, 100);
        const auto rows = sweep(flow, QString("--vary seed=1..%1 --items 3000").arg(seedCount));
        QCOMPARE(rows.size(), seedCount);
        const auto covered = std::ranges::count_if(rows, [&](const QStringList& row) {
            return row[2].toDouble() <= exact && exact <= row[3].toDouble();
        });
        qInfo("%d of %d cover it", static_cast<int>(covered), seedCount);
        // Three standard deviations of the count below 95%.
        QVERIFY(covered >= chooseSize(929, 88));
        // Where one node sets the pace, its luck is nearly all of the error, and what is left errs
        // wide. It must still be well within the 3.6% of a plain average.
        const auto narrow = std::ranges::count_if(rows, [&](const QStringList& row) {
            return row[3].toDouble() - row[2].toDouble() < 0.036 * exact;
        });
        if (flow.contains("arrival")) {
            QVERIFY(narrow >= chooseSize(950, 88));
        } else if (isValidating()) {
            // A hundred seeds may all be covered by chance.
            QVERIFY(covered <= 980);
        }
    }

    void leadTimesAreCoveredOrLeftOut_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<int>("column");
        QTest::addColumn<double>("exact");
        QTest::addColumn<int>("fewestGiven");
        constexpr int mean = 7;
        constexpr int p95 = 9;
        const auto queue = [](double load, const QString& work) {
            return chain(
                {QString("work='arrival', cv=1, time=%1").arg(1 / load, 0, 'g', 12), work});
        };
        // Pollaczek-Khinchine, for work with a mean of 1 s.
        const auto meanOf = [](double load, double meanSquare) {
            return 1 + (load * meanSquare / (2 * (1 - load)));
        };
        QTest::newRow("M/M/1 at 50%") << queue(0.5, "cv=1") << mean << 2.0 << 190;
        QTest::newRow("M/M/1 at 90%") << queue(0.9, "cv=1") << mean << 10.0 << 100;
        // Its lead time is exponential.
        QTest::newRow("M/M/1 at 50%, p95") << queue(0.5, "cv=1") << p95 << 2 * std::log(20) << 190;
        QTest::newRow("M/M/1 at 80%, p95") << queue(0.8, "cv=1") << p95 << 5 * std::log(20) << 150;
        QTest::newRow("gamma, cv 3") << queue(0.6, "cv=3") << mean << meanOf(0.6, 10) << 150;
        QTest::newRow("lognormal, cv 2")
            << queue(0.6, "cv=2, distribution='lognormal'") << mean << meanOf(0.6, 5) << 100;
        QTest::newRow("lognormal, cv 4")
            << queue(0.6, "cv=4, distribution='lognormal'") << mean << meanOf(0.6, 17) << 0;
        QTest::newRow("lognormal, cv 10")
            << queue(0.8, "cv=10, distribution='lognormal'") << mean << meanOf(0.8, 101) << 0;
        QTest::newRow("one job in 100 is long")
            << queue(0.6, "samples=[" + QString("0.5, ").repeated(99) + "50.5]") << mean
            << meanOf(0.6, 25.75) << 100;
        // Little's law: four in flight at 0.5 * 4 / (4 + 3) per s.
        QTest::newRow("closed") << chain(QStringList{"time=0"} + QStringList(4, "cv=1, time=2"),
                                         "policy='unbounded'", "max_in_flight=4")
                                << mean << 14.0 << 190;
    }

    void leadTimesAreCoveredOrLeftOut() {
        QFETCH(const QString, flow);
        QFETCH(const int, column);
        QFETCH(const double, exact);
        QFETCH(const int, fewestGiven);
        const int seedCount = chooseSize(200, 10);
        int given = 0;
        int missed = 0;
        for (const QStringList& row :
             sweep(flow, QString("--vary seed=1..%1 --items 40000").arg(seedCount))) {
            if (!row[column].isEmpty()) {
                ++given;
                missed +=
                    row[column].toDouble() <= exact && exact <= row[column + 1].toDouble() ? 0 : 1;
            }
        }
        qInfo("%d of %d give an interval, and %d of those miss", given, seedCount, missed);
        QVERIFY(given >= fewestGiven * seedCount / chooseSize(200, 400));
        // Three standard deviations above the 5% that are to be expected.
        QVERIFY(missed <= chooseSize(19, 2));
    }
};

TEST_SUITE(CoverageTest)
#include "coverage_test.moc"
