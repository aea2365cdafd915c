#pragma once

#include "base/diagnostic.h"
#include "engine/shape_errors.h"
#include "scenario/scenario.h"

namespace kanbanflow {

inline constexpr std::size_t largestScenario = std::size_t{16} << 20U;

/// Reads and checks a scenario. `origin` names the text in messages. Throws InputError.
Scenario readScenario(std::string_view text, const std::string& origin);

/// A text with errors still gives all its nodes and links, with each key that could be read. A
/// link has those of its ends that exist, so `from` or `to` may be empty.
struct Reading {
    Scenario scenario;
    std::vector<Diagnostic> errors;
    /// What lies behind the errors whose code is `badShape`.
    std::vector<ShapeError> shapeErrors;
};

// These throw InputError only for what is not a scenario's TOML at all.
Reading readDespiteErrors(std::string_view text, const std::string& origin);
/// Quicker, since it leaves out the cues and all checks of the whole.
Scenario readKeysOnly(std::string_view text);

struct Example;

/// The text of each scenario file that a lesson names, by that name.
using LinkedFiles = std::map<std::string, std::string>;

/// The text of a file, or of something built in.
struct SourceFile {
    /// The path, or the built-in name.
    std::string name;
    std::string text;
    const Example* builtIn = nullptr;
    /// For a lesson: texts to use in place of those on disk. May be null.
    std::shared_ptr<const LinkedFiles> pinnedFiles;

    SourceFile withText(std::string newText) const {
        return {name, std::move(newText), builtIn, pinnedFiles};
    }
    /// For a file that gives none.
    std::string defaultTitle() const;
};

/// The file at this path or, if there is none, the built-in example or lesson of this name.
SourceFile sourceNamed(const std::string& pathOrName);

/// Reads a scenario, and then applies overrides such as "wip=4".
Scenario loadScenario(const SourceFile& source, const std::vector<std::string>& overrides = {});
Scenario loadScenario(const std::string& pathOrExample,
                      const std::vector<std::string>& overrides = {});

} // namespace kanbanflow
