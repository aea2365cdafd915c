// Flows on which a short, noisy run misleads. Each has its right figures from theory.

#include "support/command.h"
#include "support/sampling.h"
#include "support/suite.h"

namespace {

void verifyCovers(const QJsonValue& interval, double exact) {
    // Half as wide again, so that no seed has to be chosen.
    const double low = interval[0].toDouble();
    const double high = interval[1].toDouble();
    QVERIFY2(std::abs(((low + high) / 2) - exact) <= 0.75 * (high - low),
             qPrintable(QString("%1 to %2").arg(low).arg(high)));
}

QString verdictOf(const QJsonObject& analysis) { return analysis["verdict"].toString(); }

QString withRareReview(int weight, double reviewTime) {
    return graph({"in", "ok time=0.1", QString("review time=%1").arg(reviewTime)},
                 {QString("in ok weight=%1").arg(weight), "in review policy='unbounded'"});
}

QString service() {
    return graph({"in work='arrival'; time='300/s'; cv=1", "auth time='7ms'; cv=0.9; max_forks=4",
                  "score time='16ms'; cv=0.45; max_forks=6"},
                 {"in auth", "auth score"});
}

} // namespace

class RightAnswersTest : public QObject {
    Q_OBJECT

private slots:
    void aRareBranchThatIsOverloadedDoesNotSlowTheRest() {
        const auto analysis = analyzeText(withRareReview(199, 400));
        QCOMPARE(analysis["unstable"], true);
        verifyCovers(analysis["throughput_ci95"], 0.995 + (1.0 / 400));
        QCOMPARE(analysis["bottleneck"][0]["name"], "review");
        COMPARE_WITHIN(sweep(withRareReview(199, 400), "--vary seed=1")[0][1].toDouble(), 0.9975,
                       0.002);
    }

