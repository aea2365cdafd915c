// What a real program needs at the edges of a flow: pushing, pulling, stopping and measuring.

#include "library_support.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <kanbanflow/procedural_flow.h>

#include <latch>
#include <thread>

using namespace kanbanflow;
using namespace std::chrono_literals;

namespace {

void waitFor(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
}

} // namespace

class LibraryPortsTest : public QObject {
    Q_OBJECT

private slots:
    void whatManyThreadsPushIsPulledOnce() {
        for (const std::size_t capacity : {0, 1, 16}) {
            // A waiting inlet or outlet must not take the only thread.
            Flow flow({.threads = 1});
            const auto in = flow.inlet<std::unique_ptr<int>>("in", capacity);
            const auto open = flow.node("open", [](std::unique_ptr<int> box) { return *box; });
            const auto out = flow.outlet<int>("out");
            flow.link(in, open);
            flow.link(open, out);
            flow.start();
            const std::jthread feeder([&] {
                std::vector<std::jthread> pushers;
                for (const int first : {1, 2, 3}) {
                    pushers.emplace_back([&, first] {
                        for (int next = first; next <= 600; next += 3) {
                            in.push(std::make_unique<int>(next));
                        }
                    });
                }
                pushers.clear();
                in.close();
            });
            QCOMPARE(sorted(out.results() | std::ranges::to<Numbers>()), oneTo(600));
            QCOMPARE(flow.wait().completed, 600);
            QVERIFY(!in.push(nullptr));
        }
    }

    void aFullFlowHoldsThePusherBackAndDrainingLosesNothing() {
        Flow flow;
        const auto in = flow.inlet<int>("in", 2);
        const auto out = flow.outlet<int>("out");
        flow.link(in, out, {.wip = 3});
        flow.start();
        // Three in trays, and two in the inlet.
        std::ranges::for_each(oneTo(5), [&](int next) { in.push(next); });
        int sixth = 6;
        QVERIFY(!in.tryPush(sixth));
        flow.drain();
        QCOMPARE(out.results() | std::ranges::to<Numbers>(), oneTo(5));
    }

    void anIdleInletHasStartedNoItem() {
        const ThreadProbe threads;
        Flow flow;
        const auto in = flow.inlet<int>("in");
        const auto out = flow.outlet<int>("out");
        flow.link(in, out);
        flow.start();
        for (const int pushedCount : {0, 1, 2}) {
            QVERIFY(threads.waitUntilBlocked());
            QCOMPARE(flow.summary().started, pushedCount);
            QCOMPARE(flow.summary().inFlight, 0);
            in.push(7);
            QCOMPARE(out.pull(), 7);
        }

        ProceduralFlow procedures;
        procedures.open();
        QVERIFY(threads.waitUntilBlocked());
        QCOMPARE(procedures.summary().started, 0);
        QCOMPARE(procedures.summary().inFlight, 0);
    }

    void idleInletsLeaveTheLimitInFlightToOthersAndKeepToIt() {
        const ThreadProbe threads;
        Flow flow({.maxInFlight = 1});
        const std::array inlets{flow.inlet<int>("a"), flow.inlet<int>("b"), flow.inlet<int>("c")};
        const auto out = flow.outlet<int>("out");
        for (const auto& inlet : inlets) {
            flow.link(inlet, out);
        }
        flow.start();
        QVERIFY(threads.waitUntilBlocked());
        for (const int index : {2, 1, 0}) {
            inlets.at(index).push(index);
            QVERIFY(threads.waitUntilBlocked());
            QCOMPARE(flow.summary().started, 1);
            QCOMPARE(flow.summary().inFlight, 1);
        }
        flow.drain();
        QCOMPARE(out.results() | std::ranges::to<Numbers>(), (Numbers{2, 1, 0}));
        QCOMPARE(flow.wait().completed, 3);
    }

    void cancellingMakesEverySubmittedFutureReadyWithoutWait() {
        ProceduralFlow flow;
        const Block block = flow.block("work", {.queue = 2});
        std::latch hasBegun(1);
        std::latch mayEnd(1);
        const auto local = std::make_shared<int>();
        const auto procedure = [&]() -> Task<> {
            const auto copy = std::shared_ptr<int>(local);
            co_await block.run([&] {
                hasBegun.count_down();
                mayEnd.wait();
            });
            co_await block.run([] {});
        };
        const auto isReady = [](const std::shared_future<void>& future) {
            return future.wait_for(0s) == std::future_status::ready;
        };
        flow.open();
        // One runs, two are queued at the block, one is held at the feed, and one has not started.
        std::vector<std::shared_future<void>> futures;
        for (int count = 0; count < 5; ++count) {
            futures.emplace_back(flow.submit(procedure()));
        }
        hasBegun.wait();
        flow.cancel();
        futures.emplace_back(flow.submit(procedure()));
        const bool areOthersReady =
            waitUntil([&] { return std::ranges::all_of(futures | std::views::drop(1), isReady); });
        const bool wasRunningOneReady = isReady(futures.front());
        mayEnd.count_down();
        QVERIFY(areOthersReady);
        QVERIFY(!wasRunningOneReady);
        QVERIFY(waitUntil([&] { return isReady(futures.front()); }));
        // A caller may now destroy what the procedures referred to.
        QCOMPARE(local.use_count(), 1);
        QVERIFY(flow.wait().cancelled);
        for (const auto& future : futures) {
            QVERIFY_THROWS_EXCEPTION(FlowCancelled, future.get());
        }
    }

    void cancellingFreesThoseWhoPushAndPull() {
        Flow flow;
        const auto in = flow.inlet<int>("in");
        const auto out = flow.outlet<int>("out");
        flow.link(in, out, {.wip = 1});
        flow.start();
        in.push(1);
        in.push(2);
        auto third = std::async(std::launch::async, [&] { return in.push(3); });
        flow.cancel();
        QVERIFY(!third.get());
        QVERIFY(flow.wait().cancelled);
        QVERIFY(!out.pull());
    }

