#pragma once

#include "kanbanflow/block.h"

#include <condition_variable>
#include <map>
#include <thread>

namespace kanbanflow::detail {

/// Answers each reply at its time.
class Alarms {
public:
    /// `block` must outlive all calls of `add`.
    explicit Alarms(const Element& block) : block_(block) {}

    void add(std::chrono::duration<double> time, const Reply<>& reply);
    void cancelAll();

private:
    using Clock = std::chrono::steady_clock;

    void ring(const std::stop_token& stop);

    const Element& block_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::multimap<Clock::time_point, Reply<>> due_;
    std::jthread thread_{[this](const std::stop_token& stop) { ring(stop); }};
};

} // namespace kanbanflow::detail
