#include "app/sessions/own_lessons.h"

#include <QFileInfo>
#include <QSettings>

namespace kanbanflow {

QStringList ownLessons() {
    QStringList files = QSettings().value("ownLessons").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    return files;
}

void addOwnLesson(const SourceFile& lesson) {
    constexpr qsizetype mostListed = 15;
    const QFileInfo file(QString::fromStdString(lesson.name));
    if (lesson.builtIn == nullptr && file.isFile()) {
        QStringList files = ownLessons();
        files.removeAll(file.absoluteFilePath());
        QSettings().setValue("ownLessons",
                             (QStringList(file.absoluteFilePath()) + files).mid(0, mostListed));
    }
}

QStringList lastCourse() { return QSettings().value("course").toStringList(); }

void setLastCourse(const QStringList& lessons) { QSettings().setValue("course", lessons); }

} // namespace kanbanflow
