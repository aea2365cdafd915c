#include "base/files.h"

#include "base/diagnostic.h"

#include "engine/text.h"
#include "platform/file_descriptor.h"
#include "platform/file_system.h"

#include <boost/algorithm/string/predicate.hpp>

#include <array>
#include <fstream>
#include <random>

namespace kanbanflow {
namespace {

/// Follows symbolic links to their final target, which need not exist. `path` must not be a loop.
std::filesystem::path resolveSymlinks(std::filesystem::path path) {
    for (std::error_code error; is_symlink(path, error);) {
        path = path.parent_path() / read_symlink(path);
    }
    return path.has_parent_path() ? path : "." / path;
}

} // namespace

std::filesystem::path pathOf(const std::string& name) {
    return std::u8string(name.begin(), name.end());
}

std::string readFile(const std::string& name, std::size_t most) {
    std::ifstream file(pathOf(name), std::ios::binary);
    std::string text;
    std::array<char, 65'536> chunk{};
    std::error_code noSize;
    if (const std::uintmax_t size = file_size(pathOf(name), noSize); !noSize) {
        text.reserve(std::min<std::uintmax_t>(size, most + chunk.size()));
    }
    // In chunks, because a pipe or a device has no size to ask for.
    while (text.size() <= most && (file.read(chunk.data(), chunk.size()) || file.gcount() > 0)) {
        text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (text.size() <= most && !file.eof()) {
        throw InputError(name, say("cannot be read: %1", std::generic_category().message(errno)));
    }
    return text;
}

PendingFile::PendingFile(std::string name)
    : name_(std::move(name)), draft_(pathOf(name_)), descriptor_(findOutputDescriptor(draft_)) {
    std::error_code error;
    const auto status = std::filesystem::status(draft_, error);
    if (!status_known(status)) {
        throwIfError(error);
    }
    if (is_directory(status)) {
        throwIfError(std::make_error_code(std::errc::is_a_directory));
    }
    if (descriptor_ || (exists(status) && !is_regular_file(status))) {
        return;
    }
    target_ = resolveSymlinks(draft_);
    // Opening the file for appending does not change it, but checks the permission to write.
    if (exists(status) && !std::ofstream(target_, std::ios::app)) {
        throwIfError(getLastError());
    }
    draft_ = target_.parent_path() / (".kanbanflow-" + std::to_string(std::random_device()()));
    guard_.emplace(draft_);
    throwIfError(createNewFile(draft_, exists(status)));
}

void PendingFile::write(const std::function<void(std::ostream&)>& writeContent) const {
    if (descriptor_) {
        throwIfError(writeToDescriptor(*descriptor_, writeContent));
        return;
    }
    std::ofstream file(draft_, std::ios::binary);
    if (file) {
        writeContent(file);
        file.close();
    }
    if (!file) {
        throwIfError(getLastError());
    }
}

void PendingFile::commit() {
    if (!guard_) {
        return;
    }
    std::error_code error;
    const bool canRename = !exists(target_, error) || (hard_link_count(target_, error) == 1 &&
                                                       copyFileMetadata(target_, draft_));
    // Before the rename, or a power failure could leave an empty file under the target's name.
    throwIfError(syncToDisk(draft_));
    if (canRename) {
        rename(draft_, target_, error);
        throwIfError(error);
        throwIfError(syncToDisk(target_.parent_path()));
        return;
    }
    // Overwriting is not atomic, so the draft must survive a failure or a signal.
    guard_->release();
    if (const std::error_code failure = overwriteInPlace(draft_, target_)) {
        throw std::runtime_error(say("%1 cannot be written: %2. Its new content is in %3.", name_,
                                     failure.message(), nameOf(draft_)));
    }
    remove(draft_, error);
}

void PendingFile::throwIfError(std::error_code error) const {
    if (error) {
        throw std::runtime_error(say("%1 cannot be written: %2", name_, error.message()));
    }
}

void writeFile(const std::string& name, const std::function<void(std::ostream&)>& write) {
    PendingFile file(name);
    file.write(write);
    file.commit();
}

void refuseToReplace(const std::string& input, const std::string& output) {
    if (std::error_code missing; is_regular_file(pathOf(input), missing) &&
                                 equivalent(pathOf(input), pathOf(output), missing)) {
        throw InputError(output,
                         say("this would replace the input, %1; choose another name", input));
    }
}

std::string nameOf(const std::filesystem::path& path) {
    const std::u8string name = path.u8string();
    return {name.begin(), name.end()};
}

bool isTableFile(const std::string& name) {
    return std::ranges::any_of(
        std::array{".csv", ".tsv", ".tab", ".txt", ".jtl", ".json", ".jsonl"},
        [&](const char* suffix) { return boost::iends_with(name, suffix); });
}

} // namespace kanbanflow
