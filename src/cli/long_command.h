#pragma once

#include "cli/progress_line.h"
#include "platform/interruption.h"

#include <condition_variable>
#include <functional>
#include <thread>

namespace kanbanflow {

/// While it lives, a terminal shows what the command is at, and Ctrl-C requests `stop`.
class LongCommand {
public:
    /// `progress` is called from another thread.
    LongCommand(std::ostream& err, std::function<std::string()> progress)
        : line_(err), progress_(std::move(progress)),
          watcher_([this](const std::stop_token& ended) { watch(ended); }) {}

    std::stop_token stop() const { return stop_.get_token(); }

private:
    void watch(const std::stop_token& ended) {
        std::mutex mutex;
        std::condition_variable_any sleep;
        std::unique_lock lock(mutex);
        while (!sleep.wait_for(lock, ended, std::chrono::milliseconds(50),
                               [&] { return ended.stop_requested(); })) {
            line_.show(progress_());
            if (Interruption::hasCome()) {
                stop_.request_stop();
            }
        }
    }

    Interruption interruption_;
    ProgressLine line_;
    std::function<std::string()> progress_;
    std::stop_source stop_;
    std::jthread watcher_;
};

} // namespace kanbanflow
