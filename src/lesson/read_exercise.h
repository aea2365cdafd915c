#pragma once

#include "lesson/lesson.h"
#include "lesson/lesson_keys.h"
#include "scenario/reader_parts.h"

namespace kanbanflow {

inline std::optional<TomlField> findField(const TomlField& table, LessonKey key) {
    return table.entry(getKeyName(key));
}
/// Throws InputError if the key is missing.
inline TomlField requireField(const TomlField& table, LessonKey key) {
    return required(table, getKeyName(key));
}
inline void readIfPresent(const TomlField& table, LessonKey key,
                          const std::function<void(const TomlField&)>& read) {
    readIfThere(table, getKeyName(key), read);
}

// The parts of a step that speak of figures. All of them throw InputError.

LessonText readLessonText(const TomlField& field, const Scenario& scenario);
Prediction readPrediction(const TomlField& table, const Scenario& scenario);
Challenge readChallenge(const TomlField& table, const Step& step);

/// What the slider of this name changes.
std::vector<Setting> readSlider(const TomlField& field, const Scenario& scenario);

} // namespace kanbanflow
