#include "watch/watched_program.h"

#include "base/diagnostic.h"
#include "engine/text.h"
#include "platform/process.h"
#include "scenario/scenario_writer.h"

namespace kanbanflow {
namespace {

constexpr std::ptrdiff_t maxEndedFlowCount = 9;
/// Of inputs that the window has not taken. Beyond it, the program's own limit applies.
constexpr std::size_t maxPendingInputBytes = std::size_t{64} << 20U;
constexpr std::size_t readChunkBytes = std::size_t{1} << 20U;
constexpr std::chrono::milliseconds pollInterval{10};

std::string describeExit(const ProcessExit& exit) {
    return exit.signal.empty() ? say("The program has ended, with status %1.", exit.status)
                               : say("The program was ended by a signal: %1.", exit.signal);
}

} // namespace

WatchedProgram::WatchedProgram(Options options) : options_(std::move(options)) {
    const std::string variable = watchVariable + ('=' + server_.emplace().getAddress());
    try {
        processId_ = spawnProcess({options_.command, variable, options_.outputGoesToErrors});
    } catch (const std::system_error& error) {
        throw InputError(options_.command.front(),
                         say("cannot be started: %1", error.code().message()));
    }
    reader_ = std::jthread([this](const std::stop_token& stop) { readUntilExit(stop); });
}

void WatchedProgram::readUntilExit(const std::stop_token& stop) {
    std::optional<ProcessExit> exit;
    while (!stop.stop_requested()) {
        // The exit is checked first, so that the read after it gets all that the program sent.
        if (!exit) {
            exit = pollProcessExit(processId_);
        }
        const bool mustWait = isBackedUp();
        if (!mustWait && readClients()) {
            continue;
        }
        if (exit && !mustWait) {
            break;
        }
        std::this_thread::sleep_for(pollInterval);
    }
    server_.reset();
    for (Client& client : clients_) {
        disconnect(client, exit ? describeExit(*exit) : say("The program is no longer watched."));
    }
    const std::scoped_lock lock(mutex_);
    exitStatus_ = stop.stop_requested()
                      ? std::nullopt
                      : exit.transform([](const ProcessExit& result) { return result.status; });
}

bool WatchedProgram::readClients() {
    while (auto connection = server_ ? server_->accept() : nullptr) {
        clients_.push_back({std::move(connection)});
    }
    bool hasMore = false;
    for (Client& client : clients_) {
        hasMore = readClient(client) || hasMore;
    }
    std::erase_if(clients_, [](const Client& client) { return !client.connection; });
    return hasMore;
}

bool WatchedProgram::readClient(Client& client) {
    const bool isClosed = client.connection->isClosed();
    const bool hasMore =
        client.connection->read(client.unparsedBytes, readChunkBytes) == readChunkBytes;
    try {
        takeMessages(client.unparsedBytes, [&](const MessageHead& head, MessageReader& message) {
            handleMessage(client, head, message);
        });
    } catch (const std::exception& error) {
        const std::string problem = say("The program cannot be watched: %1.", error.what());
        setProblem(problem);
        disconnect(client, problem);
        return false;
    }
    // The flows of the started process end with its exit status, which follows.
    if (isClosed && !hasMore && client.connection->getClientProcessId() != processId_) {
        disconnect(client, say("The program that ran this flow has ended."));
    }
    return hasMore;
}

void WatchedProgram::handleMessage(Client& client, const MessageHead& head,
                                   MessageReader& message) {
    using enum MessageHead::Type;
    if (head.type == hello) {
        if (const auto version = message.take<std::string>(); version != watchVersion()) {
            throw std::runtime_error(say("it was built with KanbanFlow %1, and this is %2; build "
                                         "it again with this version's library",
                                         version, watchVersion()));
        }
        client.coreCount = message.take<int>();
        client.name = message.take<std::string>();
    } else if (head.type == begun) {
        beginFlow(client, head.flow, message.take<Graph>());
    } else if (head.type == progress) {
        const auto now = message.take<Nanos>();
        const auto processorTime = message.take<Nanos>();
        client.runningFlows.at(head.flow)->add(message.take<InputLog>(), now, processorTime);
    } else if (head.type == ended) {
        endFlow(client, head.flow,
                message.take<bool>() ? say("The program has cancelled the flow.") : "");
    } else if (head.type == exiting) {
        client.hasSentAllInputs = true;
    } else {
        throw std::runtime_error(
            say("its jobs come faster than they can be followed, so it goes on unwatched"));
    }
}

void WatchedProgram::beginFlow(Client& client, std::uint32_t number, Graph graph) {
    makeNamesUnique(graph);
    // A setting that is dropped is not applied, and its slider keeps showing the program's value.
    const auto sendSetting = [target = std::weak_ptr(client.connection),
                              number](const Setting& setting) {
        if (const auto connection = target.lock()) {
            std::string message;
            appendMessage(message, MessageHead::Type::setting, number, setting);
            connection->send(message);
        }
    };
    const auto flow = client.runningFlows[number] = std::make_shared<WatchedFlow>(
        graph, ++flowCount_ == 1 ? client.name : say("%1, flow %2", client.name, flowCount_),
        client.coreCount, sendSetting);
    const std::scoped_lock lock(mutex_);
    if (!keepsNews_) {
        flow->forgetNews();
    }
    flows_.push_back(flow);
}

void WatchedProgram::endFlow(Client& client, std::uint32_t number,
                             const std::string& interruption) {
    const auto flow = client.runningFlows.at(number);
    client.runningFlows.erase(number);
    flow->end(interruption);
    if (options_.onFlowEnded) {
        options_.onFlowEnded(*flow);
    }
    const std::scoped_lock lock(mutex_);
    if (std::ranges::count_if(flows_, &WatchedFlow::hasEnded) > maxEndedFlowCount) {
        flows_.erase(std::ranges::find_if(flows_, &WatchedFlow::hasEnded));
    }
}

void WatchedProgram::disconnect(Client& client, const std::string& interruption) {
    std::exchange(client.connection, nullptr)->close();
    if (!client.runningFlows.empty() && !client.hasSentAllInputs) {
        setProblem(say("The figures are incomplete: %1 stopped reporting while a flow was running.",
                       client.name));
    }
    while (!client.runningFlows.empty()) {
        endFlow(client, client.runningFlows.begin()->first, interruption);
    }
}

void WatchedProgram::setProblem(const std::string& problem) {
    const std::scoped_lock lock(mutex_);
    if (problem_.empty()) {
        problem_ = problem;
    }
}

bool WatchedProgram::isBackedUp() const {
    return std::ranges::fold_left(mapped(flows(), &WatchedFlow::bytesOfNews), std::size_t{0},
                                  std::plus{}) > maxPendingInputBytes;
}

void WatchedProgram::stopWatching() { reader_ = {}; }

void WatchedProgram::forgetNews() {
    const std::scoped_lock lock(mutex_);
    keepsNews_ = false;
    std::ranges::for_each(flows_, &WatchedFlow::forgetNews);
}

std::vector<std::shared_ptr<WatchedFlow>> WatchedProgram::flows() const {
    const std::scoped_lock lock(mutex_);
    return flows_;
}

std::optional<int> WatchedProgram::exitStatus() const {
    const std::scoped_lock lock(mutex_);
    return exitStatus_;
}

std::string WatchedProgram::problem() const {
    const std::scoped_lock lock(mutex_);
    return problem_;
}

} // namespace kanbanflow
