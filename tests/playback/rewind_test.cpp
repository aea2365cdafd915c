#include "playback/playback.h"
#include "playback/playing.h"
#include "plot/time_plots.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "stage/stage.h"
#include "support/fixtures.h"
#include "support/random_flow.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QPainter>

#include <random>

using namespace kanbanflow;

namespace {

constexpr double frame = 0.125;

/// All that the window says of the moment, and its picture once the trays have come to rest.
struct Sight {
    explicit Sight(const Playback& playback) {
        const Moment moment = playback.moment();
        Stage stage;
        stage.show(playback);
        const Figures figures = playback.snapshot().figures().at(moment.now);
        numbers = moment.scenario.liveValues();
        numbers.insert(numbers.end(),
                       {toSeconds(moment.now), figures.throughputPerSecond.value_or(-1),
                        figures.meanLeadTime.value_or(-1), asValue(moment.rules().inFlight()),
                        asValue(moment.rules().counts().completed),
                        asValue(static_cast<int>(moment.ending.end)),
                        playback.snapshot().bytesInFlight().value_or(-1)});
        const QRectF bounds = stage.layout().bounds;
        picture.fill(Qt::white);
        QPainter painter(&picture);
        painter.scale(picture.width() / bounds.width(), picture.height() / bounds.height());
        painter.translate(-bounds.topLeft());
        stage.paint(Canvas(painter, Palette::light()), moment);
    }

    std::vector<double> numbers;
    QImage picture{640, 360, QImage::Format_RGB32};
};

void playFrames(Playback& playback, int frames) {
    for (int count = 0; count < frames; ++count) {
        playback.advance(frame);
    }
}

} // namespace

