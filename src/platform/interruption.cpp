#include "platform/interruption.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace kanbanflow {
namespace {

using Clock = std::chrono::steady_clock;

/// Tools such as timeout signal the program and then its whole group, which is one request.
constexpr std::chrono::milliseconds longestEcho{500};

std::atomic<bool> signalled = false;
std::atomic<Clock::time_point> signalledAt;

std::atomic<void (*)(int)> onInterrupt;
std::atomic<void (*)(int)> onTerminate;

extern "C" void noteInterruption(int signal) {
    if (!signalled) {
        signalledAt = Clock::now();
        signalled = true;
    } else if (Clock::now() - signalledAt.load() > longestEcho) {
        static_cast<void>(std::signal(signal, signal == SIGINT ? onInterrupt : onTerminate));
        static_cast<void>(std::raise(signal));
    }
}

} // namespace

Interruption::Interruption() {
    onInterrupt = std::signal(SIGINT, noteInterruption);
    onTerminate = std::signal(SIGTERM, noteInterruption);
}

Interruption::~Interruption() {
    static_cast<void>(std::signal(SIGINT, onInterrupt));
    static_cast<void>(std::signal(SIGTERM, onTerminate));
    signalled = false;
}

bool Interruption::hasCome() { return signalled; }

} // namespace kanbanflow
