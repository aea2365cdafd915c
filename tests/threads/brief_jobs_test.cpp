// Jobs so brief that a fork does many in a row. Nothing that a program can see may differ.

#include "library_support.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <random>
#include <thread>

using namespace kanbanflow;

namespace {

/// Enough for the runner to have learnt that the jobs are brief.
constexpr int settledAt = 5'000;

void waitUntilAtLeast(const std::atomic<int>& count, int least) {
    QVERIFY(waitUntil([&] { return count >= least; }));
}

} // namespace

class BriefJobsTest : public QObject {
    Q_OBJECT

private slots:
    void randomChainsKeepTheirOrderAndTheirTrays() {
        std::mt19937 random(20); // NOLINT(*-random-generator-seed, cert-*): a test must repeat.
        for (int round = 0; round < 24; ++round) {
            const int nodes = 2 + static_cast<int>(random() % 5);
            const int wip = 1 + static_cast<int>(random() % (round % 2 == 0 ? 8 : 100));
            const int forks = round % 3 == 0 ? 1 : 1 + static_cast<int>(random() % 4);
            const bool keepsOrder = round % 3 != 1;
            // A body begins only with a tray that its consumer has finished with.
            std::vector<std::atomic<int>> begun(nodes);
            std::vector<std::atomic<int>> ended(nodes);
            std::atomic<int> tooMany = 0;
            const auto bodyOf = [&](int node) {
                return [&, node](int item) {
                    const int own = ++begun[node];
                    tooMany += node + 1 < nodes && own - ended[node + 1] > wip ? 1 : 0;
                    ++ended[node];
                    return item;
                };
            };
            Flow flow({.wip = wip});
            Output<int> last = flow.source("source", bodyOf(0), {.items = settledAt});
            for (int node = 1; node + 1 < nodes; ++node) {
                const auto next =
                    flow.node("middle", bodyOf(node),
                              {.maxForks = forks, .ordered = keepsOrder && forks > 1});
                flow.link(last, next);
                last = next;
            }
            Numbers out;
            flow.link(last,
                      flow.node("sink", [&](int item) { out.push_back(bodyOf(nodes - 1)(item)); }));
            QCOMPARE(flow.run().completed, settledAt);
            QCOMPARE(tooMany.load(), 0);
            QVERIFY((keepsOrder ? out : sorted(out)) == oneTo(settledAt));
        }
    }

