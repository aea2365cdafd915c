#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace kanbanflow {

/// Every key of a lesson file, except those of its own flow.
enum class LessonKey : std::uint8_t {
    format,
    lessonTitle,
    description,
    step,
    title,
    text,
    slide,
    predict,
    figure,
    choices,
    answer,
    predictSet,
    predictSkip,
    predictSpeed,
    watch,
    reveal,
    challenge,
    goal,
    fewest,
    solution,
    sliders,
    charts,
    figures,
    speed,
    beside,
    highlight,
    show,
    skip,
    paused,
    scenario,
    cues,
    set,
    zoom,
    focus,
    notes,
    lasts,
    homework,
};

/// The table that holds a key: the top level, `[[step]]`, `[step.predict]` or `[step.challenge]`.
enum class LessonScope : std::uint8_t { lesson, step, predict, challenge };

enum class LessonValueType : std::uint8_t {
    text,
    /// Markdown, with figures in braces.
    prose,
    flag,
    number,
    duration,
    /// One of a set of values that depends on the step; and any number of them.
    choice,
    list,
    /// A list of texts, which the editor separates with semicolons.
    phrases,
    /// A table such as `{ wip = 2 }`.
    settings,
    table,
};

struct LessonKeySpec {
    LessonKey key;
    LessonScope scope;
    const char* name;
    LessonValueType type;
    /// Non-null if later steps inherit the value: the TOML value that a step with a `scenario`
    /// starts from.
    const char* inheritedDefault = nullptr;
    /// The value has no meaning once the step gets another flow.
    bool refersToFlow = false;
    /// After a change, the editor computes the exercise's answer again.
    bool affectsAnswer = false;
    bool appliesToSlide = false;
    /// In English, for `say`. Null if the editor has no field for the key.
    const char* label = nullptr;
    const char* help = nullptr;
};

/// In the order of `LessonKey`, which is that of the editor's fields.
std::span<const LessonKeySpec> getLessonKeys();
const LessonKeySpec& getKeySpec(LessonKey key);
inline const char* getKeyName(LessonKey key) { return getKeySpec(key).name; }
std::vector<std::string_view> getKeyNames(LessonScope scope);

} // namespace kanbanflow
