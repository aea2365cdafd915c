#pragma once

#include "engine/watch_protocol.h"
#include "platform/local_channel.h"
#include "platform/process.h"

#include <atomic>
#include <list>
#include <thread>

namespace kanbanflow::detail {

class Execution;

/// One run of a flow, as the watcher is told of it.
struct Tap {
    enum class End : std::uint8_t { notYet, over, cancelled };

    std::weak_ptr<Execution> execution;
    Graph graph;
    InputLogger logger;
    /// Set after the last input.
    std::atomic<End> end = End::notYet;
};

/// The program's end of the channel to `kanbanflow watch`. Its own thread sends the reports, so no
/// job waits for the watcher. Any thread may call it.
class WatcherLink {
public:
    /// Null unless the program is being watched.
    static WatcherLink* getInstance();
    /// Sends all inputs so far, if the program is being watched. The caller must not hold the lock
    /// of any `Execution`.
    static void flush();

    /// Returns false if the watcher has disconnected meanwhile.
    bool add(std::shared_ptr<Tap> tap);

private:
    struct ReportedFlow {
        std::shared_ptr<Tap> tap;
        std::uint32_t number = 0;
        /// Received from the watcher, and not yet applied.
        std::vector<Setting> settings;
    };

    explicit WatcherLink(ChannelClient channel);
    static WatcherLink* connect();

    void reportPeriodically();
    void finishAtExit();
    // These need `reportMutex_`.
    void sendReport();
    void disconnect();

    ChannelClient channel_;
    int processId_ = getProcessId();
    std::atomic<bool> isConnected_ = true;
    std::atomic<bool> isExiting_ = false;
    /// Locked before the mutex of an `Execution`, and `addedMutex_` after it.
    std::mutex reportMutex_;
    std::list<ReportedFlow> flows_;
    std::uint32_t flowCount_ = 0;
    std::mutex addedMutex_;
    std::vector<std::shared_ptr<Tap>> added_;
    std::thread thread_;
};

} // namespace kanbanflow::detail
