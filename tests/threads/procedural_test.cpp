#include "support/fixtures.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <kanbanflow/procedural_flow.h>

#include <barrier>
#include <set>
#include <sstream>

using namespace kanbanflow;

namespace {

int same(int number) { return number; }

auto upTo(int count) { return std::views::iota(0, count); }

Task<int> doubledTwice(Block block, int number) {
    const auto twice = [](int n) { return 2 * n; };
    number = co_await block.run(twice, number);
    co_return co_await block.run(twice, number);
}

} // namespace

class ProceduralTest : public QObject {
    Q_OBJECT

private slots:
    void neitherALongLoopNorDeepCallsUseUpTheStack() {
        const auto one = []() -> Task<int> { co_return 1; };
        const auto depth = [](this const auto& self, int levels) -> Task<int> {
            if (levels == 0) {
                co_return 0;
            }
            const int below = co_await self(levels - 1);
            co_return below + 1;
        };
        int sum = 0;
        ProceduralFlow flow;
        flow.forEach(std::vector{1}, [&](int) -> Task<> {
            for (int round = 0; round < 1'000'000; ++round) {
                sum += co_await one();
            }
            sum += co_await depth(200'000);
        });
        QCOMPARE(sum, 1'200'000);
    }
    void temporariesInAnAwaitAreDestroyedOnce() {
        struct Document {
            std::shared_ptr<int> owner;
        };
        const auto shared = std::make_shared<int>(7);
        int sum = 0;
        ProceduralFlow flow;
        auto block = flow.block("block");
        flow.forEach(std::vector{1, 2, 3}, [&](int) -> Task<> {
            const int got = co_await block.run(
                [copy = shared](const Document& document) { return *copy + *document.owner; },
                Document{shared});
            sum += got;
        });
        QCOMPARE(sum, 42);
        QCOMPARE(shared.use_count(), 1);
    }
    void anItemsDestructorMayCallTheFlow() {
        ProceduralFlow flow;
        const Block block = flow.block("block");
        std::atomic<int> destroyed = 0;
        const auto itemFor = [&](int) {
            return std::shared_ptr<void>(
                nullptr, [&](void*) { destroyed += flow.summary().started > 0 ? 1 : 0; });
        };
        flow.forEach(
            upTo(20) | std::views::transform(itemFor),
            [&](std::shared_ptr<void> /*item*/) -> Task<> { co_await block.run(same, 1); });
        QCOMPARE(destroyed, 20);
    }

    void branchesAndCatchesAsPlainCode() {
        ProceduralFlow flow;
        const Block reader = flow.block("read");
        const Block even = flow.block("even", {.queue = 3, .maxForks = 2});
        const Block odd = flow.block("odd");
        const Block saver = flow.block("save");
        const Block faulted = flow.block("faulted");
        std::set<std::string> saved;
        std::set<int> failed;
        const auto translate = [](const std::unique_ptr<int>& document, const char* prefix) {
            return *document % 5 == 0 ? throw std::runtime_error("bad")
                                      : prefix + std::to_string(*document);
        };
        const Summary summary = flow.forEach(upTo(7), [&](int id) -> Task<> {
            const auto document =
                co_await reader.run([](int n) { return std::make_unique<int>(n); }, id);
            std::optional<std::string> text;
            try {
                if (id % 2 == 0) {
                    text = co_await even.run(translate, std::cref(document), "e");
                } else {
                    text = co_await odd.run(translate, std::cref(document), "o");
                }
            } catch (const std::runtime_error&) {
                text.reset();
            }
            if (text) {
                co_await saver.run([&] { saved.insert(*text); });
            } else {
                co_await faulted.run([&] { failed.insert(*document); });
            }
        });
        QCOMPARE(saved, (std::set<std::string>{"o1", "e2", "o3", "e4", "e6"}));
        QCOMPARE(failed, (std::set{0, 5}));
        QCOMPARE(summary.completed, 7);
    }

    void aSlowBlockSlowsThoseBeforeIt() {
        const ThreadProbe threads;
        ProceduralFlow flow;
        const Block fast = flow.block("fast");
        const Block slow = flow.block("slow");
        std::atomic<int> itemsIn = 0;
        std::vector<int> inAtFinish;
        flow.forEach(upTo(6), [&](int id) -> Task<> {
            co_await fast.run([&] { ++itemsIn; });
            co_await slow.run([&] {
                // Slow enough for the first step to get as far as it ever will.
                waitUntil([&] { return itemsIn >= std::min(6, id + 3); });
                threads.waitUntilBlocked();
                inAtFinish.push_back(itemsIn);
            });
        });
        QCOMPARE(inAtFinish, (std::vector{3, 4, 5, 6, 6, 6}));
    }

    void aBlockKeepsToItsForks() {
        ProceduralFlow flow;
        const Block block = flow.block("three", {.queue = 10, .maxForks = 3});
        std::barrier together(3);
        std::atomic<int> inside = 0;
        std::atomic<bool> tooMany = false;
        flow.forEach(upTo(90), [&](int) -> Task<> {
            co_await block.run([&] {
                tooMany = ++inside > 3 || tooMany;
                together.arrive_and_wait();
                --inside;
            });
        });
        QVERIFY(!tooMany);
    }

    void whenAllRunsBranchesOfDifferentTypesAtOnce() {
        ProceduralFlow flow;
        const Block left = flow.block("left");
        const Block right = flow.block("right");
        const Block arithmetic = flow.block("arithmetic", {.maxForks = 2});
        std::barrier together(2);
        std::atomic<int> matches = 0;
        const auto meet = [&] { together.arrive_and_wait(); };
        const auto spell = [&](int n) {
            meet();
            return std::to_string(n);
        };
        const Summary summary = flow.forEach(upTo(300), [&](int id) -> Task<> {
            const auto [text, nothing, fourfold] = co_await whenAll(
                left.run(spell, id), right.run(meet), doubledTwice(arithmetic, id));
            matches += std::stoi(text) == id && fourfold == 4 * id ? 1 : 0;
        });
        QCOMPARE(matches, 300);
        QCOMPARE(summary.completed, 300);
    }

    void whenAllWaitsForEveryBranchBeforeItThrows() {
        const ThreadProbe threads;
        ProceduralFlow flow;
        const Block block = flow.block("both", {.maxForks = 2});
        bool slowEnded = false;
        bool endedAtCatch = false;
        const auto fail = []() -> int { throw std::domain_error("quick"); };
        const auto slow = [&] {
            threads.waitUntilBlocked();
            slowEnded = true;
        };
        flow.forEach(upTo(1), [&](int) -> Task<> {
            try {
                co_await whenAll(block.run(fail), block.run(slow));
            } catch (const std::domain_error&) {
                endedAtCatch = slowEnded;
            }
        });
        QVERIFY(endedAtCatch);
    }

    void loopsNeverDeadlockWhicheverWayItemsGoRound() {
        ProceduralFlow flow;
        const std::array blocks{flow.block("a", {.queue = 0}), flow.block("b"), flow.block("c")};
        const Summary summary = flow.forEach(upTo(2'000), [&](int id) -> Task<> {
            // Some come back to a block, and some only pass two in opposite orders.
            for (int step = 0; step < 2 + (id % 5); ++step) {
                co_await blocks.at((id + (step * (1 + (id % 2)))) % 3).run(same, id);
            }
        });
        QCOMPARE(summary.completed, 2'000);
    }

    void anItemThatComesBackIsServedFirst() {
        ProceduralFlow flow;
        const Block block = flow.block("one", {.queue = 5});
        std::vector<int> order;
        const auto note = [&](int id) {
            waitUntil([&] { return flow.summary().started >= 3; });
            order.push_back(id);
        };
        flow.forEach(upTo(3), [&](int id) -> Task<> {
            co_await block.run(note, id);
            co_await block.run(note, id);
        });
        QCOMPARE(order, (std::vector{0, 0, 1, 1, 2, 2}));
    }

    void asyncBlocksHoldNoThreadAndTheCapHolds() {
        const ThreadProbe threads;
        ProceduralFlow flow;
        const AsyncBlock service = flow.asyncBlock("service", {.maxForks = 1'024});
        std::mutex mutex;
        std::vector<Reply<int>> pending;
        std::atomic<int> sum = 0;
        const auto ask = [&](const Reply<int>& reply) {
            const std::scoped_lock lock(mutex);
            pending.push_back(reply);
        };
        const auto takeOnceThereAre = [&](std::size_t count) {
            waitUntil([&] {
                const std::scoped_lock lock(mutex);
                return pending.size() >= count;
            });
            threads.waitUntilBlocked();
            const std::scoped_lock lock(mutex);
            return std::exchange(pending, {});
        };
        flow.start(upTo(1'010), [&](int) -> Task<> { sum += co_await service.run(ask); }, 1'000);
        for (const std::size_t count : {1'000, 10}) {
            const auto replies = takeOnceThereAre(count);
            QCOMPARE(replies.size(), count);
            std::ranges::for_each(replies, [](const Reply<int>& reply) { reply.send(2); });
        }
        QVERIFY(flow.wait().threads < 100);
        QCOMPARE(sum, 2'020);
    }

    void anAsyncFunctionMayAnswerAtOnceOrFail() {
        ProceduralFlow flow;
        const AsyncBlock service = flow.asyncBlock("service");
        std::vector<std::string> answers;
        const auto ask = [](int id, const Reply<std::string>& reply) {
            id == 0 ? reply.send("fine")
                    : reply.fail(std::make_exception_ptr(std::runtime_error("refused")));
        };
        flow.forEach(upTo(2), [&](int id) -> Task<> {
            try {
                answers.push_back(co_await service.run(ask, id));
            } catch (const std::runtime_error& error) {
                answers.emplace_back(error.what());
            }
        });
        QCOMPARE(answers, (std::vector<std::string>{"fine", "refused"}));
    }

    void everyFailureIsReportedAndTheRestGoOn() {
        ProceduralFlow flow;
        const Block block = flow.block("parse", {.maxForks = 3});
        std::istringstream words("1 two 3 4 five 6");
        std::atomic<int> sum = 0;
        std::vector<std::int64_t> failed;
        try {
            flow.forEach(std::views::istream<std::string>(words),
                         [&](const std::string& word) -> Task<> {
                             sum += co_await block.run([&] { return std::stoi(word); });
                         });
        } catch (const ItemsFailed& error) {
            VERIFY_CONTAINS(error.what(), "2 items failed, the first at index 1");
            std::ranges::transform(error.failures(), std::back_inserter(failed),
                                   &ItemsFailed::Entry::index);
        }
        QCOMPARE(failed, (std::vector<std::int64_t>{1, 4}));
        QCOMPARE(sum, 14);
        QCOMPARE(flow.summary().failed, 2);
    }

    void pauseBeginsNothingUntilResume() {
        const ThreadProbe threads;
        ProceduralFlow flow;
        const Block block = flow.block("count");
        std::atomic<int> runs = 0;
        flow.start(upTo(20), [&](int) -> Task<> {
            co_await block.run([&] {
                if (++runs == 5) {
                    flow.pause();
                }
            });
        });
        QVERIFY(waitUntil([&] { return runs == 5; }));
        QVERIFY(threads.waitUntilBlocked());
        QCOMPARE(runs, 5);
        flow.resume();
        QCOMPARE(flow.wait().completed, 20);
    }

    void cancelUnwindsSuspendedProceduresAndTheFlowCanRunAgain() {
        const auto token = std::make_shared<int>();
        ProceduralFlow flow;
        const Block block = flow.block("closed", {.queue = 4, .maxForks = 0});
        const auto procedure = [&](int id) -> Task<> {
            const auto held = std::shared_ptr<int>(token);
            co_await doubledTwice(block, id);
        };
        flow.start(std::views::iota(0), procedure);
        QVERIFY(waitUntil([&] { return token.use_count() == 1 + 5; }));
        flow.cancel();
        QVERIFY(flow.wait().cancelled);
        QCOMPARE(token.use_count(), 1);

        block.setMaxForks(1);
        QCOMPARE(flow.forEach(std::vector{1, 2, 3}, procedure).completed, 3);
    }

    void aBlockOfAnotherFlowIsAnError() {
        ProceduralFlow other;
        const Block foreign = other.block("foreign");
        ProceduralFlow flow;
        QVERIFY_THROWS_EXCEPTION(ItemsFailed, flow.forEach(upTo(1), [&](int id) -> Task<> {
            co_await foreign.run(same, id);
        }));
    }
};

TEST_SUITE(ProceduralTest)
#include "procedural_test.moc"