    void aBranchTooRareToBeSeenIsKnownBesideSharedConsumers() {
        // One in a million, at thirty days each: a load of 259%.
        const auto analysis = analyzeText(
            graph({"in work='arrival'; cv=1", "p time=0.5", "q time=0.7", "a time=0.1",
                   "ok time=0.1", "slow time='30d'"},
                  {"in p+q", "p a", "q a", "a ok weight=999999", "a slow policy='unbounded'"}));
        QCOMPARE(analysis["unstable"], true);
        COMPARE_WITHIN(1 / (1 + analysis["headroom"].toDouble()), 2.592, 0.001);
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"slow.max_forks", 3}}));
    }

    void aRareBranchThatIsHaltedHaltsAllInTheEnd() {
        const auto analysis = analyzeText(
            graph({"s", "ok time=0.1", "off max_forks=0"}, {"s ok weight=9999", "s off wip=1000"}));
        VERIFY_CONTAINS(verdictOf(analysis), "The flow comes to a halt");
        QCOMPARE(analysis["throughput_per_s"], 0);
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"off.max_forks", 1}}));
    }

    void arrivalsThatAnotherSourceCrowdsOutAreCounted() {
        const QString verdict =
            verdictOf(analyzeText(graph({"in work='arrival'; cv=1", "own time=0", "w time=2"},
                                        {"in w", "own w policy='unbounded'"}, "max_in_flight=3")));
        VERIFY_CONTAINS(verdict, R"("w" is the bottleneck)");
        VERIFY_CONTAINS(verdict, "100% of arrivals are turned away");
    }

    void aPoolThatDedicatedForksUseUpIsWhatTheFixRaises() {
        const auto analysis = analyzeText(
            graph({"in work='arrival'", "a work='dedicated'; max_forks=2; time=0.5", "b time=0.5"},
                  {"in a", "a b"}, "threads=2"));
        VERIFY_CONTAINS(verdictOf(analysis), "never run");
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"threads", 3}}));
    }

    void theFirstFixMakesAnUnstableFlowStable_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<QJsonObject>("set");
        // Three forks would be loaded to exactly 100%.
        QTest::newRow("not by feeding it")
            << withRareReview(9, 30) << QJsonObject{{"review.max_forks", 4}};
        QTest::newRow("shared consumers")
            << graph({"in work='arrival'; time=0.1", "a", "b"}, {"in a+b"})
            << QJsonObject{{"a.max_forks", 5}, {"b.max_forks", 5}};
        QTest::newRow("by a hair, with fixed times")
            << graph({"a", "b", "c time=1.009"}, {"a b", "b c policy='unbounded'"})
            << QJsonObject{{"c.max_forks", 2}};
        QTest::newRow("hundreds of forks")
            << chain({"work='arrival', time=0.01", "time=7"}) << QJsonObject{{"b.max_forks", 700}};
    }

    void theFirstFixMakesAnUnstableFlowStable() {
        QFETCH(const QString, flow);
        const auto analysis = analyzeText(flow);
        QCOMPARE(analysis["unstable"], true);
        QTEST(analysis["fixes"][0]["set"].toObject(), "set");
        QCOMPARE(analysis["fixes"][0]["unstable"], false);
    }

    void whatIsOfferedHoldsWithSharedConsumers() {
        const auto analysis =
            analyzeText(graph({"in work='arrival'; time=0.1", "a", "b"}, {"in a+b"}));
        VERIFY_CONTAINS(verdictOf(analysis), "can take 2.00 /s, and 10.0 /s is offered");
        COMPARE_WITHIN(analysis["headroom"].toDouble(), -0.8, 0.001);
    }

    void blockingLowersWhatAQueueCanTake() {
        SKIP_UNLESS_VALIDATING()
        // Two exponential nodes with two trays take 2/3 per s.
        for (const double arrivals : {0.672, 0.65}) {
            const auto analysis = analyzeText(graph(
                {QString("in work='arrival'; cv=1; time='%1/s'").arg(arrivals), "a cv=1", "b cv=1"},
                {"in a", "a b wip=2"}));
            QCOMPARE(analysis["unstable"], arrivals > 2.0 / 3);
            COMPARE_WITHIN(1 + analysis["headroom"].toDouble(), 2 / (3 * arrivals), 0.006);
        }
    }

    void aRunawayHasTheThroughputOfItsSlowEnd() {
        const auto analysis = analyzeText(chain({"time='1us'", "time=10"}, "policy='unbounded'"));
        QCOMPARE(analysis["status"], 0);
        QCOMPARE(analysis["unstable"], true);
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 0.1, 0.001);
        QVERIFY(analysis["fixes"][0]["set"].toObject().contains("max_in_flight"));
    }

    void aFlowThatIsSlowToFillIsStable() {
        SKIP_UNLESS_VALIDATING()
        const auto analysis =
            analyzeText(chain(QStringList{"work='arrival', time=0.1, cv=1"} +
                                  QStringList(12, "time=80, cv=1, max_forks=1000"),
                              "policy='unbounded'"));
        QCOMPARE(analysis["unstable"], false);
        verifyCovers(analysis["throughput_ci95"], 10);
        COMPARE_WITHIN(analysis["lead_time_mean_s"].toDouble(), 960.0, 0.005);
    }

    void oneOutlierMakesLongWaitsButNoOverload() {
        const QString flow = chain(
            {"work='arrival', cv=1", "samples=[" + QString("0.1, ").repeated(1'999) + "1400]"});
        const auto analysis = analyzeText(flow, "--seed 3");
        QCOMPARE(analysis["unstable"], false);
        // Pollaczek-Khinchine.
        verifyCovers(analysis["lead_time_mean_ci95"], 2'451);
    }

    void aTailTooHeavyToMeasureGivesNoFigureAndSaysWhy() {
        SKIP_UNLESS_VALIDATING()
        const auto analysis = analyzeText(
            chain({"work='arrival', cv=1, time=1.25", "cv=10, distribution='lognormal'"}));
        QCOMPARE(analysis["unstable"], false);
        QVERIFY(analysis["lead_time_mean_s"].isNull() && analysis["lead_time_mean_ci95"].isNull());
        VERIFY_CONTAINS(analysis["lead_time_note"].toString(), R"("b" has rare, very long jobs)");
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"b.max_forks", 2}}));
    }

    void aSmallGainIsFound() {
        // Erlang C gives a p95 of 955 s with 23 agents, and 927 s with 24.
        const auto calls = analyzeText(
            chain({"work='arrival', cv=1, time='4/min'", "cv=1, time='5min', max_forks=23"}));
        verifyCovers(calls["lead_time_p95_ci95"], 955);
        QCOMPARE(calls["fixes"][0]["set"].toObject(), (QJsonObject{{"b.max_forks", 24}}));
        verifyCovers(calls["fixes"][0]["lead_time_p95_ci95"], 927);
        // w / (w + 1) rises by 1.01% from 9 trays to 10.
        const QJsonArray fixes = analyzeText(chain({"cv=1", "cv=1"}, "wip=9"))["fixes"].toArray();
        QVERIFY(std::ranges::any_of(fixes, [](const QJsonValue& fix) {
            return fix["set"].toObject() == QJsonObject{{"a-b.wip", 10}};
        }));
    }

    void theFewestTraysKeepItStable() {
        SKIP_UNLESS_VALIDATING()
        const QJsonValue fewest = analyzeText(service(), "--fewest-trays")["fewest_trays"];
        QCOMPARE(fewest["unstable"], false);
        // Each item holds a tray for 23 ms, and 95% of 375 a second are 356.
        QVERIFY(fewest["set"]["auth-score.wip"].toInt() >= 9);
    }

    void aPointThatHaltsOrFailsIsARowOfASweep() {
        const auto rows = sweep(service(), "--vary auth-score.wip=0..3 --items 5000");
        QCOMPARE(rows.size(), 4);
        QCOMPARE(rows[0][1], "0");
        VERIFY_CONTAINS(rows[0][11], "has WIP 0");
        COMPARE_WITHIN(rows[1][1].toDouble(), 1 / 0.023, 0.03);
        const auto timeless = sweep(chain({""}), "--vary a.time=0,2 --items 400");
        QCOMPARE(timeless[0][1], "");
        QCOMPARE(timeless[1][1], "0.5");
    }

    void workingDaysAreMeasuredLikeSeconds() {
        const auto analysis = analyzeText(chain({"time='8h', cv=1", "time='8h', cv=1"}, "wip=2"));
        verifyCovers(analysis["throughput_ci95"], 2.0 / 3 / (8 * 3600));
        VERIFY_CONTAINS(verdictOf(analyzeText(chain({"time='2d'", "time='5d'"}, "wip=9"))),
                        "at 5 d an item allows 0.200 /d");
    }

    void aSourceThatStopsIsLeftOutBesideAnEndlessOne() {
        const auto analysis = analyzeText(
            graph({"config time=0.1; items=1", "req time=2", "srv"}, {"config srv", "req srv"}));
        QCOMPARE(analysis["bottleneck"][0]["name"], "req");
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 0.5, 0.001);
        QVERIFY(analysis["total_time_s"].isNull());
    }

    void aFlowThatStopsHasATotalTime() {
        SKIP_UNLESS_VALIDATING()
        const auto flow = [](const QString& items) {
            return chain({"time=0.1, items=" + items, ""}, "policy='unbounded'");
        };
        const auto analysis = analyzeText(flow("100"));
        QCOMPARE(analysis["unstable"], false);
        QCOMPARE(analysis["bottleneck"][0]["name"], "b");
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 1.0, 1e-6);
        COMPARE_WITHIN(analysis["total_time_s"].toDouble(), 100.1, 1e-6);
        // Item n starts at 0.1 (n - 1) s, and ends at 0.1 + n.
        COMPARE_WITHIN(analysis["lead_time_mean_s"].toDouble(), 45.65, 1e-6);
        COMPARE_WITHIN(analyzeText(flow("1000000000"))["total_time_s"].toDouble(), 1e9, 1e-5);
        // The sum of fifty times of 2 s.
        verifyCovers(analyzeText(chain({"time=2, cv=1, items=50"}))["total_time_ci95"], 100);
    }

    void aPartInDeadlockIsNamed() {
        const auto analysis =
            analyzeText(graph({"in", "a", "out", "other time=10"},
                              {"in a", "a a wip=1", "a out", "other out"}, "allow_deadlock=true"));
        VERIFY_CONTAINS(verdictOf(analysis), R"(A part of the flow is in deadlock: "a" waits)");
        QCOMPARE(analysis["status"], 1);
    }

    void aNodeThatNeverRunsIsNamed() {
        VERIFY_CONTAINS(verdictOf(analyzeText(graph({"a", "b work='dedicated'", "x work='async'"},
                                                    {"a+b x wip=1"}, "threads=1"))),
                        R"("a" never runs)");
        VERIFY_CONTAINS(verdictOf(analyzeText(graph({"a", "b", "c"}, {"a b", "a c weight=0"}))),
                        R"(no item reached "c")");
    }

    void separateFlowsAreJudgedApart() {
        const auto analysis = analyzeText(
            graph({"read", "translate time=3; max_forks=2", "alone"}, {"read translate wip=4"}));
        VERIFY_CONTAINS(
            verdictOf(analysis),
            R"(Separate flows: "translate" is the bottleneck (2 forks at 3 s an item allow 0.667 /s); "alone" is)");
        COMPARE_WITHIN(analysis["throughput_per_s"].toDouble(), 5.0 / 3, 0.001);
        COMPARE_WITHIN(analysis["flows"][1]["throughput_per_s"].toDouble(), 1.0, 0.001);
        QCOMPARE(analysis["fixes"][0]["set"].toObject(), (QJsonObject{{"translate.max_forks", 3}}));
    }

    void itSaysThatCuesAreLeftOut() {
        VERIFY_CONTAINS(verdictOf(analyzeText(chain({"", ""}, {}, "cue=[{at=5, set={wip=1}}]"))),
                        "cues will make are left out");
        QVERIFY(!verdictOf(analyzeText(chain({"", ""}, {}, "cue=[{at=5, caption='x'}]")))
                     .contains("cues"));
    }

    void onlyTheDigitsThatAreKnownAreShown() {
        SKIP_UNLESS_VALIDATING()
        // M/M/1 at 97% has a mean of 33 s, which millions of items give to about a tenth.
        const QString text =
            command({"analyze",
                     fileWith(chain({"work='arrival', cv=1, time='0.97/s'", "cv=1"}).toUtf8())})
                .out;
        VERIFY_CONTAINS(text, QRegularExpression(R"(Lead time, mean [234]\d s \(95%)"));
    }
};

TEST_SUITE(RightAnswersTest)
#include "right_answers_test.moc"
