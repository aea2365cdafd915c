#include "library_support.h"
#include "support/fixtures.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <kanbanflow/flow.h>

#include <barrier>
#include <future>
#include <latch>

using namespace kanbanflow;

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void aRefusalSpeaksOfTheLibrarysOwnOptions() {
        Flow flow;
        const auto first = flow.source("first", [](int item) { return item; });
        const auto again = flow.node("again", [](int item) { return item; });
        flow.link(first, again);
        flow.link(again, again);
        try {
            flow.start();
            QFAIL("a cycle was started");
        } catch (const FlowRefused& refusal) {
            QVERIFY2(
                QString(refusal.what())
                    .endsWith("with {.loop = true}, or make the Flow with {.allowDeadlock = true}"),
                refusal.what());
        }
    }
    void aChainCarriesMoveOnlyAndLargeProductsInOrder() {
        using Large = std::array<std::string, 4>;
        Flow flow;
        Numbers seen;
        int next = 0;
        const auto source = flow.source("source", [&]() -> std::optional<std::unique_ptr<int>> {
            return next < 500 ? std::optional(std::make_unique<int>(++next)) : std::nullopt;
        });
        const auto widen =
            flow.node("widen", [offset = std::make_unique<int>(0)](std::unique_ptr<int> n) {
                return Large{std::to_string(*n + *offset)};
            });
        const auto narrow =
            flow.node("narrow", [](const Large& text) { return std::stoi(text[0]); });
        flow.link(source, widen);
        flow.link(widen, narrow, {.capacity = 0});
        flow.link(narrow, collectInto(flow, seen), {.unbounded = true});
        const Summary summary = flow.run();
        QCOMPARE(seen, oneTo(500));
        QCOMPARE(summary.started, 500);
        QCOMPARE(summary.completed, 500);
    }

    void forksTrulyRunAtOnce() {
        // None gets past the barrier until all six have reached it.
        std::barrier together(6);
        Flow flow;
        flow.link(flow.source("source", number, {.items = 60}),
                  flow.node("meet", [&](int) { together.arrive_and_wait(); }, {.maxForks = 6}));
        QCOMPARE(flow.run().completed, 60);
    }

    void aJobThatBlocksAfterManyBriefOnesHoldsNobodyUp() {
        std::latch laterItemMade(1);
        Flow flow;
        const auto source = flow.source("source",
                                        [&](int item) {
                                            if (item == 50'003) {
                                                laterItemMade.count_down();
                                            }
                                            return item;
                                        },
                                        {.items = 60'000});
        flow.link(source,
                  flow.node("sink",
                            [&](int item) {
                                if (item == 50'000) {
                                    laterItemMade.wait();
                                }
                            }),
                  {.wip = 4});
        QCOMPARE(flow.run().completed, 60'000);
    }

    void oneTrayCarriesAMillionItems() {
        Flow flow;
        const int itemCount = chooseSize(1'000'000, 50'000);
        // Not atomic: with one tray, the two bodies never overlap.
        int inTray = 0;
        int mismatches = 0;
        flow.link(flow.source("source", [&](int item) { return inTray = item; },
                              {.maxForks = 2, .items = itemCount}),
                  flow.node("sink", [&](int item) { mismatches += item == inTray ? 0 : 1; },
                            {.maxForks = 2}),
                  {.wip = 1});
        QCOMPARE(flow.run().completed, itemCount);
        QCOMPARE(mismatches, 0);
    }

    void aSplitAndMergeDeliversEachItemExactlyOnceInAThousandRuns() {
        for (int run = 0; run < 1'000; ++run) {
            Flow flow;
            Numbers seen;
            const auto source = flow.source("source", number, {.maxForks = 2, .items = 20});
            const auto even = flow.node("even", number, {.maxForks = 2});
            const auto odd = flow.node("odd", number);
            flow.link(source, even).when([](int n) { return n % 2 == 0; });
            flow.link(source, odd);
            flow.link<int>({even, odd}, {collectInto(flow, seen)}, {.wip = 1 + (run % 4)});
            flow.run();
            QCOMPARE(sorted(seen), oneTo(20));
        }
    }

    void aBroadcastReachesEveryConsumer() {
        Flow flow;
        std::array<Numbers, 3> seen;
        const auto source = flow.source("source", number, {.items = 100});
        source.broadcast();
        for (Numbers& each : seen) {
            flow.link(source, collectInto(flow, each));
        }
        QCOMPARE(flow.run().completed, 100);
        QCOMPARE(std::ranges::count(seen, oneTo(100)), 3);
    }

    void aMasterSendsEachWorkerItsOwnProductOrNone() {
        Flow flow;
        Numbers squares;
        std::string text;
        const auto master =
            flow.source("master",
                        [](int n) {
                            return Parts<int, std::string>(
                                n * n, n == 2 ? std::nullopt : std::optional(std::to_string(n)));
                        },
                        {.items = 3});
        flow.link(master.output<0>(), collectInto(flow, squares));
        flow.link(master.output<1>(),
                  flow.node("writer", [&](const std::string& word) { text += word; }));
        QCOMPARE(flow.run().completed, 3);
        QCOMPARE(squares, (Numbers{1, 4, 9}));
        QCOMPARE(text, "13");
    }

    void aDiamondJoinsThePartsOfOneItemHoweverTheyOvertake() {
        Flow flow;
        int mismatches = 0;
        const auto source = flow.source("source", number, {.items = 300});
        const auto spell =
            flow.node("spell",
                      [](int n) {
                          std::this_thread::sleep_for(std::chrono::microseconds(n * 37 % 300));
                          return std::to_string(n);
                      },
                      {.maxForks = 5});
        const auto box =
            flow.node("box", [](int n) { return std::make_unique<int>(n); }, {.maxForks = 2});
        const auto join = flow.node("join", [&](const std::string& text, std::unique_ptr<int> n) {
            mismatches += std::stoi(text) == *n ? 0 : 1;
        });
        source.broadcast();
        flow.link(source, spell);
        flow.link(source, box);
        flow.link(box, join.input<1>());
        flow.link(spell, join.input<0>());
        QCOMPARE(flow.run().completed, 300);
        QCOMPARE(mismatches, 0);
    }

    void aLinkWithNoPredicateTakesWhatTheOthersRefuse() {
        Flow flow;
        Numbers small;
        Numbers rest;
        const auto source = flow.source("source", number, {.items = 200});
        flow.link(source, collectInto(flow, rest));
        flow.link(source, collectInto(flow, small)).when([](int n) { return n <= 150; });
        flow.run();
        QCOMPARE(small, oneTo(150));
        QCOMPARE(rest.size(), 50U);
    }

    void aFilterEndsItemsWellAndAnUnroutedProductFails() {
        Flow flow;
        Numbers seen;
        const auto filter =
            flow.node("filter", [](int n) { return n <= 6 ? std::optional(n) : std::nullopt; });
        flow.link(flow.source("source", number, {.items = 10}), filter);
        flow.link(filter, collectInto(flow, seen)).when([](int n) { return n <= 4; });
        const Summary summary = flow.run();
        QCOMPARE(seen, oneTo(4));
        QCOMPARE(summary.failed, 2);
        QCOMPARE(summary.completed, 8);
    }

    void traysAndForksChangeWhileItRuns() {
        std::atomic<int> consuming = 0;
        std::latch release(1);
        Flow flow;
        const auto sink = flow.node("sink", [&](int) {
            ++consuming;
            release.wait();
        });
        const auto link = flow.link(flow.source("source", number, {.items = 10}), sink, {.wip = 0});
        flow.start();
        QCOMPARE(flow.summary().started, 0);
        link.setWip(3);
        link.addTray();
        QVERIFY(waitUntil([&] { return flow.summary().inFlight == 4 && consuming == 1; }));
        sink.setMaxForks(3);
        QVERIFY(waitUntil([&] { return consuming == 3; }));
        link.removeTray();
        QCOMPARE(link.wip(), 3);
        release.count_down();
        QCOMPARE(flow.wait().completed, 10);
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, link.setWip(-1));
    }

    void waitOutlastsAHalt() {
        Flow flow;
        const auto link = flow.link(flow.source("source", number, {.items = 5}),
                                    flow.node("sink", number), {.wip = 0});
        flow.start();
        const ThreadProbe threads;
        auto summary = std::async(std::launch::async, [&] { return flow.wait(); });
        const bool isStillWaiting =
            threads.waitUntilParked() &&
            summary.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
        link.addTray();
        QVERIFY(isStillWaiting);
        QCOMPARE(summary.get().completed, 5);
    }

    void theDefaultTrayCountIsTheForksAtBothEndsOrTheFlowsOwn() {
        const auto defaultIn = [](Flow flow) {
            return flow
                .link(flow.source("source", number, {.maxForks = 2}),
                      flow.node("sink", number, {.maxForks = 3}))
                .wip();
        };
        QCOMPARE(defaultIn(Flow()), 5);
        QCOMPARE(defaultIn(Flow({.wip = 9})), 9);
    }

    void drainConsumesAllThatWasStarted() {
        Flow flow;
        Numbers seen;
        flow.link(flow.source("endless", number, {.maxForks = 3}), collectInto(flow, seen),
                  {.wip = 8});
        flow.start();
        QVERIFY(waitUntil([&] { return flow.summary().completed > 100; }));
        flow.drain();
        const Summary summary = flow.wait();
        QCOMPARE(sorted(seen), oneTo(static_cast<int>(summary.started)));
    }

    void cancelDestroysWhatIsInFlight() {
        const auto token = std::make_shared<int>();
        Flow flow;
        flow.link(flow.source("endless", [&] { return std::shared_ptr<int>(token); }),
                  flow.node("absent", [](const std::shared_ptr<int>&) {}, {.maxForks = 0}),
                  {.wip = 7});
        flow.start();
        QVERIFY(waitUntil([&] { return token.use_count() == 8; }));
        flow.cancel();
        const Summary summary = flow.wait();
        QVERIFY(summary.cancelled);
        QCOMPARE(summary.inFlight, 7);
        QCOMPARE(token.use_count(), 1);
    }

    void anExceptionGoesDownTheErrorLinkWithItsProduct() {
        Flow flow;
        Numbers good;
        std::vector<std::string> stored;
        const auto risky = flow.node("risky", [](const std::unique_ptr<int>& n) {
            return *n % 3 == 0 ? throw std::runtime_error("no") : *n;
        });
        const auto store = flow.node("store", [&](Failure<std::unique_ptr<int>> failure) {
            const QString cause =
                messageOf<std::runtime_error>([&] { std::rethrow_exception(failure.error); });
            stored.push_back(cause.toStdString() +
                             (failure.product ? std::to_string(**failure.product) : ""));
        });
        flow.link(
            flow.source("source", [](int n) { return std::make_unique<int>(n); }, {.items = 7}),
            risky);
        flow.link(risky, collectInto(flow, good));
        flow.link(risky.errors(), store);
        QCOMPARE(flow.run().failed, 2);
        QCOMPARE(good, (Numbers{1, 2, 4, 5, 7}));
        QCOMPARE(stored, (std::vector<std::string>{"no3", "no6"}));
    }

    void anUnhandledExceptionCancelsTheFlowAndReachesTheCaller() {
        Flow flow;
        Numbers written;
        const auto writer = flow.node("writer", [&](int n) {
            // So that later items are waiting when this one fails.
            waitUntil([&] { return flow.summary().started >= 4; });
            written.push_back(n == 2 ? throw std::domain_error("two") : n);
        });
        flow.link(flow.source("endless", number), writer, {.wip = 8});
        QCOMPARE(messageOf<std::domain_error>([&] { flow.run(); }), "two");
        QCOMPARE(written, Numbers{1});
        QCOMPARE(flow.summary().failed, 1);
        QVERIFY(flow.summary().cancelled);
    }

    void asyncForksHoldNoThread() {
        std::mutex mutex;
        std::vector<std::pair<int, Reply<int>>> pending;
        Numbers seen;
        Flow flow({.threads = 1});
        const auto ask = flow.node("ask",
                                   [&](int n, const Reply<int>& reply) {
                                       const std::scoped_lock lock(mutex);
                                       pending.emplace_back(n, reply);
                                   },
                                   {.maxForks = 1'000});
        flow.link(flow.source("source", number, {.items = 1'000}), ask);
        flow.link(ask, collectInto(flow, seen));
        flow.start();
        QVERIFY(waitUntil([&] {
            const std::scoped_lock lock(mutex);
            return pending.size() == 1'000;
        }));
        QVERIFY(flow.summary().threads < 100);
        for (const auto& [n, reply] : pending) {
            reply.send(n);
        }
        flow.wait();
        QCOMPARE(sorted(seen), oneTo(1'000));
    }

    void aReplyThatIsDroppedFailsTheWork() {
        Flow flow;
        flow.link(flow.source("source", number, {.items = 1}),
                  flow.node("forgetful", [](int, const Reply<>&) {}));
        VERIFY_CONTAINS(messageOf<std::logic_error>([&] { flow.run(); }), "dropped its Reply");
    }

    void aGeneratorCycleStartsFromAPrefilledTrayIfCyclesAreAllowed() {
        Numbers seen;
        const auto runIn = [&](Flow flow) {
            using Pair = std::pair<int, int>;
            const auto next = flow.node("next", [](Pair pair) {
                return Parts<Pair, int>(
                    pair.second < 10 ? std::optional(Pair(pair.second, pair.first + pair.second))
                                     : std::nullopt,
                    pair.first);
            });
            flow.link(next.output<0>(), next, {.wip = 2}).prefill({1, 1});
            flow.link(next.output<1>(), collectInto(flow, seen));
            flow.run();
        };
        VERIFY_CONTAINS(messageOf<FlowRefused>([&] { runIn(Flow()); }), "closes a cycle");
        runIn(Flow({.allowDeadlock = true}));
        QCOMPARE(seen, (Numbers{1, 1, 2, 3, 5, 8}));
    }

    void aDeadlockIsThrownAndALoopLinkCannotHaveOne() {
        const auto runWith = [](const LinkOptions& back) {
            Flow flow({.allowDeadlock = true});
            const auto halve = flow.node("halve", [](int n) { return n / 2; });
            flow.link(flow.source("source", [](int) { return 64; }, {.items = 50}), halve);
            flow.link(halve, halve, back).when([](int n) { return n > 1; });
            flow.link(halve, flow.node("sink", number)).when([](int n) { return n <= 1; });
            return flow.run().completed;
        };
        VERIFY_CONTAINS(messageOf<FlowStuck>([&] { runWith({.wip = 1}); }),
                        R"("halve" waits for an empty tray on "halve-halve")");
        QCOMPARE(runWith({.loop = true}), 50);
    }

    void aPartThatAJoinDropsDiesWhereItMayCallTheFlow() {
        Flow flow({.wip = 1});
        std::atomic<int> destroyed = 0;
        const auto split = flow.source(
            "split",
            [&] {
                return Parts<std::shared_ptr<void>, int>{
                    std::shared_ptr<void>(
                        nullptr, [&](void*) { destroyed += flow.summary().started > 0 ? 1 : 0; }),
                    std::nullopt};
            },
            {.items = 5});
        const auto join = flow.node("join", [](const std::shared_ptr<void>&, int) {});
        flow.link(split.output<0>(), join.input<0>());
        flow.link(split.output<1>(), join.input<1>());
        QCOMPARE(flow.run().failed, 5);
        QCOMPARE(destroyed, 5);
    }

    void shortJobsThatBeginToWaitForEachOtherAllGetAThread() {
        constexpr int forks = 24;
        constexpr int shortOnes = 3'000;
        for (const auto work : {std::chrono::microseconds(0), std::chrono::microseconds(8)}) {
            std::latch allThere(forks);
            Flow flow;
            flow.source("source",
                        [&](int item) {
                            for (const auto end = std::chrono::steady_clock::now() + work;
                                 std::chrono::steady_clock::now() < end;) {
                            }
                            if (item > shortOnes) {
                                allThere.arrive_and_wait();
                            }
                        },
                        {.maxForks = forks, .items = shortOnes + forks});
            QCOMPARE(flow.run().completed, shortOnes + forks);
        }
    }

    void twoFlowsCompose() {
        Numbers seen;
        Flow first;
        const auto twice = first.node("twice", [](int n) { return 2 * n; });
        first.link(first.source("source", number, {.items = 3}), twice);
        Flow second;
        const auto plusOne = second.node("plus one", [](int n) { return n + 1; });
        const auto last = second.link(plusOne, collectInto(second, seen), {.wip = 0});

        QVERIFY_THROWS_EXCEPTION(FlowRefused, first.link(twice, plusOne));
        first.absorb(std::move(second));
        VERIFY_CONTAINS(messageOf<FlowRefused>([&] { first.start(); }),
                        R"(no link leads to "plus one")");
        first.link(twice, plusOne);
        last.setWip(2);
        first.run();
        QCOMPARE(seen, (Numbers{3, 5, 7}));
    }
};

TEST_SUITE(LibraryTest)
#include "library_test.moc"
