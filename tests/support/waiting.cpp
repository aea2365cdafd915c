#include "support/waiting.h"

#include <QtGlobal>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

namespace {

std::ifstream openThreadFile(const std::string& thread, const char* name) {
    return std::ifstream("/proc/self/task/" + thread + '/' + name);
}

struct SchedulerCounts {
    long cpuNanoseconds = 0;
    long timesliceCount = 0;
};

SchedulerCounts readSchedulerCounts(const std::string& thread) {
    SchedulerCounts counts;
    long waitNanoseconds = 0;
    openThreadFile(thread, "schedstat") >> counts.cpuNanoseconds >> waitNanoseconds >>
        counts.timesliceCount;
    return counts;
}

/// Locks, condition variables, latches and futures all block in the futex system call.
bool isBlockedOnFutex(const std::string& thread, bool mustBeParked) {
    long number = -1;
    std::array<unsigned long, 4> arguments{};
    openThreadFile(thread, "syscall") >> number >> std::hex >> arguments[0] >> arguments[1] >>
        arguments[2] >> arguments[3];
    if (number != SYS_futex || !mustBeParked || arguments[3] == 0) {
        return number == SYS_futex;
    }
    // The fourth argument points to the deadline, on the stack of the blocked thread.
    timespec deadline{};
    const iovec local{&deadline, sizeof deadline};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const iovec remote{reinterpret_cast<void*>(arguments[3]), sizeof deadline};
    return syscall(SYS_process_vm_readv, getpid(), &local, 1, &remote, 1, 0) > 0 &&
           std::chrono::seconds(deadline.tv_sec) >
               std::chrono::steady_clock::now().time_since_epoch() + std::chrono::minutes(1);
}

} // namespace

int getTimeoutMs() {
    const int requested = qEnvironmentVariableIntValue("TEST_TIMEOUT_MS");
    return requested > 0 ? requested : 60'000;
}

bool waitUntil(const std::function<bool()>& condition) {
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(getTimeoutMs());
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    return true;
}

ThreadProbe::ThreadProbe() { earlierThreads_ = listNewThreads(); }

std::set<std::string> ThreadProbe::listNewThreads() const {
    std::set<std::string> threads;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task")) {
        const std::string thread = entry.path().filename();
        if (!earlierThreads_.contains(thread) && thread != std::to_string(gettid())) {
            threads.insert(thread);
        }
    }
    return threads;
}

bool ThreadProbe::areAllBlocked(bool mustBeParked) const {
    const auto countTimeslices = [this] {
        std::map<std::string, long> counts;
        for (const std::string& thread : listNewThreads()) {
            counts[thread] = readSchedulerCounts(thread).timesliceCount;
        }
        return counts;
    };
    // If no thread was scheduled between the two counts, they were all blocked at the same time.
    const auto before = countTimeslices();
    return std::ranges::all_of(
               before,
               [&](const auto& entry) { return isBlockedOnFutex(entry.first, mustBeParked); }) &&
           countTimeslices() == before;
}

bool ThreadProbe::waitUntilBlocked() const {
    return waitUntil([this] { return areAllBlocked(false); });
}

bool ThreadProbe::waitUntilParked() const {
    return waitUntil([this] { return areAllBlocked(true); });
}

std::chrono::nanoseconds ThreadProbe::getCpuTime() const {
    std::chrono::nanoseconds total{};
    for (const std::string& thread : listNewThreads()) {
        total += std::chrono::nanoseconds(readSchedulerCounts(thread).cpuNanoseconds);
    }
    return total;
}
