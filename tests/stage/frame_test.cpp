#include "watched.h"

#include "lesson/loaded_file.h"
#include "playback/step_playback.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/random_flow.h"
#include "support/sampling.h"
#include "support/suite.h"

#include <random>

using namespace kanbanflow;

namespace {

constexpr std::size_t compact = 2;

/// Plays, perhaps with a slider moved now and then, and pauses. Returns the first fault.
QString firstFault(Watched& watched, int frames, std::optional<unsigned> sliders = {}) {
    std::mt19937 random(sliders.value_or(0));
    const Graph graph = watched.flow->scenario().graph;
    constexpr int framesToRest = 360;
    for (int count = 0;
         count <= frames || (watched.stage.isMoving() && count < frames + framesToRest); ++count) {
        if (count == frames) {
            watched.flow->setPaused(true);
        } else if (sliders && count < frames && random() % 20 == 0) {
            const bool onLink = !graph.links.empty() && random() % 2 == 0;
            const auto id =
                static_cast<int>(random() % (onLink ? graph.links.size() : graph.nodes.size()));
            if (!onLink || graph.links[id].policy != Policy::unbounded) {
                watched.flow->apply(std::array{Setting{onLink ? Knob::trays : Knob::maxForks, id,
                                                       static_cast<double>(random() % 9)}});
            }
        }
        watched.advance(count < frames ? 2 * Watched::frameTime : Watched::frameTime);
        if (const QString fault = faultIn(watched); !fault.isEmpty()) {
            return QString("frame %1: %2").arg(count).arg(fault);
        }
    }
    return faultAtRest(watched);
}

#define VERIFY_TRUE_FRAMES(name, ...)                                                              \
    if (const QString fault = firstFault(__VA_ARGS__); !fault.isEmpty()) {                         \
        QFAIL(qPrintable(QString("%1, %2").arg(name).arg(fault)));                                 \
    }

} // namespace

class FrameTest : public QObject {
    Q_OBJECT

    static void addSpeeds() {
        QTest::addColumn<double>("speed");
        QTest::addColumn<bool>("sliders");
        QTest::newRow("1x") << 1.0 << false;
        QTest::newRow("4x") << 4.0 << false;
        QTest::newRow("2x with sliders") << 2.0 << true;
        QTest::newRow("25x with sliders") << 25.0 << true;
    }

private slots:
    void everyFrameOfEveryExampleIsTrue_data() { addSpeeds(); }
    void everyFrameOfEveryExampleIsTrue() {
        QFETCH(const double, speed);
        QFETCH(const bool, sliders);
        for (const Example& example : sampleEvery(4, builtInExamples())) {
            for (const std::size_t level : {std::size_t{0}, compact}) {
                Watched watched(loadScenario(std::string(example.name)), level);
                watched.flow->setSpeed(speed);
                VERIFY_TRUE_FRAMES(QString::fromUtf8(example.name) +
                                       (level == 0 ? " close" : " compact"),
                                   watched, 360, sliders ? std::optional(1U) : std::nullopt)
            }
        }
    }

    void everyFrameOfEveryLessonIsTrue() {
        for (const Example& lesson : sampleEvery(8, builtInLessons())) {
            for (const Step& step : LoadedFile(lesson.source()).lesson.value_or(Lesson{}).steps) {
                for (const std::size_t level : {std::size_t{0}, compact}) {
                    Watched watched(playbackFor(step), level);
                    VERIFY_TRUE_FRAMES(QString::fromStdString(step.title), watched, 180)
                }
            }
        }
    }

    void everyFrameOfRandomFlowsIsTrue_data() { addSpeeds(); }
    void everyFrameOfRandomFlowsIsTrue() {
        QFETCH(const double, speed);
        QFETCH(const bool, sliders);
        for (const unsigned seed : sampleEvery(8, std::views::iota(0U, 90U))) {
            Scenario scenario = randomFlow(seed >= 45      ? FlowShape::allRules
                                           : seed % 5 == 0 ? FlowShape::kanbanChain
                                                           : FlowShape::anyGraph,
                                           seed);
            scenario.graph.nodes.front().items = seed < 45 ? unlimited : 200;
            Watched watched(scenario, seed % levels.size());
            watched.flow->setSpeed(speed);
            VERIFY_TRUE_FRAMES(QString("seed %1").arg(seed), watched, 240,
                               sliders ? std::optional(seed) : std::nullopt)
        }
    }

    void travelTakesAtMostAFifthOfAJob() {
        // With one tray, each job waits for a whole trip.
        for (const double speed : {0.5, 1.0, 2.0}) {
            Watched watched(loadScenario("one-to-one", {"wip=1", "pace=500ms"}));
            watched.flow->setSpeed(speed);
            std::array<double, 2> frames{};
            for (int count = 0; count < 1200; ++count) {
                watched.advance();
                frames.at(watched.says("tray coming") ? 1 : 0) += 1;
                QVERIFY(watched.says("tray coming") != watched.says("working"));
            }
            QVERIFY2(frames[1] > 0 && frames[1] / 1200 <= 0.2,
                     qPrintable(QString::number(frames[1] / 1200)));
        }
    }

