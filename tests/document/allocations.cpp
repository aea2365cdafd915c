#include "document/allocations.h"

#include <cstdlib>
#include <new>

namespace {

thread_local std::int64_t allocationCount = 0;

} // namespace

// NOLINTBEGIN(*-no-malloc, readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocationCount;
    return std::malloc(size);
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(*-no-malloc, readability-inconsistent-declaration-parameter-name)

std::int64_t allocationsIn(const std::function<void()>& work) {
    const std::int64_t before = allocationCount;
    work();
    return allocationCount - before;
}
