#include "platform/temporary_file.h"

#include <array>
#include <atomic>
#include <csignal>

#include <unistd.h>

namespace kanbanflow {
namespace {

/// Lock-free, for the signal handler. The window writes at most three files at once.
std::array<std::atomic<const char*>, 16> guardedPaths;

void replaceGuardedPath(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : guardedPaths) {
        if (const char* expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

extern "C" void removeGuardedFilesAndTerminate(int signal) {
    for (const std::atomic<const char*>& slot : guardedPaths) {
        if (const char* path = slot) {
            ::unlink(path);
        }
    }
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

} // namespace

TemporaryFileGuard::TemporaryFileGuard(const std::filesystem::path& path) : path_(path) {
    replaceGuardedPath(nullptr, path_.c_str());
}

TemporaryFileGuard::~TemporaryFileGuard() {
    if (!isReleased_) {
        ::unlink(path_.c_str());
        release();
    }
}

void TemporaryFileGuard::release() {
    replaceGuardedPath(path_.c_str(), nullptr);
    isReleased_ = true;
}

void removeTemporaryFilesOnSignals() {
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXFSZ}) {
        if (std::signal(signal, removeGuardedFilesAndTerminate) == SIG_IGN) {
            static_cast<void>(std::signal(signal, SIG_IGN));
        }
    }
}

} // namespace kanbanflow
