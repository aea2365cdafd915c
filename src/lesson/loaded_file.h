#pragma once

#include "lesson/lesson.h"

namespace kanbanflow {

/// A file as it was read: a lesson, or else a scenario.
struct LoadedFile {
    /// Throws InputError.
    explicit LoadedFile(SourceFile from, std::vector<std::string> changes = {})
        : source(std::move(from)), overrides(std::move(changes)),
          lesson(loadLesson(source, overrides)),
          scenario(lesson ? lesson->steps.front().script() : loadScenario(source, overrides)) {}

    SourceFile source;
    std::vector<std::string> overrides;
    std::optional<Lesson> lesson;
    /// Of a lesson, its first step's.
    Scenario scenario;
};

} // namespace kanbanflow
