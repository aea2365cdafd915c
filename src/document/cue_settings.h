#pragma once

#include "scenario/scenario.h"
#include "toml_edit/toml_text.h"

namespace kanbanflow {

/// One setting of a cue, as it is written. A time by kind is one for each kind.
struct CueSetting {
    KeyRef key;
    /// The node or link; empty for a bare setting.
    std::string owner;
    /// As in "Read.time".
    std::string name;
    std::optional<std::string> kind;
};

/// The graph is the one whose names the cues use.
std::vector<CueSetting> cueSettingsIn(const TomlText& toml, const Graph& graph);

/// The settings that name what is not there, or that could have no effect.
std::vector<CueSetting> strayCueSettings(const TomlText& toml, const Scenario& scenario);

/// Also erases a cue that is left with nothing to do.
void removeCueSettings(TomlText& toml, const std::vector<CueSetting>& settings);

/// For each former name of a node or link, its present name, or nothing if it is gone.
using Fates = std::map<std::string, std::optional<std::string>>;

/// Makes the cues follow nodes and links to their new names, and forget those that are gone.
void followInCues(TomlText& toml, const Graph& before, const Fates& fates);

} // namespace kanbanflow
