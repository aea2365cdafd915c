#include "history/replay.h"
#include "scenario/timed_work.h"
#include "support/fixtures.h"
#include "support/law_checker.h"
#include "support/random_flow.h"
#include "support/suite.h"

#include "engine/ending.h"
#include "engine/runner.h"
#include "engine/simulator.h"
#include "support/sampling.h"

#include <random>

using namespace kanbanflow;

Q_DECLARE_METATYPE(FlowShape)

namespace {

/// A flow second lasts 0.2 ms.
constexpr Pace brisk{.speed = 5'000};

struct Checked {
    explicit Checked(const Scenario& scenario)
        : laws(scenario.graph),
          items(std::ranges::fold_left(scenario.graph.nodes, 0,
                                       [](std::int64_t sum, const NodeSpec& node) {
                                           return sum + (node.items == unlimited ? 0 : node.items);
                                       })) {
        observers.add(laws);
        observers.add(recorder);
        run = makeRun(scenario, &observers);
    }

    /// What is wrong with the run, now that it should be over.
    QString verdict() const {
        const Ending ending = endingOf(*run);
        if (!laws.breach.empty() || ending.end != End::done) {
            return QString::fromStdString(laws.breach.empty() ? "not done: " + ending.reason
                                                              : laws.breach);
        }
        return run->rules().counts().started == items ? QString() : "not every item was started";
    }

    LawChecker laws;
    InputLogger recorder;
    Observers observers;
    std::int64_t items;
    std::unique_ptr<Run> run;
};

#define VERIFY_LAWFUL(checked, seed)                                                               \
    QVERIFY2((checked).verdict().isEmpty(),                                                        \
             qPrintable(QString("seed %1: %2").arg(seed).arg((checked).verdict())))

} // namespace

class LawsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<FlowShape>("shape");
        QTest::newRow("kanban chains") << FlowShape::kanbanChain;
        QTest::newRow("any graph") << FlowShape::anyGraph;
        QTest::newRow("all the rules") << FlowShape::allRules;
    }

    void holdOnTheVirtualClock() {
        QFETCH_GLOBAL(const FlowShape, shape);
        for (unsigned seed = 0; seed < chooseSize(600U, 120U); ++seed) {
            const Checked checked(randomFlow(shape, seed));
            Simulator(*checked.run).playUntil(never);
            VERIFY_LAWFUL(checked, seed);
        }
    }

    void realThreadsAndTheReplayGiveTheSimulatorsEvents() {
        QFETCH_GLOBAL(const FlowShape, shape);
        for (unsigned seed = 1'000; seed < chooseSize(1'060U, 1'020U); ++seed) {
            const Scenario scenario = randomFlow(shape, seed);
            const Checked simulated(scenario);
            Simulator(*simulated.run).playUntil(never);
            Checked threaded(scenario);
            Runner(*threaded.run, brisk).waitForEnd();
            VERIFY_LAWFUL(threaded, seed);
            QCOMPARE(threaded.laws.fingerprint, simulated.laws.fingerprint);

            LawChecker replayed(scenario.graph);
            InputLog::Place place;
            Replay(std::make_shared<Topology>(scenario.graph))
                .play(threaded.recorder.collect(), place, never, replayed);
            QCOMPARE(replayed.fingerprint, simulated.laws.fingerprint);
        }
    }

    void holdWhileAnotherThreadChangesSettingsPaceAndClock() {
        QFETCH_GLOBAL(const FlowShape, shape);
        for (unsigned seed = 2'000; seed < chooseSize(2'060U, 2'020U); ++seed) {
            Scenario scenario = randomFlow(shape, seed);
            const std::vector<Cue> changes = std::exchange(scenario.cues, {});
            const Checked checked(scenario);
            std::mt19937 random(seed);
            auto runner = std::make_unique<Runner>(*checked.run, brisk);
            for (const Cue& change : changes) {
                std::this_thread::sleep_for(std::chrono::microseconds(random() % 400));
                runner->apply(change.settings);
                if (const auto whim = random() % 8; whim == 0) {
                    runner->setPace({brisk.speed, true});
                    runner->step();
                    runner->setPace(brisk);
                } else if (whim == 1) {
                    runner.reset();
                    Simulator(*checked.run).step();
                    runner = std::make_unique<Runner>(*checked.run, brisk);
                }
            }
            runner->waitForEnd();
            runner.reset();
            VERIFY_LAWFUL(checked, seed);
        }
    }
};

TEST_SUITE(LawsTest)
#include "laws_test.moc"
