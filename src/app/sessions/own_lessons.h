#pragma once

#include "scenario/reader.h"

#include <QStringList>

namespace kanbanflow {

// What the program's settings remember about the user's lessons.

/// The lessons in files that were saved or opened here, the latest first. Files that are gone are
/// left out.
QStringList ownLessons();
void addOwnLesson(const SourceFile& lesson);

/// The lessons that were last played as a course: paths, and the names of built-in ones.
QStringList lastCourse();
void setLastCourse(const QStringList& lessons);

} // namespace kanbanflow
