#pragma once

#include "platform/process.h"

#include <chrono>
#include <iostream>
#include <mutex>
#include <utility>

namespace kanbanflow {

/// One line that says how far a long command has come. It shows only on a terminal, and only once
/// the command has taken a while. Any thread may call it.
class ProgressLine {
public:
    explicit ProgressLine(std::ostream& out)
        : out_(out), isTerminal_(&out == &std::cerr && isStandardErrorTerminal()) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(const std::string& text) {
        const std::scoped_lock lock(mutex_);
        if (isTerminal_ && Clock::now() >= next_) {
            out_ << '\r' << text << eraseRest << std::flush;
            next_ = Clock::now() + std::chrono::milliseconds(100);
            isShown_ = true;
        }
    }
    void clear() {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(isShown_, false)) {
            out_ << '\r' << eraseRest << std::flush;
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr const char* eraseRest = "\x1b[K";

    std::ostream& out_;
    bool isTerminal_;
    bool isShown_ = false;
    Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(500);
    std::mutex mutex_;
};

} // namespace kanbanflow
