#pragma once

#include <filesystem>
#include <string>

namespace kanbanflow {

/// Removes the file at `path` on destruction, or when a signal terminates the program.
class TemporaryFileGuard {
public:
    explicit TemporaryFileGuard(const std::filesystem::path& path);
    TemporaryFileGuard(const TemporaryFileGuard&) = delete;
    TemporaryFileGuard& operator=(const TemporaryFileGuard&) = delete;
    ~TemporaryFileGuard();

    /// From now on the file is not removed.
    void release();

private:
    std::string path_;
    bool isReleased_ = false;
};

/// Installs the signal handlers for `TemporaryFileGuard`. Call it once, at startup. Signals that
/// are ignored stay ignored.
void removeTemporaryFilesOnSignals();

} // namespace kanbanflow
