#include "engine/spin_lock.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace kanbanflow {

void SpinLock::relax() {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
}

void SpinLock::waitForTurn() {
    constexpr int spins = 200;
    constexpr int yields = 20;
    constexpr std::chrono::microseconds longestNap(1'600);
    std::chrono::microseconds nap(50);
    for (int tries = 0; isLocked_.load(std::memory_order_relaxed) ||
                        isLocked_.exchange(true, std::memory_order_acquire);) {
        if (++tries < spins) {
            relax();
        } else if (tries < spins + yields) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(nap);
            nap = std::min(2 * nap, longestNap);
            tries = spins - yields;
        }
    }
}

} // namespace kanbanflow
