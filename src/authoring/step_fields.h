#pragma once

#include "authoring/step_edits.h"

namespace kanbanflow {

struct FieldChoice {
    /// The input that picks this choice. It is never translated.
    std::string value;
    std::string label;
    bool isSelected = false;
};

/// One key of a step or of its lesson, as the editor offers it.
struct StepField {
    LessonKey key;
    /// The value as it is shown, or as it would be typed.
    std::string text;
    /// What applies while `text` is empty.
    std::string placeholder;
    /// Empty if the value is typed.
    std::vector<FieldChoice> choices;
};

/// `sliderNames` are all the sliders that the step's flow has.
std::vector<StepField> getStepFields(const SourceFile& lesson, const Step& step,
                                     const std::vector<std::string>& sliderNames);

// `input` is typed text, or the value of a choice. In a list, it toggles that choice.

/// Returns the lesson's new text. It may simulate the flow to compute an answer. Throws InputError.
std::string applyFieldInput(const SourceFile& lesson, const Step& step, LessonKey key,
                            const std::string& input);
/// The same without any check or simulation, for input that is still being typed.
std::string previewFieldInput(const std::string& lessonText, const Step& step, LessonKey key,
                              const std::string& input);

/// The key that holds the text on this step's slide.
LessonKey getTextKey(const Step& step);

} // namespace kanbanflow