    void aFailureIsNotTakenForTheEndOfTheResults() {
        Flow flow;
        const auto out = flow.outlet<int>("out");
        flow.link(flow.source("source",
                              [](int item) {
                                  return item < 3 ? item : throw std::runtime_error("disk full");
                              }),
                  out);
        flow.start();
        QCOMPARE(messageOf<std::runtime_error>(
                     [&] { std::ignore = out.results() | std::ranges::to<Numbers>(); }),
                 "disk full");
    }

    void aWaitingSourceEndsWithItsStopToken() {
        for (const auto stop : {&FlowControl::cancel, &FlowControl::drain}) {
            Flow flow;
            flow.source("listen", [](const std::stop_token& token, int item) -> std::optional<int> {
                waitFor(token);
                return item > 1 ? std::optional(item) : std::nullopt;
            });
            // A flow that is run again gets a new token.
            for (int run = 0; run < 2; ++run) {
                flow.start();
                QVERIFY(!flow.wait(5ms));
                (flow.*stop)();
                QCOMPARE(flow.wait(1h).value_or(Summary{.completed = -1}).completed, 0);
            }
        }
    }

    void aSourceThatThrowsWhenDrainedLosesNothing() {
        const ThreadProbe threads;
        Flow flow;
        std::latch listens(1);
        std::latch drained(1);
        int saved = 0;
        const auto source = flow.source("listen", [&](const std::stop_token& token, int item) {
            if (item > 10) {
                listens.count_down();
                waitFor(token);
                drained.count_down();
                throw FlowCancelled();
            }
            return item;
        });
        const auto save = flow.node("save", [&](int) {
            drained.wait();
            // So that the source has thrown while items are still in flight.
            threads.waitUntilBlocked();
            ++saved;
        });
        flow.link(source, save, {.wip = 20});
        flow.start();
        listens.wait();
        flow.drain();
        const Summary summary = flow.wait();
        QCOMPARE(saved, 10);
        QCOMPARE(summary.failed, 0);
        QVERIFY(!summary.cancelled);
    }

    void drainingDoesNotStopTheWorkInFlight() {
        Flow flow;
        std::atomic<int> stopped = 0;
        flow.link(flow.source("source", number),
                  flow.node("sink", [&](const std::stop_token& token, int) {
                      flow.drain();
                      stopped += token.stop_requested() ? 1 : 0;
                  }));
        QVERIFY(flow.run().completed > 0);
        QCOMPARE(stopped, 0);
    }

    void statisticsShowWhereTheTimeGoes() {
        Flow flow;
        std::latch gate(1);

        const auto quick = flow.source("quick", number, {.items = 10});
        flow.link(quick, flow.node("slow", [&](int) { gate.wait(); }), {.wip = 4});
        flow.start();
        // The slow node holds one tray, three wait, and the source has none.
        const auto isPlain = [&] {
            const Statistics now = flow.statistics();
            return now.nodes[1].working > 0.95 && now.nodes[0].blocked > 0.95 &&
                   now.links[0].meanWaiting > 2.85;
        };
        const bool becamePlain = waitUntil(isPlain);
        const int waiting = flow.statistics().links[0].waiting;
        gate.count_down();
        QVERIFY(becamePlain);
        QCOMPARE(waiting, 3);
        flow.wait();
        const Statistics all = flow.statistics();
        QCOMPARE(all.nodes[1].jobs, 10);
        // With one fork, its jobs add up to its share of the whole.
        QCOMPARE(10 * all.nodes[1].meanTime.count(), all.nodes[1].working * all.elapsed.count());
    }

    void aProcedureAwaitsARangeAndDelays() {
        ProceduralFlow flow;
        const Block squarer = flow.block("square", {.maxForks = 3});
        const Timer timer = flow.timer("pause");
        const auto squaresTo = [&](int last) -> Task<Numbers> {
            co_await timer.delay(20ms);
            const auto square = [&](int root) {
                return squarer.run([](int side) { return side * side; }, root);
            };
            co_return co_await whenAll(std::views::iota(1, last + 1) |
                                       std::views::transform(square));
        };
        const auto fails = [&]() -> Task<> {
            co_await squarer.run([] { throw std::runtime_error("no"); });
        };
        flow.open();
        const auto begun = std::chrono::steady_clock::now();
        auto four = flow.submit(squaresTo(4));
        auto nothing = flow.submit(squaresTo(0));
        QCOMPARE(four.get(), (Numbers{1, 4, 9, 16}));
        QVERIFY(std::chrono::steady_clock::now() - begun >= 20ms);
        QVERIFY(nothing.get().empty());
        // It outlives the flow's work, since TSan cannot see the count of an exception's owners.
        const auto failed = flow.submit(fails()).share();
        QCOMPARE(messageOf<std::runtime_error>([&] { failed.get(); }), "no");
        auto last = flow.submit(squaresTo(1));
        flow.drain();
        QCOMPARE(flow.wait().completed, 4);
        QCOMPARE(last.get(), Numbers{1});
    }

    void cancellingEndsADelay() {
        ProceduralFlow flow;
        const Timer timer = flow.timer("pause");
        std::atomic<int> woken = 0;
        flow.start(oneTo(3), [&](int) -> Task<> {
            co_await timer.delay(24h);
            ++woken;
        });
        QVERIFY(!flow.wait(5ms));
        flow.cancel();
        QVERIFY(flow.wait().cancelled);
        QCOMPARE(woken, 0);
    }
};

TEST_SUITE(LibraryPortsTest)
#include "library_ports_test.moc"