class RewindTest : public QObject {
    Q_OBJECT

private slots:
    void aSeekEqualsPlayingToIt_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<int>("seed");
        for (const Example& example : builtInExamples()) {
            QTest::newRow(std::string(example.name).c_str())
                << QString::fromUtf8(example.name) << 0;
        }
        for (int seed = 1; seed <= 25; ++seed) {
            QTest::addRow("random flow %d", seed) << QString() << seed;
        }
    }
    void aSeekEqualsPlayingToIt() {
        QFETCH(QString, example);
        QFETCH(int, seed);
        Playback playback(seed > 0 ? randomFlow(FlowShape::anyGraph, seed)
                                   : loadScenario(example.toStdString()),
                          false);
        std::mt19937 random(seed);
        std::vector<std::tuple<Nanos, Sight, QList<QPointF>>> seen;
        for (int stop = 0; stop < 5 && !playback.isOver(); ++stop) {
            playFrames(playback, 1 + static_cast<int>(random() % 60));
            set(playback, Knob::maxForks, playback.scenario().graph.nodeCount() - 1,
                1 + (stop % 3));
            playback.setPaused(true);
            seen.emplace_back(playback.now(), Sight(playback),
                              throughputPlot({{&playback}}).lines[0].points);
            playback.setPaused(false);
        }
        std::ranges::shuffle(seen, random);
        for (const auto& [time, played, chart] : seen) {
            playback.seek(time);
            const Sight sought(playback);
            QCOMPARE(sought.numbers, played.numbers);
            QCOMPARE(sought.picture, played.picture);
            QCOMPARE(throughputPlot({{&playback}}).lines[0].points, chart);
        }
    }

    void aRunOnThreadsRewindsAndThenGoesOn() {
        Playback playback(loadScenario("six-stages"));
        playback.setSpeed(100);
        const auto reach = [&](Nanos time) {
            return waitUntil([&] {
                playback.advance(0.01);
                return playback.now() > time;
            });
        };
        QVERIFY(reach(40 * oneSecond));
        const Nanos end = playback.now();
        Playback simulated(loadScenario("six-stages"), false);
        simulated.skipTo(25 * oneSecond);
        playback.seek(25 * oneSecond);
        QVERIFY(playback.isRewound());
        QCOMPARE(Sight(playback).picture, Sight(simulated).picture);
        QVERIFY(reach(end + (10 * oneSecond)));
        QVERIFY(!playback.isRewound());
        // A thread may not be back yet from work that ends at this very instant.
        playback.seek(playback.now() - 1);
        simulated.skipTo(playback.now());
        QCOMPARE(playback.moment().rules().counts().started,
                 simulated.moment().rules().counts().started);
    }

    void itStepsByEventBothWays() {
        Playback playback(readScenario(chain({"time=2", "time=3"}, "wip=1").toStdString(), "test"),
                          false);
        playback.skipTo(11 * oneSecond);
        for (const int seconds : {10, 7, 5, 2, 0, 0}) {
            playback.stepBack();
            QCOMPARE(playback.now(), seconds * oneSecond);
        }
        for (const int seconds : {2, 5, 7, 10, 11, 12, 15}) {
            playback.step();
            QCOMPARE(playback.now(), seconds * oneSecond);
        }
    }

    void aBranchWithNoChangeHasTheSameFuture() {
        for (int seed = 1; seed <= 60; ++seed) {
            Playback playback(randomFlow(FlowShape::anyGraph, seed), false);
            playFrames(playback, 80);
            playback.seek(playback.now() * (seed % 7) / 7);
            const auto original = playback.branch();
            QVERIFY(!playback.isRewound());
            for (int count = 0; count < 200; ++count) {
                playback.advance(frame);
                original->advanceBeside(playback, frame);
            }
            QCOMPARE(Sight(playback).numbers, Sight(*original).numbers);
        }
    }

    void aBranchKeepsAGapThatANewRateHasShortened() {
        Playback playback(readScenario(chain({"work='arrival', time=1000", ""}).toStdString(), ""),
                          false);
        playback.skipTo(500 * oneSecond);
        set(playback, Knob::time, 0, 10e9);
        playback.skipTo(600 * oneSecond);
        playback.seek(502 * oneSecond);
        const auto original = playback.branch();
        playback.skipTo(600 * oneSecond);
        // At 505 s, and every 10 s from then on.
        QCOMPARE(playback.moment().rules().counts().completed, 10);
    }

    void aRunawayStopsEarlyAndSaysWhy() {
        Playback playback(loadScenario("uncoordinated", {"Producer.max_forks=64"}), false);
        playback.setSpeed(100);
        while (!playback.isOver()) {
            playback.advance(frame);
        }
        VERIFY_CONTAINS(playback.moment().ending.reason.c_str(), "Bound the link that runs away");
        QVERIFY(playback.moment().rules().partsInFlight() < 600'000);
        playback.seek(0);
        playback.seek(never);
        QVERIFY(playback.isOver());
    }

    void aBranchChangesOnlyItsOwnFuture() {
        Playback playback(loadScenario("one-to-one", {"wip=1"}), false);
        playback.skipTo(100 * oneSecond);
        playback.seek(40 * oneSecond);
        const auto original = playback.branch();
        set(playback, Knob::trays, 0, 2);
        playback.skipTo(140 * oneSecond);
        original->skipTo(140 * oneSecond);
        // An item every 2 s, or from 42 s on one every second.
        QCOMPARE(original->moment().rules().counts().completed, 70);
        QCOMPARE(playback.moment().rules().counts().completed, 20 + 99);
        playback.seek(30 * oneSecond);
        QCOMPARE(playback.moment().rules().counts().completed, 15);
    }

    void skippingEndsInTheSteadyState() {
        // The queue takes 200 s to fill, after which an item waits for 100 others of 2 s each.
        Playback playback(loadScenario("slow-consumer", {"wip=100"}), false);
        QVERIFY(playback.skipToSteadyState());
        QCOMPARE(playback.moment().figures.meanLeadTime, 200.0 * oneSecond);
        QCOMPARE(playback.moment().figures.throughputPerSecond, 0.5);
    }

    void historyHoldsAnHourOfEveryExample() {
        for (const Example& example : builtInExamples()) {
            Playback playback(example.load(), false);
            QVERIFY(playback.skipTo(static_cast<Nanos>(3600 * playback.timeScale() * oneSecond)));
            QVERIFY2(playback.timeline().begin() == 0, std::string(example.name).c_str());
        }
    }

    void beyondItsMemoryTheOldestHistoryGoes() {
        constexpr std::size_t mostBytes = 16 << 20;
        const Scenario scenario = loadScenario("one-to-one");
        Timeline timeline(scenario, mostBytes);
        RunDriver driver(scenario);
        for (Nanos time = 0; time <= 400'000 * oneSecond; time += 1'000 * oneSecond) {
            driver.catchUpWith(time);
            const RunDriver::Progress progress = driver.advance(0);
            timeline.append(progress.log, progress.now);
            timeline.playTo(never, nullptr);
            QVERIFY(timeline.bytes() <= mostBytes);
        }
        QVERIFY(timeline.begin() > 0 && timeline.begin() < 390'000 * oneSecond);
        for (const Nanos time : {Nanos{0}, 395'000 * oneSecond, timeline.begin() + oneSecond}) {
            timeline.seek(time);
            QCOMPARE(timeline.now(), std::max(time, timeline.begin()));
            QCOMPARE(timeline.shown().replay().rules().counts().completed,
                     (timeline.now() / oneSecond) - 1);
        }
    }
};

TEST_SUITE(RewindTest)
#include "rewind_test.moc"
