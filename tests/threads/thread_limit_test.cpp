// What happens when the system cannot start a thread.

#include "analysis/parallel.h"
#include "background/background_job.h"
#include "library_support.h"
#include "playback/playback.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <QScopeGuard>
#include <QSignalSpy>

#include <dlfcn.h>

using namespace kanbanflow;

namespace {

constexpr int noThreadLimit = std::numeric_limits<int>::max();
std::atomic<int> startableThreadCount = noThreadLimit;

auto limitThreadStarts(int count) {
    startableThreadCount = count;
    return qScopeGuard([] { startableThreadCount = noThreadLimit; });
}

} // namespace

/// Replaces the C library's function in this program. RLIMIT_NPROC would not bind root.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*run)(void*), void* argument) noexcept {
    static const auto original =
        reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    return startableThreadCount-- > 0 ? original(thread, attributes, run, argument) : EAGAIN;
}

class ThreadLimitTest : public QObject {
    Q_OBJECT

private slots:
    void startThrowsWithoutATimerThreadOrAWorkerAndCanBeRepeated() {
        for (const int threadCount : {0, 1}) {
            Flow flow;
            flow.link(flow.source("source", number, {.items = 5}), flow.node("sink", number));
            {
                const auto limit = limitThreadStarts(threadCount);
                QVERIFY_THROWS_EXCEPTION(std::system_error, flow.start());
            }
            QCOMPARE(flow.run().completed, 5);
        }
    }

    void oneWorkerFinishesAFlowOfManyForks() {
        Flow flow;
        flow.link(flow.source("source", number, {.items = 50}),
                  flow.node("sink", number, {.maxForks = 8}));
        const auto limit = limitThreadStarts(2);
        QCOMPARE(flow.run().completed, 50);
    }

    void aPlaybackFallsBackToTheVirtualClock() {
        const auto limit = limitThreadStarts(0);
        Playback playback(readScenario(chain({"", ""}, "wip=2", "pace=1").toStdString(), "test"));
        VERIFY_CONTAINS(QString::fromStdString(playback.whyVirtual()),
                        "No thread could be started");
        playback.advance(10);
        // Two steps of 1 s each: the first item ends at 2 s, and then one each second.
        QCOMPARE(playback.moment().rules().counts().completed, 9);
    }

    void anAnalysisRunsOnTheCallingThread() {
        const auto limit = limitThreadStarts(0);
        std::atomic<int> callCount = 0;
        forEachInParallel(10, [&](std::size_t) { ++callCount; });
        QCOMPARE(callCount, 10);
    }

    void aBackgroundJobReportsTheFailure() {
        BackgroundJob job;
        const QSignalSpy failures(&job, &BackgroundJob::failed);
        const auto limit = limitThreadStarts(0);
        job.start([](const std::stop_token&, const BackgroundJob::Post&) {});
        QCOMPARE(failures.count(), 1);
        QVERIFY(!job.isBusy());
    }
};

TEST_SUITE(ThreadLimitTest)
#include "thread_limit_test.moc"
