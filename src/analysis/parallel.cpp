#include "analysis/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace kanbanflow {

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto takeTurns = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t core = 1;
         core < std::min<std::size_t>(count, std::thread::hardware_concurrency()); ++core) {
        // If no thread can start, the task is deferred and finds no work left.
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, takeTurns));
    }
    takeTurns();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

} // namespace kanbanflow
