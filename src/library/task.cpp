#include "kanbanflow/task.h"

namespace kanbanflow::detail {
namespace {

/// Where the loop that is running on this thread looks for its next coroutine.
thread_local std::coroutine_handle<>* nextToResume = nullptr;

} // namespace

[[gnu::noinline]] void resumeInTurn(std::coroutine_handle<> first) {
    std::coroutine_handle<>* const outer = std::exchange(nextToResume, &first);
    while (first) {
        std::exchange(first, nullptr).resume();
    }
    nextToResume = outer;
}

[[gnu::noinline]] void goOnWith(std::coroutine_handle<> next) noexcept {
    if (nextToResume != nullptr && !*nextToResume) {
        *nextToResume = next;
    } else {
        resumeInTurn(next);
    }
}

} // namespace kanbanflow::detail
