#pragma once

#include "scenario/reader.h"

#include <span>
#include <string_view>

namespace kanbanflow {

struct Example {
    std::string_view name;
    /// Stands for the heading under which it is listed.
    std::string_view group;
    std::string_view text;
    Scenario (*loader)(std::string_view text);

    Scenario load() const { return loader(text); }
    SourceFile source() const { return {std::string(name), std::string(text), this}; }
};

/// Adds an example after the others of its group. It invalidates all pointers to examples, so call
/// it at startup.
void registerExample(const Example& example);

/// In teaching order. The window opens on the first.
std::span<const Example> builtInExamples();
/// The course, in its order. These have no loader.
std::span<const Example> builtInLessons();

} // namespace kanbanflow