    void aBarStartsAtDockingAndEndsWithTheJob() {
        Watched watched(readScenario(chain({"time=2", "time=4"}, "wip=1").toStdString(), "test"));
        const auto consumer = [&] { return watched.frame.nodes[1].forks[0]; };
        while (consumer().state != ForkState::working) {
            watched.advance();
        }
        const double docked = toSeconds(watched.flow->now());
        QVERIFY(docked > 2.1 && consumer().progress == 0.0);
        watched.play(3);
        COMPARE_WITHIN(consumer().progress.value_or(0), 3 / (6 - docked), 1e-3);
    }

    void aMiddleNodeCarriesOneProductFromTrayToTray() {
        Watched watched(
            readScenario(chain({"time=1", "time=4", "time=1"}, "wip=1").toStdString(), "test"));
        const NodeCard& card = watched.stage.layout().nodes[1];
        const auto productX = [&] {
            return std::ranges::find_if(watched.frame.trays,
                                        [](const TrayPicture& tray) { return tray.item == 1; })
                ->centre.x();
        };
        watched.play(1.5);
        QVERIFY(productX() < card.slotText(0).left() + 10);
        watched.play(3.48);
        COMPARE_WITHIN(productX(), card.outputPlace(0, 0).x(), 0.01);
    }

    void aFastFlowStreamsAndAPauseShowsItsTraysAgain() {
        Watched watched(loadScenario("kanban-3-3-6"));
        for (const double speed : {1, 100, 1, 10}) {
            watched.flow->setSpeed(speed);
            watched.play(3);
            QCOMPARE(watched.frame.links[0].isFlowing, speed > 1);
        }
        watched.flow->setPaused(true);
        watched.play(0.1);
        QVERIFY(!watched.frame.links[0].isFlowing);
        QCOMPARE(faultAtRest(watched), "");
    }

    void onlyTheLinkThatIsTooQuickFlows() {
        Watched watched(readScenario(
            graph({"a time=0.02", "b time=0.02", "c time=4", "d time=4"}, {"a b wip=1", "c d"})
                .toStdString(),
            "test"));
        watched.play(6);
        QVERIFY(watched.frame.links[0].isFlowing && !watched.frame.links[1].isFlowing);
    }

    void retiringTraysAreCountedAndSeenToGo() {
        Watched watched(loadScenario("slow-consumer", {"pace=1s"}));
        watched.play(20.5);
        watched.flow->apply(std::array{Setting{Knob::trays, 0, 4}});
        watched.advance();
        QVERIFY(watched.says("2 still to retire"));
        watched.play(0.52);
        QCOMPARE(std::ranges::count(watched.frame.trays, true, &TrayPicture::retires), 1);
        QVERIFY(watched.says("1 still to retire"));
    }

    void earlyPartsWaitOnTheJoinsShelf() {
        Watched watched(loadScenario(
            "translate-and-zip", {"To German.max_forks=0", "Read-To German.wip=20", "pace=1s"}));
        watched.play(60);
        QCOMPARE(watched.frame.nodes[3].shelved, 20);
        QVERIFY(
            watched.says("+" + QString::number(20 - std::ranges::count(watched.frame.trays,
                                                                       TrayPicture::State::shelved,
                                                                       &TrayPicture::state))));
    }

    void theStageDiscoversAProceduresEdges() {
        Scenario scenario = loadScenario("procedural");
        std::ranges::for_each(scenario.graph.links, [](LinkSpec& link) { link.from.clear(); });
        Watched watched(scenario);
        watched.play(40);
        // One queue for each of the five blocks, and no loop.
        QCOMPARE(watched.frame.links.size(), 5U);
    }

    void longQueuesAreCountedInTheirBadges() {
        for (const Scenario& scenario :
             {loadScenario("uncoordinated"), loadScenario("one-to-one", {"wip=100000"})}) {
            Watched watched(scenario);
            QCOMPARE(firstFault(watched, 200), "");
            QVERIFY(watched.frame.trays.size() < 30);
        }
    }

    void aFigureThatSettlesSaysWhereItIsHeading() {
        // The queue takes a while to fill. Then six trays at one item in 2 s take 12 s each.
        Playback flow(loadScenario("slow-consumer", {"pace=1s"}), false);
        const Figure leadTime = figureNamed("lead_time", flow.scenario()).value();
        flow.setVerdict(verdictOn(flow.scenario(), decidingEffort(flow.scenario())));
        flow.skipTo(10 * oneSecond);
        COMPARE_WITHIN(flow.moment().headingOf(leadTime).value_or(0), 12e9, 1e-3);
        flow.skipTo(70 * oneSecond);
        QVERIFY(!flow.moment().headingOf(leadTime));
        // The old verdict says nothing of new settings.
        flow.apply(std::array{Setting{Knob::trays, 0, 2}});
        QVERIFY(!flow.moment().headingOf(leadTime));
    }
};

TEST_SUITE(FrameTest)
#include "frame_test.moc"
