#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

namespace kanbanflow {

/// Flushes a file or a directory to its disk. It is no error if the file system cannot do that.
std::error_code syncToDisk(const std::filesystem::path& path);

/// Creates an empty file, and fails if `path` exists. With `isPrivate`, only its owner has access.
std::error_code createNewFile(const std::filesystem::path& path, bool isPrivate);

/// Gives `target` the owner, group, mode, ACL and extended attributes of `source`. Returns false if
/// the process may not read or set one of them.
bool copyFileMetadata(const std::filesystem::path& source, const std::filesystem::path& target);

/// Overwrites `target` with the content of `source`, and keeps its inode. The disk space is
/// reserved first, so that a full disk leaves `target` unchanged.
std::error_code overwriteInPlace(const std::filesystem::path& source,
                                 const std::filesystem::path& target);

/// The open descriptor that `path` refers to: N for /dev/fd/N, and that of standard output or
/// standard error if it is redirected to the regular file at `path`.
std::optional<int> findOutputDescriptor(const std::filesystem::path& path);

/// Calls `write` with a stream that writes at the current offset of `descriptor`.
std::error_code writeToDescriptor(int descriptor, const std::function<void(std::ostream&)>& write);

std::optional<std::string> getExtendedAttribute(const std::filesystem::path& path,
                                                const std::string& name);
/// Returns false if the file system or the file's permissions do not allow it.
bool setExtendedAttribute(const std::filesystem::path& path, const std::string& name,
                          std::string_view value);

} // namespace kanbanflow
