#include "platform/file_system.h"

#include "platform/file_descriptor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ext/stdio_filebuf.h>
#include <ostream>
#include <vector>

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace kanbanflow {
namespace {

using FileStatus = struct stat;

/// The kernel binds these attributes to the file's content, so they do not carry over to new
/// content.
constexpr std::array<std::string_view, 3> contentAttributes{"security.capability", "security.evm",
                                                            "security.ima"};

/// The ACL is among them, as "system.posix_acl_access".
std::vector<std::string> listExtendedAttributes(const std::filesystem::path& path) {
    std::vector<char> buffer(XATTR_LIST_MAX);
    const ssize_t size = ::listxattr(path.c_str(), buffer.data(), buffer.size());
    std::vector<std::string> names;
    for (ssize_t offset = 0; offset < size;) {
        const std::string_view name(&buffer[offset]);
        offset += std::ssize(name) + 1;
        if (!std::ranges::contains(contentAttributes, name)) {
            names.emplace_back(name);
        }
    }
    return names;
}

bool copyExtendedAttributes(const std::filesystem::path& source,
                            const std::filesystem::path& target) {
    const std::vector<std::string> names = listExtendedAttributes(source);
    // A new file inherits the default ACL of its directory, which `source` may not have.
    const auto removeIfInherited = [&](const std::string& name) {
        return std::ranges::contains(names, name) ||
               ::removexattr(target.c_str(), name.c_str()) == 0;
    };
    const auto copyAttribute = [&](const std::string& name) {
        const auto value = getExtendedAttribute(source, name);
        return value && (value == getExtendedAttribute(target, name) ||
                         setExtendedAttribute(target, name, *value));
    };
    return std::ranges::all_of(listExtendedAttributes(target), removeIfInherited) &&
           std::ranges::all_of(names, copyAttribute);
}

std::error_code syncDescriptor(const FileDescriptor& file) {
    return ::fsync(file.get()) == 0 || errno == EINVAL || errno == ENOTSUP ? std::error_code()
                                                                           : getLastError();
}

} // namespace

std::error_code syncToDisk(const std::filesystem::path& path) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return file.isOpen() ? syncDescriptor(file) : std::error_code();
}

std::error_code createNewFile(const std::filesystem::path& path, bool isPrivate) {
    const FileDescriptor file(
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isPrivate ? 0600 : 0666));
    return file.isOpen() ? std::error_code() : getLastError();
}

bool copyFileMetadata(const std::filesystem::path& source, const std::filesystem::path& target) {
    FileStatus status{};
    // The mode comes last, because chown clears the set-ID bits.
    return ::stat(source.c_str(), &status) == 0 &&
           ::chown(target.c_str(), status.st_uid, status.st_gid) == 0 &&
           copyExtendedAttributes(source, target) &&
           ::chmod(target.c_str(), status.st_mode & ALLPERMS) == 0;
}

std::error_code overwriteInPlace(const std::filesystem::path& source,
                                 const std::filesystem::path& target) {
    const FileDescriptor input(::open(source.c_str(), O_RDONLY | O_CLOEXEC));
    const FileDescriptor output(::open(target.c_str(), O_WRONLY | O_CLOEXEC));
    FileStatus status{};
    if (!input.isOpen() || !output.isOpen() || ::fstat(input.get(), &status) != 0 ||
        (status.st_size > 0 &&
         ::fallocate(output.get(), FALLOC_FL_KEEP_SIZE, 0, status.st_size) != 0 &&
         errno != EOPNOTSUPP)) {
        return getLastError();
    }
    std::vector<char> buffer(std::size_t{1} << 20U);
    for (ssize_t count = 0; (count = ::read(input.get(), buffer.data(), buffer.size())) != 0;) {
        if (const std::error_code error =
                count < 0 ? getLastError()
                          : output.writeAll({buffer.data(), static_cast<std::size_t>(count)})) {
            return error;
        }
    }
    return ::ftruncate(output.get(), status.st_size) == 0 ? syncDescriptor(output) : getLastError();
}

std::optional<int> findOutputDescriptor(const std::filesystem::path& path) {
    FileStatus file{};
    if (::stat(path.c_str(), &file) != 0) {
        return {};
    }
    if (std::error_code ignored; equivalent(path.parent_path(), "/dev/fd", ignored)) {
        const std::string name = path.filename();
        int descriptor = 0;
        std::from_chars(name.data(), name.data() + name.size(), descriptor);
        return descriptor;
    }
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (FileStatus stream{}; S_ISREG(file.st_mode) && ::fstat(descriptor, &stream) == 0 &&
                                 stream.st_dev == file.st_dev && stream.st_ino == file.st_ino) {
            return descriptor;
        }
    }
    return {};
}

std::error_code writeToDescriptor(int descriptor, const std::function<void(std::ostream&)>& write) {
    __gnu_cxx::stdio_filebuf<char> buffer(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0), std::ios::out);
    if (!buffer.is_open()) {
        return getLastError();
    }
    std::ostream stream(&buffer);
    write(stream);
    return stream.flush() ? std::error_code() : getLastError();
}

std::optional<std::string> getExtendedAttribute(const std::filesystem::path& path,
                                                const std::string& name) {
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t size = ::getxattr(path.c_str(), name.c_str(), value.data(), value.size());
    return size < 0 ? std::nullopt : std::optional(value.substr(0, size));
}

bool setExtendedAttribute(const std::filesystem::path& path, const std::string& name,
                          std::string_view value) {
    return ::setxattr(path.c_str(), name.c_str(), value.data(), value.size(), 0) == 0;
}

} // namespace kanbanflow
