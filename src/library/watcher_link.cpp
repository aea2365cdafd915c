#include "library/watcher_link.h"

#include "library/execution.h"

#include <cstdlib>

namespace kanbanflow::detail {
namespace {

using enum MessageHead::Type;

constexpr std::chrono::milliseconds reportInterval{10};
/// A replay needs every input, so beyond this backlog the program disconnects.
constexpr std::size_t maxUnreadBytes = std::size_t{64} << 20U;

} // namespace

WatcherLink* WatcherLink::getInstance() {
    // Never destroyed, because a flow may be a global too.
    static WatcherLink* const link = connect();
    return link != nullptr && link->isConnected_ && link->processId_ == getProcessId() ? link
                                                                                       : nullptr;
}

WatcherLink* WatcherLink::connect() {
    const std::string address = getEnvironmentVariable(watchVariable);
    auto channel = address.empty() ? std::nullopt : ChannelClient::connect(address);
    if (!channel) {
        return nullptr;
    }
    static auto* const link = new WatcherLink(std::move(*channel));
    std::ignore = std::atexit([] { link->finishAtExit(); });
    return link;
}

WatcherLink::WatcherLink(ChannelClient channel) : channel_(std::move(channel)) {
    std::string message;
    appendMessage(message, hello, 0, watchVersion(), getAvailableCoreCount(), getProgramName());
    isConnected_ = channel_.send(message);
    thread_ = startThreadWithoutSignals([this] { reportPeriodically(); });
}

bool WatcherLink::add(std::shared_ptr<Tap> tap) {
    const std::scoped_lock lock(addedMutex_);
    if (!isConnected_) {
        return false;
    }
    added_.push_back(std::move(tap));
    return true;
}

void WatcherLink::flush() {
    if (WatcherLink* link = getInstance()) {
        const std::scoped_lock lock(link->reportMutex_);
        link->sendReport();
    }
}

void WatcherLink::finishAtExit() {
    if (processId_ != getProcessId()) {
        return;
    }
    isExiting_ = true;
    thread_.join();
    const std::scoped_lock lock(reportMutex_);
    if (isConnected_) {
        std::string message;
        appendMessage(message, exiting, 0);
        channel_.send(message);
        disconnect();
    }
}

void WatcherLink::reportPeriodically() {
    std::string received;
    for (bool isLastReport = false; isConnected_ && !isLastReport;) {
        const bool isWatcherAlive = channel_.receive(received, reportInterval);
        isLastReport = isExiting_;
        const std::scoped_lock lock(reportMutex_);
        takeMessages(received, [&](const MessageHead& head, MessageReader& message) {
            if (const auto flow = std::ranges::find(flows_, head.flow, &ReportedFlow::number);
                flow != flows_.end()) {
                flow->settings.push_back(message.take<Setting>());
            }
        });
        isWatcherAlive ? sendReport() : disconnect();
    }
}

void WatcherLink::sendReport() {
    if (!isConnected_) {
        return;
    }
    std::unique_lock lock(addedMutex_);
    const auto added = std::exchange(added_, {});
    lock.unlock();
    std::string messages;
    for (const auto& tap : added) {
        appendMessage(messages, begun, flows_.emplace_back(tap, ++flowCount_).number, tap->graph);
    }
    flows_.remove_if([&](ReportedFlow& flow) {
        // Both are read before the inputs, so that the inputs reach at least as far.
        const Tap::End end = flow.tap->end;
        const auto execution = flow.tap->execution.lock();
        const Nanos now =
            execution ? execution->serveWatcher(*flow.tap, std::exchange(flow.settings, {})) : 0;
        appendMessage(messages, progress, flow.number, now, getProcessCpuTime(),
                      flow.tap->logger.collect());
        if (end != Tap::End::notYet) {
            appendMessage(messages, ended, flow.number, end == Tap::End::cancelled);
        }
        return end != Tap::End::notYet;
    });
    const bool isBacklogFull = channel_.getUnreadByteCount() > maxUnreadBytes;
    if (isBacklogFull) {
        appendMessage(messages, abandoned, 0);
    }
    if (!channel_.send(messages) || isBacklogFull) {
        disconnect();
    }
}

void WatcherLink::disconnect() {
    std::unique_lock lock(addedMutex_);
    isConnected_ = false;
    auto taps = std::exchange(added_, {});
    lock.unlock();
    for (const ReportedFlow& flow : std::exchange(flows_, {})) {
        taps.push_back(flow.tap);
    }
    for (const auto& tap : taps) {
        if (const auto execution = tap->execution.lock()) {
            execution->forgetWatcher();
        }
    }
}

} // namespace kanbanflow::detail
