#include "platform/file_descriptor.h"

#include <cerrno>

#include <unistd.h>

namespace kanbanflow {

FileDescriptor::~FileDescriptor() {
    if (isOpen()) {
        ::close(descriptor_);
    }
}

std::error_code FileDescriptor::writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
        if (const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size()); count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno != EINTR) {
            return getLastError();
        }
    }
    return {};
}

std::error_code getLastError() { return {errno, std::generic_category()}; }

} // namespace kanbanflow
