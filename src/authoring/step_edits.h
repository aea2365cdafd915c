#pragma once

#include "lesson/lesson.h"
#include "lesson/lesson_keys.h"
#include "toml_edit/toml_text.h"

namespace kanbanflow {

// Each edit takes a lesson's file and gives its new text. What cannot be done throws InputError.
// A step is named by its table, from 0. The other steps go on showing what they showed, although
// in the file each builds on the one before.

/// What the window shows, as far as a step can hold it.
struct ShownState {
    Scenario flow;
    double speed = 1;
    /// Absent if the view has not been moved.
    std::optional<Closeup> closeup;
};

/// A lesson of a title slide and one step, on the flow as it is. `flow` is the flow's own file,
/// which the lesson names if it is built in, and holds otherwise.
std::string newLesson(const SourceFile& flow, const Scenario& present);

std::string captureStep(const SourceFile& lesson, int after, const ShownState& state);
std::string addSlide(const SourceFile& lesson, int after);
/// Makes the step begin with this state.
std::string updateStep(const SourceFile& lesson, int table, const ShownState& state);
std::string moveStep(const SourceFile& lesson, int table, int to);
std::string eraseStep(const SourceFile& lesson, int table);
/// Starts the step on another flow, and removes what named the old one's parts.
std::string setFlowOfStep(const SourceFile& lesson, int table, const std::string& name);
/// Keys, each with its new TOML value, or with none if it is to be removed.
using StepValues = std::vector<std::pair<LessonKey, std::optional<std::string>>>;
std::string patchStep(const SourceFile& lesson, int table, const StepValues& values);
/// The same without reading the lesson: fast, but the other steps may change with this one, and the
/// result may be invalid.
std::string patchStepUnchecked(const std::string& text, int table, const StepValues& values);

/// Where the key stands for the step `table`.
KeyRef getKeyRef(LessonKey key, int table);
/// The TOML value that the key has in the step, or that the step inherits.
std::optional<std::string> getEffectiveValue(const TomlText& toml, int table, LessonKey key);
/// Throws InputError if the file is no lesson.
Lesson lessonIn(const SourceFile& source);

} // namespace kanbanflow
