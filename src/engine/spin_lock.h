#pragma once

#include <atomic>

namespace kanbanflow {

/// A lock for sections that mostly last under a microsecond, where sleeping on a std::mutex would
/// cost many times the wait. A thread that does not get it soon yields, and then naps ever longer.
class SpinLock {
public:
    void lock() {
        if (isLocked_.exchange(true, std::memory_order_acquire)) [[unlikely]] {
            waitForTurn();
        }
    }
    void unlock() { isLocked_.store(false, std::memory_order_release); }

    /// One turn of a loop that waits for another core.
    static void relax();

private:
    void waitForTurn();

    std::atomic<bool> isLocked_ = false;
};

} // namespace kanbanflow
