#include "library/alarms.h"

#include "library/execution.h"

namespace kanbanflow::detail {

void answerAfter(Alarms& alarms, std::chrono::duration<double> time, const Reply<>& reply) {
    alarms.add(time, reply);
}

void Alarms::add(std::chrono::duration<double> time, const Reply<>& reply) {
    std::unique_lock lock(mutex_);
    due_.emplace(Clock::now() + asWait(time), reply);
    changed_.notify_one();
    lock.unlock();
    if (block_.stop.stop_requested()) {
        cancelAll();
    }
}

void Alarms::cancelAll() {
    std::unique_lock lock(mutex_);
    const auto cancelled = std::exchange(due_, {});
    lock.unlock();
    for (const auto& [time, reply] : cancelled) {
        reply.fail(std::make_exception_ptr(FlowCancelled()));
    }
}

void Alarms::ring(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !due_.empty(); }) && !stop.stop_requested()) {
        const Clock::time_point first = due_.begin()->first;
        if (Clock::now() < first) {
            changed_.wait_until(lock, stop, first,
                                [&] { return due_.empty() || due_.begin()->first != first; });
            continue;
        }
        const auto rung = due_.extract(due_.begin());
        lock.unlock();
        rung.mapped().send();
        lock.lock();
    }
}

} // namespace kanbanflow::detail
