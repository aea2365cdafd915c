#include "scenario/reader.h"
#include "scenario/timed_work.h"
#include "support/command.h"
#include "support/suite.h"

#include "engine/ending.h"
#include "engine/simulator.h"

using namespace kanbanflow;

namespace {

/// A flow on the virtual clock, with a user's verbs.
class Bench {
public:
    explicit Bench(const QString& toml)
        : run_(makeRun(readScenario(toml.toStdString(), "test"), nullptr)) {
        runTo(0);
    }

    void runTo(double seconds) {
        const auto time = static_cast<Nanos>(seconds * oneSecond);
        Simulator(*run_).playUntil(time);
        run_->moveTo(time);
    }
    void set(Knob knob, std::int32_t target, double value, std::int32_t detail = none) {
        run_->apply({knob, target, value, detail});
        Simulator(*run_).playUntil(run_->now());
    }

    const Rules* operator->() const { return &run_->rules(); }
    End end() const { return endingOf(*run_).end; }
    std::vector<Card> upstream() const {
        return {run_->rules().link(0).upstream.begin(), run_->rules().link(0).upstream.end()};
    }
    std::vector<int> hungForks(NodeId node) const {
        std::vector<int> forks;
        for (const JobId job : run_->rules().node(node).hung) {
            forks.push_back(run_->rules().job(job).fork);
        }
        return forks;
    }

private:
    std::unique_ptr<Run> run_;
};

} // namespace

class LiveChangesTest : public QObject {
    Q_OBJECT

private slots:
    void aNewArrivalRateActsOnTheGapUnderWay() {
        const auto guests = [](const char* cv, int seed) {
            return runText(chain({QString("work='arrival', time='2h', cv=%1").arg(cv), "time=10"},
                                 {}, "cue=[{at='1h', set={'a.time'='1/min'}}]"),
                           QString("--until 2h --seed %1").arg(seed))["started"]
                .toInt();
        };
        // Half of the gap is left, which is now half a minute.
        QCOMPARE(guests("0", 1), 60);
        int sum = 0;
        for (int seed = 1; seed <= 400; ++seed) {
            sum += guests("1", seed);
        }
        // Poisson, with a mean of 0.5 + 60; the margin is three standard errors.
        COMPARE_WITHIN(sum / 400.0, 60.5, 0.02);
    }
    void moreTraysAndForksAreUsedAtOnce() {
        Bench flow(chain({"max_forks=2", ""}, "wip=1"));
        flow.runTo(0.5);
        flow.set(Knob::trays, 0, 3);
        QCOMPARE(flow->node(0).working, 2);
        flow.set(Knob::maxForks, 0, 3);
        QCOMPARE(flow->node(0).working, 3);
    }

    void idleTraysRetireHighestFirstAndNewOnesTakeTheLowestCards() {
        Bench flow(chain({"", ""}, "wip=5"));
        flow.runTo(2.5);
        QCOMPARE(flow.upstream(), (std::vector{3, 4, 0}));
        flow.set(Knob::trays, 0, 3);
        QCOMPARE(flow.upstream(), (std::vector{0}));
        flow.set(Knob::trays, 0, 2);
        flow.set(Knob::trays, 0, 4);
        QCOMPARE(flow.upstream(), (std::vector{0, 3}));
    }

    void busyTraysRetireWhenTheyAreEmptyAndNothingIsLost() {
        Bench flow(chain({"time=0.1", "time=1"}, "wip=4"));
        flow.runTo(0.9);
        flow.set(Knob::trays, 0, 0);
        QCOMPARE(flow->link(0).toRetire(), 4);
        flow.runTo(2.1);
        QCOMPARE(flow->link(0).toRetire(), 2);
        flow.runTo(10);
        QCOMPARE(flow->counts().completed, 4);
        QCOMPARE(flow.end(), End::halted);
        flow.set(Knob::trays, 0, 1);
        flow.runTo(11.1);
        QCOMPARE(flow->counts().completed, 5);
    }

    void busyForksFinishTheirWorkBeforeTheyRetire() {
        Bench flow(chain({"max_forks=3"}));
        flow.runTo(0.5);
        flow.set(Knob::maxForks, 0, 0);
        QCOMPARE(flow->node(0).working, 3);
        flow.runTo(5);
        QCOMPARE(flow->counts().completed, 3);
        QCOMPARE(flow.end(), End::halted);
    }

    void aNewTimeAppliesToWorkThatStartsAfterwards() {
        Bench flow(chain({"time=10"}));
        flow.runTo(1);
        flow.set(Knob::time, 0, 2e9);
        flow.runTo(9.9);
        QCOMPARE(flow->counts().completed, 0);
        flow.runTo(14);
        QCOMPARE(flow->counts().completed, 3);
    }

    void theNextForksToFinishHangUntilTheNumberIsLowered() {
        Bench flow(chain({"max_forks=3, items=3"}));
        flow.set(Knob::stalled, 0, 2);
        flow.runTo(5);
        QCOMPARE(flow.hungForks(0), (std::vector{0, 1}));
        QCOMPARE(flow->counts().completed, 1);
        flow.set(Knob::stalled, 0, 1);
        QCOMPARE(flow.hungForks(0), (std::vector{1}));
        flow.set(Knob::stalled, 0, 0);
        QCOMPARE(flow.end(), End::done);
    }

    void aForkCanBeSingledOut() {
        Bench flow(chain({"max_forks=3"}));
        flow.set(Knob::stalled, 0, 1, 2);
        flow.runTo(1);
        QCOMPARE(flow.hungForks(0), (std::vector{2}));
        flow.set(Knob::stalled, 0, 2, 1);
        flow.runTo(2);
        flow.set(Knob::stalled, 0, 1, 1);
        flow.runTo(5);
        QCOMPARE(flow.hungForks(0), (std::vector{2}));
    }

    void aCueComesBeforeTheWorkThatEndsAtItsInstant() {
        const auto report = runText(chain({"items=5"}, {}, "cue=[{at=2, set={a.stalled=1}}]"));
        QCOMPARE(report["completed"], 1);
        QCOMPARE(report["end"], "halted");
    }

    void aCueThatIsStillToComeKeepsAHaltedFlowAlive() {
        const auto report = runText(chain(
            {"items=2", ""}, "wip=0", "cue=[{at='1min', set={wip=2}}, {at='1h', caption='late'}]"));
        QCOMPARE(report["end"], "done");
        QCOMPARE(report["elapsed_s"], 63);
    }

    void changingOneNodeLeavesTheOthersDrawsAlone() {
        const auto timeWorked = [](const QString& options) {
            const auto report = runText(chain({"cv=1", "cv=1"}), "--items 50 " + options);
            return named(report, "a")["working"].toDouble() * report["elapsed_s"].toDouble();
        };
        QCOMPARE(timeWorked("--set b.cv=0.3 --set b.max_forks=4 --set wip=9"), timeWorked(""));
        QVERIFY(!qFuzzyCompare(timeWorked("--seed 2"), timeWorked("")));
    }
};

TEST_SUITE(LiveChangesTest)
#include "live_changes_test.moc"
