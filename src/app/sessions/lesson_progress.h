#pragma once

#include "lesson/answers.h"

#include <QStringList>

#include <set>

namespace kanbanflow {

/// How far this user has come in one lesson. It is stored in the program's settings, under the
/// lesson's path and title. An answer is stored with a fingerprint of its question, and is loaded
/// only for that question, whatever its number is by then.
class LessonProgress {
public:
    LessonProgress() = default;
    /// Loads the stored progress, if there is any.
    LessonProgress(const Lesson& lesson, const SourceFile& source);

    void save() const;

    int stepIndex = 0;
    Answers answers;
    /// The numbers of the homework predictions that can no longer be changed.
    std::set<int> finalQuestions;

private:
    QString settingsKey_;
    /// One for each question, in order.
    QStringList fingerprints_;
};

} // namespace kanbanflow