    void whenOneBlocksThoseBeforeItGoOn() {
        std::atomic<int> arrived = 0;
        Flow flow({.wip = 32});
        const auto block = [&](int item) {
            waitUntilAtLeast(arrived, item % 1'009 == 0 ? item - 1 : 0);
            return item;
        };
        const auto source =
            flow.source("source",
                        [&](int item) {
                            waitUntilAtLeast(arrived, item % 1'511 == 0 ? item - 1 : 0);
                            return item;
                        },
                        {.items = 4 * settledAt});
        const auto middle = flow.node("middle", block);
        flow.link(source, middle);
        flow.link(middle, flow.node("sink", [&](int) { ++arrived; }));
        QCOMPARE(flow.run().completed, 4 * settledAt);
    }

    void whenOneBlocksAnotherForkTakesThoseBehindIt() {
        std::atomic<int> arrived = 0;
        Flow flow({.wip = 32});
        const auto middle =
            flow.node("middle",
                      [&](int item) {
                          waitUntilAtLeast(arrived, item % 1'009 == 0 ? item + 100 : 0);
                          return item;
                      },
                      {.maxForks = 2});
        flow.link(flow.source("source", number, {.items = 4 * settledAt}), middle);
        flow.link(middle, flow.node("sink", [&](int) { ++arrived; }));
        QCOMPARE(flow.run().completed, 4 * settledAt);
    }

    void noBodyBeginsAfterCancelOrPause() {
        for (const int at : {settledAt, settledAt + 7, settledAt + 19}) {
            Flow flow({.wip = 32});
            std::atomic<int> last = 0;
            const auto sink = flow.node("sink", [&](int item) {
                last = item;
                item == at ? flow.pause() : item == 2 * at ? flow.cancel() : void();
            });
            flow.link(flow.source("source", number), sink);
            flow.start();
            waitUntilAtLeast(last, at);
            QVERIFY(!flow.wait(std::chrono::milliseconds(20)));
            QCOMPARE(last.load(), at);
            flow.resume();
            flow.wait();
            QCOMPARE(last.load(), 2 * at);
        }
    }

    void aSourceThatDrainsTheFlowMakesNoMore() {
        for (const int at : {settledAt, settledAt + 7, settledAt + 19}) {
            Flow flow({.wip = 32});
            const auto source = flow.source("source", [&](int item) {
                item == at ? flow.drain() : void();
                return item;
            });
            flow.link(source, flow.node("sink", [](int) {}));
            QCOMPARE(flow.run().completed, at);
        }
    }

    void failuresFiltersAndBranchesGetTheirOwnItems() {
        Flow flow({.wip = 16});
        const auto sort = flow.node("sort", [](const int& item) {
            if (item % 101 == 0) {
                throw std::runtime_error("refused");
            }
            return item % 5 == 0 ? std::nullopt : std::optional(item);
        });
        std::array<Numbers, 3> got;
        flow.link(flow.source("source", number, {.items = 2 * settledAt}), sort);
        flow.link(sort, flow.node("even", [&](int item) { got[0].push_back(item); }))
            .when([](int item) { return item % 2 == 0; });
        flow.link(sort, flow.node("odd", [&](int item) { got[1].push_back(item); }));
        flow.link(sort.errors(), flow.node("failed", [&](const Failure<int>& failure) {
            got[2].push_back(failure.product.value_or(0));
        }));
        flow.run();
        std::array<Numbers, 3> right;
        for (const int item : oneTo(2 * settledAt)) {
            if (item % 101 == 0 || item % 5 != 0) {
                right.at(item % 101 == 0 ? 2 : item % 2).push_back(item);
            }
        }
        QVERIFY(got == right);
    }

    void whatAJoinWaitsWithInVainIsDestroyed() {
        using Token = std::shared_ptr<int>;
        const auto token = std::make_shared<int>();
        Flow flow({.wip = 16});
        int seen = 0;
        const auto source =
            flow.source("source", [&] { return Token(token); }, {.items = settledAt});
        const auto filter = flow.node("filter", [&](const Token&) {
            return ++seen % 2 == 0 ? std::optional(seen) : std::nullopt;
        });
        const auto middle = flow.node("middle", number);
        const auto join = flow.node("join", [](const Token&, int) {});
        source.broadcast();
        flow.link(source, join.input<0>());
        flow.link(source, filter);
        flow.link(filter, middle);
        flow.link(middle, join.input<1>());
        QCOMPARE(flow.run().failed, settledAt / 2);
        QCOMPARE(token.use_count(), 1);
    }

    void fewerTraysHoldAsSoonAsTheOthersAreBack() {
        Flow flow;
        std::atomic<int> consumed = 0;
        int mostAhead = 0;
        std::function<void()> lower;
        const auto source =
            flow.source("source",
                        [&](int item) {
                            item == settledAt ? lower() : void();
                            mostAhead = std::max(mostAhead, item > settledAt ? item - consumed : 0);
                            return item;
                        },
                        {.items = 2 * settledAt});
        const auto link =
            flow.link(source, flow.node("sink", [&](int) { ++consumed; }), {.wip = 40});
        lower = [&] { link.setWip(3); };
        QCOMPARE(flow.run().completed, 2 * settledAt);
        QVERIFY2(mostAhead <= 3, QByteArray::number(mostAhead));
    }
};

TEST_SUITE(BriefJobsTest)
#include "brief_jobs_test.moc"
