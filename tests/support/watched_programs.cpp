// Programs for `kanbanflow watch` to watch. The first argument names one.

#include "engine/watch_protocol.h"
#include "platform/local_channel.h"
#include "platform/process.h"

#include <kanbanflow/flow.h>
#include <kanbanflow/procedural_flow.h>

#include <csignal>
#include <iostream>
#include <thread>
#include <unistd.h>

using namespace kanbanflow;
using namespace std::chrono_literals;

namespace {

/// Every fourth item is filtered out. `atItem` is called in the slow node.
void runChain(std::int64_t items, std::chrono::microseconds time,
              const std::function<void(Flow&, int item, int forks)>& atItem) {
    Flow flow;
    std::function<int()> forks;
    const auto make = flow.source("make", [](int item) { return item; }, {.items = items});
    const auto slow = flow.node("slow", [&](int item) {
        std::this_thread::sleep_for(time);
        atItem(flow, item, forks());
        return item % 4 == 0 ? std::nullopt : std::optional(item);
    });
    forks = [&] { return slow.maxForks(); };
    flow.link(make, slow, {.wip = 8});
    flow.link(slow, flow.node("keep", [](int) {}), {.wip = 8});
    std::cout << "completed " << flow.run().completed << '\n';
}

void runProcedure() {
    ProceduralFlow flow;
    const Block read = flow.block("read");
    const Block check = flow.block("check");
    flow.block("never");
    flow.forEach(std::views::iota(0, 60), [&](int item) -> Task<> {
        co_await read.run([] { std::this_thread::sleep_for(100us); });
        if (item % 3 == 0) {
            co_await check.run([] { std::this_thread::sleep_for(20ms); });
        }
    });
}

/// Four nodes that each spin for 100 µs. Prints the seconds that it took.
void runBusyChain() {
    using Clock = std::chrono::steady_clock;
    const auto spin = [](int item) {
        for (const auto end = Clock::now() + 100us; Clock::now() < end;) {
        }
        return item;
    };
    Flow flow({.wip = 8});
    Output<int> last = flow.source("source", spin, {.items = 10'000});
    for (const char* name : {"second", "third", "fourth"}) {
        const auto next = flow.node(name, spin);
        flow.link(last, next);
        last = next;
    }
    const auto begun = Clock::now();
    flow.run();
    std::cerr << std::chrono::duration<double>(Clock::now() - begun).count() << '\n';
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a test's program may as well end by one.
int main(int /*count*/, char** arguments) {
    const std::string_view name = arguments[1];
    if (name == "chain") {
        runChain(40, 5ms, [](Flow&, int, int) {});
    } else if (name == "several") {
        runChain(8, 1ms, [](Flow&, int, int) {});
        runProcedure();
    } else if (name == "procedure") {
        runProcedure();
    } else if (name == "another version") {
        std::string hello;
        appendMessage(hello, MessageHead::Type::hello, 0, std::string("0.0.9"), 2);
        const auto channel = ChannelClient::connect(getEnvironmentVariable(watchVariable));
        return channel && channel->send(hello) ? 0 : 1;
    } else if (name == "busy") {
        runBusyChain();
    } else if (name == "crash") {
        runChain(1'000'000, 5ms, [](Flow&, int item, int) {
            std::ignore = item == 100 && std::raise(SIGKILL) == 0;
        });
    } else if (name == "_exit after the flow" || name == "_exit in the flow") {
        runChain(40, 5ms, [&](Flow&, int item, int) {
            if (item == 30 && name.contains(" in ")) {
                _exit(0);
            }
        });
        _exit(0);
    } else if (name == "until two forks") {
        runChain(1'000'000, 5ms,
                 [](Flow& flow, int, int forks) { forks == 2 ? flow.drain() : void(); });
    } else if (name == "kill the watcher" || name == "stop the watcher") {
        const pid_t watcher = arguments[2] != nullptr ? std::stoi(arguments[2]) : getppid();
        // Several megabytes of inputs, which no pipe or socket would hold.
        runChain(100'000, 0us, [&](Flow&, int item, int) {
            std::ignore =
                item == 1 && kill(watcher, name.starts_with("kill") ? SIGKILL : SIGSTOP) == 0;
        });
        std::cout.flush();
    }
}
