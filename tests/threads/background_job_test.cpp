#include "analysis/verdict.h"
#include "background/background_job.h"
#include "scenario/reader.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QSignalSpy>

using namespace kanbanflow;

class BackgroundJobTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLatestJobDeliversAndOnTheOwnersThread() {
        BackgroundJob job;
        std::vector<double> throughputs;
        std::thread::id deliveryThread;
        for (const char* wip : {"wip=5", "wip=3", "wip=2", "wip=1"}) {
            job.start([&, scenario = loadScenario("one-to-one", {wip})](
                          const std::stop_token& stop, const BackgroundJob::Post& post) {
                post([&, verdict = verdictOn(scenario, {2'000, stop})] {
                    throughputs.push_back(verdict.estimate.throughput.value);
                    deliveryThread = std::this_thread::get_id();
                });
            });
        }
        QTRY_VERIFY_WITH_TIMEOUT(!job.isBusy(), getTimeoutMs());
        // With one tray, two steps of 1 s take turns.
        QCOMPARE(throughputs.size(), 1U);
        QCOMPARE(throughputs.front(), 0.5);
        QVERIFY(deliveryThread == std::this_thread::get_id());
    }

    void cancelAndDestructionStopARunningJobAndDropItsResult() {
        std::atomic<int> begunCount = 0;
        std::atomic<int> stoppedCount = 0;
        bool isDelivered = false;
        const auto runUntilStopped = [&](const std::stop_token& stop,
                                         const BackgroundJob::Post& post) {
            post([&] { isDelivered = true; });
            ++begunCount;
            stoppedCount += waitUntil([&] { return stop.stop_requested(); }) ? 1 : 0;
        };
        {
            BackgroundJob job;
            job.start(runUntilStopped);
            QVERIFY(waitUntil([&] { return begunCount == 1; }));
            job.cancel();
            QCoreApplication::processEvents();
            job.start(runUntilStopped);
            QVERIFY(waitUntil([&] { return begunCount == 2; }));
        }
        QCoreApplication::processEvents();
        QCOMPARE(stoppedCount, 2);
        QVERIFY(!isDelivered);
        QVERIFY(!BackgroundJob::isAnyBusy());
    }

    void anExceptionIsReported() {
        BackgroundJob job;
        const QSignalSpy failures(&job, &BackgroundJob::failed);
        job.start([](const std::stop_token&, const BackgroundJob::Post&) {
            throw std::runtime_error("disk full");
        });
        QTRY_VERIFY_WITH_TIMEOUT(!job.isBusy(), getTimeoutMs());
        QCOMPARE(failures.value(0).value(0).toString(), "disk full");
    }
};

TEST_SUITE(BackgroundJobTest)
#include "background_job_test.moc"
