#pragma once

#include "platform/temporary_file.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace kanbanflow {

/// Names of files are UTF-8 on every platform.
std::filesystem::path pathOf(const std::string& name);
std::string nameOf(const std::filesystem::path& path);

/// Stops soon after `most` bytes, for the caller to refuse. Throws InputError.
std::string readFile(const std::string& name, std::size_t most);

/// An output file whose content goes to a draft first. The draft replaces the file only on
/// `commit`, so a failure leaves the file unchanged and no draft behind. The file keeps its owner,
/// permissions, ACL, extended attributes and links. Pipes, devices and open descriptors are written
/// directly. All members but the destructor throw std::runtime_error.
class PendingFile {
public:
    explicit PendingFile(std::string name);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile() = default;

    /// The path for a child process that writes the content.
    const std::filesystem::path& getDraftPath() const { return draft_; }
    void write(const std::function<void(std::ostream&)>& writeContent) const;
    void commit();

private:
    void throwIfError(std::error_code error) const;

    std::string name_;
    /// With symbolic links resolved.
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::optional<int> descriptor_;
    /// Absent if the target is written directly.
    std::optional<TemporaryFileGuard> guard_;
};

void writeFile(const std::string& name, const std::function<void(std::ostream&)>& write);

/// Throws InputError if the two names lead to one file.
void refuseToReplace(const std::string& input, const std::string& output);

/// Whether the name is that of a table or a trace, which is imported.
bool isTableFile(const std::string& name);

} // namespace kanbanflow
