#include "app/file_tracker.h"

#include "base/diagnostic.h"
#include "base/files.h"

#include <QFileInfo>
#include <QSettings>

namespace kanbanflow {
namespace {

constexpr const char* recentKey = "recent";
constexpr qsizetype mostRecent = 8;
/// An editor may write a file in several steps.
constexpr int settleMs = 200;

QString pathOf(const SourceFile& source) {
    return source.builtIn != nullptr || source.name.empty()
               ? QString()
               : QFileInfo(QString::fromStdString(source.name)).absoluteFilePath();
}

} // namespace

FileTracker::FileTracker(std::function<void()> onDiskChange)
    : recent_(QSettings().value(recentKey).toStringList()) {
    diskSettled_.setSingleShot(true);
    diskSettled_.setInterval(settleMs);
    diskSettled_.callOnTimeout(std::move(onDiskChange));
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &diskSettled_,
                     qOverload<>(&QTimer::start));
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &diskSettled_, [this] {
        // A folder that is always busy must not put the look off for good.
        if (!diskSettled_.isActive()) {
            diskSettled_.start();
        }
    });
}

void FileTracker::adopt(const SourceFile& source, const Version& version) {
    path_ = pathOf(source);
    saved_ = version;
    checkThatItExists();
}

bool FileTracker::hasUnsaved(const Version& version) const {
    return path_.isEmpty() ? version.edit != saved_.edit
                           : version.number != saved_.number || isGone_;
}

void FileTracker::checkThatItExists() { isGone_ = !path_.isEmpty() && !QFileInfo::exists(path_); }

void FileTracker::write(const QString& file, const Version& version) {
    const SourceFile source{file.toStdString(), version.fullText()};
    writeFile(source.name, [&](std::ostream& out) { out << source.text; });
    adopt(source, version);
    watch(source);
}

void FileTracker::watch(const SourceFile& source) {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
        watcher_.removePaths(watched);
    }
    const QString path = pathOf(source);
    agreed_ = source.text;
    // A pipe cannot be read again.
    watched_ = QFileInfo(path).isFile() ? SourceFile{source.name, source.text} : SourceFile{};
    if (!watched_.name.empty()) {
        // Many editors replace a file, which only its folder sees.
        watcher_.addPaths({path, QFileInfo(path).path()});
        recent_ = QSettings().value(recentKey).toStringList();
        recent_.removeAll(path);
        recent_ = (QStringList(path) + recent_).mid(0, mostRecent);
        QSettings().setValue(recentKey, recent_);
    }
}

bool FileTracker::watchesOwnFile() const { return pathOf(watched_) == path_; }

bool FileTracker::readNews() {
    if (!QFileInfo(pathOf(watched_)).isFile()) {
        return false;
    }
    watcher_.addPath(pathOf(watched_));
    const SourceFile now = sourceNamed(watched_.name);
    return std::exchange(watched_, now).text != now.text;
}

bool FileTracker::hasForeignChanges() const {
    return QFileInfo(path_).isFile() && attempt([&] {
                                            return readFile(path_.toStdString(), largestScenario);
                                        }).value_or(agreed_) != agreed_;
}

} // namespace kanbanflow
