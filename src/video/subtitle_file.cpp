#include "video/subtitle_file.h"

#include "base/files.h"

#include "engine/text.h"
#include "platform/file_system.h"

#include <QCryptographicHash>
#include <QFile>

namespace kanbanflow {
namespace {

/// An .srt file has no room for a mark of its own. Where a disk keeps no such attribute, every
/// file counts as somebody else's.
constexpr const char* checksumAttribute = "user.kanbanflow.sha256";
constexpr auto checksumKind = QCryptographicHash::Sha256;

QByteArray checksumOfFile(const std::filesystem::path& path) {
    QFile file(path);
    QCryptographicHash hash(checksumKind);
    return is_regular_file(path) && file.open(QIODevice::ReadOnly) && hash.addData(&file)
               ? hash.result()
               : QByteArray();
}

bool isOurs(const std::filesystem::path& file) {
    return getExtendedAttribute(file, checksumAttribute) == checksumOfFile(file).toStdString();
}

} // namespace

std::string writeSubtitles(const std::string& srt, const std::string& video) {
    const std::filesystem::path usual = pathOf(video).replace_extension(".srt");
    const auto isThere = [](const std::filesystem::path& file) {
        std::error_code missing;
        return exists(symlink_status(file, missing));
    };
    if (srt.empty()) {
        return isThere(usual)
                   ? say("This video has no captions, but players will show those of %1.",
                         nameOf(usual.filename()))
                   : "";
    }
    const QByteArray checksum = QCryptographicHash::hash(QByteArrayView(srt), checksumKind);
    std::filesystem::path file = usual;
    for (int number = 2; isThere(file) && !isOurs(file) && checksumOfFile(file) != checksum;
         ++number) {
        file = pathOf(video).replace_extension(std::to_string(number) + ".srt");
    }
    if (checksumOfFile(file) != checksum) {
        writeFile(nameOf(file), [&](std::ostream& out) { out << srt; });
        setExtendedAttribute(file, checksumAttribute, checksum.toStdString());
    }
    return file == usual
               ? say("The captions are in %1.", nameOf(file.filename()))
               : say("The captions are in %1, since %2 was written or changed by someone else.",
                     nameOf(file.filename()), nameOf(usual.filename()));
}

} // namespace kanbanflow
