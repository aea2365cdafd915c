#include "scenario/reader.h"
#include "scenario/timed_work.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "support/waiting.h"

#include "engine/runner.h"

using namespace kanbanflow;

namespace {

std::unique_ptr<Run> runOf(const QString& toml) {
    return makeRun(readScenario(toml.toStdString(), "test"), nullptr);
}

Nanos timeOf(Runner& runner) {
    return runner.inspect([](const Run& run) { return run.now(); });
}

} // namespace

class RunnerTest : public QObject {
    Q_OBJECT

private slots:
    void eachWorkingForkHasAThread() {
        const auto run = runOf(chain({"time='1h', max_forks=12"}));
        Runner runner(*run);
        QVERIFY(waitUntil([&] { return runner.threadCount() == 12 + 1; }));
    }

    void aThousandAsyncForksNeedNoMoreThreadsThanOne() {
        const auto threadsFor = [](int forks) {
            const auto run = runOf(chain(
                {QString("cv=1, work='async', items=%1, max_forks=%2").arg(3 * forks).arg(forks)}));
            Runner runner(*run, {.speed = 200});
            runner.waitForEnd();
            return runner.inspect([&](const Run& ended) {
                return ended.rules().counts().completed;
            }) == 3LL * forks
                       ? runner.threadCount()
                       : none;
        };
        QCOMPARE(threadsFor(1), 1);
        QCOMPARE(threadsFor(1000), 1);
    }

    void timedWorkTakesItsTime() {
        const auto run = runOf(chain({"time='20ms', items=4", "time='20ms'"}));
        const auto begun = WallClock::now();
        Runner(*run).waitForEnd();
        QVERIFY(WallClock::now() - begun >= std::chrono::milliseconds(100));
        QCOMPARE(run->now(), oneSecond / 10);
    }

    void pauseFreezesFlowTimeAndStepPlaysOneInstant() {
        const auto run = runOf(chain({"time='1h'", "time='90min'"}));
        const ThreadProbe threads;
        Runner runner(*run, {.speed = 1e6, .paused = true});
        QVERIFY(threads.waitUntilParked());
        QCOMPARE(timeOf(runner), 0);
        for (const int minutes : {60, 120, 150}) {
            runner.step();
            QVERIFY(waitUntil([&] {
                return runner.inspect(
                    [&](const Run& now) { return now.nextDue() > oneSecond * 60 * minutes; });
            }));
            QCOMPARE(timeOf(runner), oneSecond * 60 * minutes);
        }
    }

    void anIdleOrPausedRunnerUsesNoCpu_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<bool>("paused");
        QTest::newRow("halted") << chain({"", ""}, "wip=0") << false;
        QTest::newRow("done") << chain({"time='1ms', items=5", "time='1ms'"}) << false;
        QTest::newRow("asleep at work") << chain({"time='1h', max_forks=8"}) << false;
        QTest::newRow("paused while burning")
            << chain({"time='1ms', work='cpu', max_forks=2", "time='1ms'"}) << true;
    }

    void anIdleOrPausedRunnerUsesNoCpu() {
        QFETCH(const QString, flow);
        QFETCH(const bool, paused);
        const auto run = runOf(flow);
        const ThreadProbe threads;
        Runner runner(*run);
        QVERIFY(!paused || waitUntil([&] { return timeOf(runner) > oneSecond / 100; }));
        runner.setPace({.paused = paused});
        QVERIFY(threads.waitUntilParked());
    }

    void cpuWorkBurnsACoreAndStillStopsAtOnce() {
        const auto run = runOf(chain({"time='10h', work='cpu'"}));
        const ThreadProbe threads;
        const Runner runner(*run);
        // Threads that sleep would not use this much in all ten hours.
        QVERIFY(waitUntil([&] { return threads.getCpuTime() > std::chrono::milliseconds(50); }));
    }
};

TEST_SUITE(RunnerTest)
#include "runner_test.moc"
