#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

// Each takes the text of a scenario that has no problem. `index` counts its cues in the order of
// their times. What would leave a problem throws InputError.

std::string addCues(const std::string& text, const std::vector<Cue>& cues);
std::string eraseCue(const std::string& text, int index);
/// From what a person typed; nothing removes the key. `index` follows the cue to its new place.
std::string setCueTyped(const std::string& text, int& index, std::string_view key,
                        const std::string& typed);
/// What a person would type for each of `cueKeys`.
std::vector<std::string> typedValuesOfCue(const std::string& text, int index);

} // namespace kanbanflow
