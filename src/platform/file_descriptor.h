#pragma once

#include <string_view>
#include <system_error>
#include <utility>

namespace kanbanflow {

/// Owns a file descriptor. A negative value stands for none.
class FileDescriptor {
public:
    explicit FileDescriptor(int descriptor = -1) : descriptor_(descriptor) {}
    FileDescriptor(FileDescriptor&& other) noexcept
        : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileDescriptor& operator=(FileDescriptor&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~FileDescriptor();

    int get() const { return descriptor_; }
    bool isOpen() const { return descriptor_ >= 0; }
    std::error_code writeAll(std::string_view bytes) const;

private:
    int descriptor_;
};

/// The calling thread's `errno`.
std::error_code getLastError();

} // namespace kanbanflow
