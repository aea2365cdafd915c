#include "app/recovery.h"

#include "base/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace kanbanflow {
namespace {

QDir folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
           QStringLiteral("/unsaved");
}

QString lockOf(const QString& file) { return file + QStringLiteral(".lock"); }

QString encoded(const std::string& text) {
    return QString::fromLatin1(QByteArray::fromStdString(text).toBase64());
}

std::string decoded(const QJsonValue& value) {
    return QByteArray::fromBase64(value.toString().toLatin1()).toStdString();
}

} // namespace

Recovery::Recovery()
    : file_(
          folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + QStringLiteral(".json"))),
      lock_(lockOf(file_)) {}

void Recovery::keep(const UnsavedEdits& edits) {
    if (!lock_.isLocked()) {
        folder().mkpath(QStringLiteral("."));
        lock_.tryLock();
    }
    QJsonObject linkedFiles;
    for (const auto& [name, text] :
         edits.source.pinnedFiles ? *edits.source.pinnedFiles : LinkedFiles{}) {
        linkedFiles[QString::fromStdString(name)] = encoded(text);
    }
    const QJsonObject kept{{"file", QString::fromStdString(edits.source.name)},
                           {"text", encoded(edits.source.text)},
                           {"basis", encoded(edits.basis)},
                           {"pendingText", encoded(edits.pendingText)},
                           {"linkedFiles", linkedFiles}};
    writeFile(file_.toStdString(),
              [&](std::ostream& out) { out << QJsonDocument(kept).toJson().toStdString(); });
}

void Recovery::forget() {
    if (lock_.isLocked()) {
        QFile::remove(file_);
        lock_.unlock();
    }
}

std::optional<UnsavedEdits> Recovery::findOrphan() {
    for (const QFileInfo& entry :
         folder().entryInfoList({QStringLiteral("*.json")}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(lockOf(entry.filePath()));
        // A lock is stale when its process is gone, and never just by its age.
        lock->setStaleLockTime(0);
        if (QFile file(entry.filePath()); lock->tryLock() && file.open(QIODevice::ReadOnly)) {
            const QJsonDocument kept = QJsonDocument::fromJson(file.readAll());
            orphan_ = entry.filePath();
            orphanLock_ = std::move(lock);
            const auto linkedFiles = std::make_shared<LinkedFiles>();
            for (const QString& name : kept["linkedFiles"].toObject().keys()) {
                linkedFiles->emplace(name.toStdString(), decoded(kept["linkedFiles"][name]));
            }
            return UnsavedEdits{{kept["file"].toString().toStdString(), decoded(kept["text"]),
                                 nullptr, linkedFiles},
                                decoded(kept["basis"]),
                                decoded(kept["pendingText"])};
        }
    }
    return {};
}

void Recovery::dropOrphan() {
    QFile::remove(orphan_);
    orphanLock_.reset();
}

} // namespace kanbanflow
