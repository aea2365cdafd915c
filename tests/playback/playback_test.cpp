#include "playback/playback.h"
#include "playback/playing.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "support/waiting.h"

using namespace kanbanflow;

namespace {

/// In flow seconds.
void playTo(Playback& playback, double seconds) {
    while (toSeconds(playback.moment().now) < seconds) {
        playback.advance(
            std::min(0.125, (seconds - toSeconds(playback.moment().now)) / playback.speed()));
    }
}

double throughputOf(const Playback& playback) {
    return playback.moment().figures.throughputPerSecond.value_or(-1);
}

double leadTimeOf(const Playback& playback) {
    return playback.moment().figures.meanLeadTime.value_or(-1) / oneSecond;
}

} // namespace

class PlaybackTest : public QObject {
    Q_OBJECT

private slots:
    void figuresAreUndilutedByTheTimeBeforeAChange() {
        Playback playback(loadScenario("one-to-one", {"wip=1"}), false);
        playTo(playback, 300.5);
        QCOMPARE(throughputOf(playback), 0.5);
        set(playback, Knob::trays, 0, 2);
        QCOMPARE(throughputOf(playback), -1);
        playTo(playback, 307);
        QCOMPARE(throughputOf(playback), 1.0);
        QCOMPARE(playback.moment().figures.nodes[0].shares.value_or(ForkTime{}).working, 1.0);
        QCOMPARE(playback.chartHistory().changes().back().label, "WIP 1 → 2");
    }

    void leadTimeLeavesOutItemsFromBeforeTheChange() {
        Playback playback(loadScenario("slow-consumer"), false);
        playTo(playback, 100);
        QCOMPARE(leadTimeOf(playback), 12.0);
        set(playback, Knob::trays, 0, 2);
        playTo(playback, 116);
        QCOMPARE(leadTimeOf(playback), 4.0);
    }

    void aHaltShowsAtOnceInTheFigures() {
        Playback playback(loadScenario("one-to-one"), false);
        playTo(playback, 50.5);
        set(playback, Knob::trays, 0, 0);
        playTo(playback, 53);
        QCOMPARE(playback.moment().ending.end, End::halted);
        QCOMPARE(throughputOf(playback), 0.0);
        QCOMPARE(playback.moment().figures.nodes[0].shares.value_or(ForkTime{}).blocked, 1.0);
    }

    void figuresDoNotDependOnTheSpeed() {
        std::vector<std::pair<double, double>> figures;
        for (const double speed : {0.1, 1.0, 100.0}) {
            Playback playback(loadScenario("six-stages"), false);
            playback.setSpeed(speed);
            playTo(playback, 200);
            playback.setPaused(true);
            figures.emplace_back(throughputOf(playback), leadTimeOf(playback));
        }
        QVERIFY(figures[0].first > 0);
        QCOMPARE(std::ranges::count(figures, figures[0]), 3);
    }

    void aDragBecomesOneMark() {
        Playback playback(loadScenario("one-to-one"), false);
        for (const int wip : {3, 4, 5}) {
            playback.advance(0.1);
            set(playback, Knob::trays, 0, wip);
        }
        playback.advance(2);
        set(playback, Knob::time, 1, 5e8);
        QCOMPARE(playback.chartHistory().changes().size(), 2U);
        QCOMPARE(playback.chartHistory().changes()[0].label, "WIP 2 → 5");
        QCOMPARE(playback.chartHistory().changes()[1].label, "Consumer work time 1 s → 0.5 s");
    }

    void stepPlaysOneInstantOnEitherClock() {
        for (const bool threads : {false, true}) {
            Playback playback(readScenario(chain({"time=100", "time=150"}).toStdString(), "test"),
                              threads);
            playback.setPaused(true);
            // On threads, the flow has had a moment to run before the pause.
            const Nanos pausedAt = playback.moment().now;
            for (const int seconds : {100, 200, 250}) {
                if (seconds * oneSecond > pausedAt) {
                    playback.step();
                    QVERIFY(waitUntil([&] {
                        playback.advance(0.01);
                        return playback.moment().replay.lastInstant() == seconds * oneSecond;
                    }));
                    QCOMPARE(playback.moment().now, seconds * oneSecond);
                }
            }
            QCOMPARE(playback.isOnThreads(), threads);
        }
    }

    void whereThreadsCannotKeepTimeItGoesVirtualAndComesBack() {
        Playback playback(loadScenario("fast-producer"));
        QVERIFY(playback.isOnThreads());
        playback.setSpeed(100);
        QVERIFY(!playback.isOnThreads());
        VERIFY_CONTAINS(QString::fromStdString(playback.whyVirtual()),
                        R"("Producer" would last 200 µs)");
        playback.advance(1);
        const std::int64_t completed = playback.moment().rules().counts().completed;
        QVERIFY(completed >= 49);
        playback.setSpeed(10);
        QVERIFY(playback.isOnThreads());
        QVERIFY(waitUntil([&] {
            playback.advance(0);
            return playback.moment().rules().counts().completed > completed;
        }));
    }

    void anyFlowOpensAtAWatchableSpeed() {
        for (const double seconds : {3e-9, 2e-5, 0.05, 1.0, 40.0, 600.0, 7200.0, 1e6}) {
            const Playback playback(
                readScenario(chain({QString("time=%1").arg(seconds)}).toStdString(), "test"),
                false);
            const double onScreen = seconds / playback.timeScale();
            QVERIFY2(onScreen >= 0.8 && onScreen <= 3, qPrintable(QString::number(seconds)));
        }
    }

    void aPaceSaysHowMuchPassesInAScreenSecond() {
        Playback playback(loadScenario("one-to-one", {"pace=250ms"}), false);
        playback.advance(2);
        QCOMPARE(playback.now(), oneSecond / 2);
    }

    void aFlowThatTakesNoTimeEndsWithAMessage() {
        Playback playback(readScenario(chain({"time=0", "time=0"}).toStdString(), "test"));
        for (int frame = 0; frame < 1'000 && playback.moment().ending.end == End::running;
             ++frame) {
            playback.advance(0.016);
        }
        QCOMPARE(playback.moment().ending.end, End::fault);
    }

    void memoryIsTheSizeOfWhatIsInFlight() {
        Playback playback(loadScenario("fast-producer"), false);
        playTo(playback, 9);
        QCOMPARE(playback.snapshot().bytesInFlight(), 40e6);
    }
};

TEST_SUITE(PlaybackTest)
#include "playback_test.moc"
