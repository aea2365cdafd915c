// Order, batches, parts, pairs, pools and retries, through the library.

#include "library_support.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <latch>

using namespace kanbanflow;
using namespace std::chrono_literals;

class LibraryRulesTest : public QObject {
    Q_OBJECT

private slots:
    void anOrderedNodeFreesItsForksAndKeepsTheOrder() {
        for (const LinkOptions& link : {LinkOptions{.wip = 8}, LinkOptions{.capacity = 1}}) {
            Flow flow;
            Numbers seen;
            // With trays to wait in, one fork can finish five while the other holds the first.
            std::latch overtaken(link.wip ? 5 : 1);
            const auto map =
                flow.node("map",
                          [&](int item) -> std::optional<int> {
                              if (item == 1) {
                                  overtaken.wait();
                              } else if (item <= (link.wip ? 6 : 2)) {
                                  overtaken.count_down();
                              }
                              return item % 10 == 0 ? std::nullopt : std::optional(item);
                          },
                          {.maxForks = 2, .ordered = true});
            flow.link(flow.source("source", number, {.items = 2'000}), map);
            flow.link(map, collectInto(flow, seen), link);
            flow.run();
            Numbers expected = oneTo(2'000);
            std::erase_if(expected, [](int item) { return item % 10 == 0; });
            QCOMPARE(seen, expected);
        }
    }

    void aBatchGoesOnItemByItemAndItsLastMayBeShort() {
        Flow flow;
        Numbers seen;
        Numbers sizes;
        const auto unwrap = flow.node(
            "unwrap",
            [&](Batch<std::unique_ptr<int>> boxes) {
                sizes.push_back(static_cast<int>(boxes.size()));
                return Many<int>(std::from_range,
                                 boxes | std::views::transform([](auto& box) { return *box; }));
            },
            {.batch = 4});
        flow.link(flow.source("source", [](int item) { return std::make_unique<int>(item); },
                              {.items = 10}),
                  unwrap);
        flow.link(unwrap, collectInto(flow, seen), {.wip = 10});
        QCOMPARE(flow.run().completed, 10);
        QCOMPARE(sizes, Numbers({4, 4, 2}));
        QCOMPARE(seen, oneTo(10));
    }

    void aBatchThatMakesOneProductNeedsOneTray() {
        Flow flow;
        Numbers sums;
        const auto add = flow.node(
            "add", [](Batch<int> items) { return std::ranges::fold_left(items, 0, std::plus{}); },
            {.batch = 3});
        flow.link(flow.source("source", number, {.items = 7}), add);
        flow.link(add, collectInto(flow, sums), {.wip = 1});
        const Summary summary = flow.run();
        QCOMPARE(sums, Numbers({6, 15, 7}));
        QVERIFY(summary.completed == 3 && summary.merged == 4);
    }

    void aBatchDoesNotWaitLongerThanItMay() {
        Flow flow;
        std::latch firstIsDone(1);
        const auto source = flow.source("source",
                                        [&](int item) {
                                            if (item == 2) {
                                                firstIsDone.wait();
                                            }
                                            return item;
                                        },
                                        {.items = 2});
        flow.link(source, flow.node("sink",
                                    [&](Batch<int> items) {
                                        if (items[0] == 1) {
                                            firstIsDone.count_down();
                                        }
                                    },
                                    {.batch = 100, .batchWait = 1ms}));
        QCOMPARE(flow.run().completed, 2);
    }

    void theItemsOfABatchFailTogether() {
        Flow flow;
        Numbers failed;
        Numbers seen;
        const auto add =
            flow.node("add",
                      [](Batch<int> items) {
                          return items[0] == 3 ? throw std::runtime_error("bad") : items[0];
                      },
                      {.batch = 2});
        flow.link(flow.source("source", number, {.items = 6}), add);
        flow.link(add, collectInto(flow, seen));
        flow.link(add.errors(),
                  flow.node("log",
                            [&](const Failure<int>& failure) {
                                failed.push_back(failure.product.value_or(0));
                            }),
                  {.wip = 1});
        QCOMPARE(flow.run().failed, 2);
        QCOMPARE(failed, Numbers({3, 4}));
        QCOMPARE(seen, Numbers({1, 5}));
    }

    void manyAndGeneratorsMakePartsAndAVectorStaysOne() {
        Flow flow;
        Numbers seen;
        const auto source =
            flow.source("source", [](int item) { return oneTo(item); }, {.items = 3});
        const auto spread =
            flow.node("spread", [](const Numbers& all) { return Many<int>(std::from_range, all); });
        const auto repeat = flow.node("repeat", [](int times) -> std::generator<int> {
            for (int count = 1; count < times; ++count) {
                co_yield times;
            }
        });
        flow.link(source, spread);
        flow.link(spread, repeat, {.wip = 1});
        flow.link(repeat, collectInto(flow, seen), {.wip = 1});
        QCOMPARE(flow.run().completed, 3);
        QCOMPARE(seen, Numbers({2, 2, 3, 3}));
    }

    void aSourceGoesThroughItsGeneratorOnlyAsTraysComeBack() {
        Flow flow;
        std::atomic<int> made = 0;
        int lead = 0;
        const auto source = flow.source("source", [&]() -> std::generator<int> {
            for (made = 1; made <= 500; ++made) {
                co_yield made;
            }
        });
        flow.link(source, flow.node("sink", [&](int item) { lead = std::max(lead, made - item); }),
                  {.wip = 3});
        QCOMPARE(flow.run().completed, 500);
        QCOMPARE(flow.run().completed, 500);
        QVERIFY(lead <= 2);
    }

    void aPairTakesOneOfEachStream() {
        Flow flow;
        QStringList seen;
        const auto fit = flow.node("fit",
                                   [&](int frame, const std::string& wheel) {
                                       seen
                                           << QString::fromStdString(wheel + std::to_string(frame));
                                   },
                                   {.pairs = true});
        flow.link(flow.source("wheels", [wheel = std::string()] mutable { return wheel += 'o'; },
                              {.items = 2}),
                  fit.input<1>());
        flow.link(flow.source("frames", [frame = 0] mutable { return ++frame; }, {.items = 3}),
                  fit.input<0>());
        const Summary summary = flow.run();
        QCOMPARE(seen.join(u' '), "o1 oo2");
        QVERIFY(summary.completed == 2 && summary.merged == 2 && summary.failed == 1);
    }

    void jobsNeverHoldMoreThanThePoolHas() {
        Flow flow;
        const Pool cores = flow.pool("cores", 3);
        std::atomic<int> held = 0;
        std::atomic<bool> exceeded = false;
        const auto holding = [&](int units) {
            return [&, units](int item) {
                if (held.fetch_add(units) + units > 3) {
                    exceeded = true;
                }
                std::this_thread::yield();
                held -= units;
                return item;
            };
        };
        const auto small =
            flow.source("small", holding(1), {.maxForks = 4, .items = 2'000, .uses = {cores}});
        flow.link(small, flow.node("large", holding(2), {.maxForks = 4, .uses = {cores.units(2)}}));
        QCOMPARE(flow.run().completed, 2'000);
        QVERIFY(!exceeded);
    }

    void retriesComeBeforeTheErrorLink() {
        Flow flow;
        std::map<std::string, std::size_t> tries;
        std::vector<std::string> failed;
        const auto call = flow.node("call",
                                    [&](const std::string& text) {
                                        if (++tries[text] < text.size()) {
                                            throw std::runtime_error("busy");
                                        }
                                    },
                                    {.retries = 2});
        flow.link(
            flow.source("source", [](int item) { return std::string(item, 'x'); }, {.items = 4}),
            call);
        flow.link(call.errors(), flow.node("log", [&](const Failure<std::string>& failure) {
            failed.push_back(failure.product.value_or(""));
        }));
        QCOMPARE(flow.run().completed, 3);
        QCOMPARE(tries["xxxx"], 3U);
        QCOMPARE(failed, std::vector<std::string>{"xxxx"});
    }

    void optionsThatDoNotSuitTheBodyAreRefused() {
        Flow flow;
        const auto refusalOf = [&](auto body, const NodeOptions& options) {
            return messageOf<FlowRefused>([&] { flow.node("n", body, options); });
        };
        VERIFY_CONTAINS(refusalOf(number, {.batch = 2}), "must take a Batch");
        VERIFY_CONTAINS(refusalOf(number, {.pairs = true}), "a parameter for each");
        VERIFY_CONTAINS(refusalOf(number, {.ordered = true, .retries = 1}), "cannot both");
        VERIFY_CONTAINS(refusalOf([](std::unique_ptr<int>) {}, {.retries = 1}), "by reference");
        VERIFY_CONTAINS(refusalOf(number, {.uses = {Flow().pool("other", 1)}}), "its own flow");
    }
};

TEST_SUITE(LibraryRulesTest)

#include "library_rules_test.moc"
