#pragma once

#include "base/diagnostic.h"
#include "document/draft_flow.h"
#include "scenario/keys.h"

namespace kanbanflow {

// Each edit takes a scenario's text, which may have a problem, and gives the new text. What cannot
// be done throws InputError. Ids are places in the file, and what is added comes last.

inline constexpr std::string_view newScenarioText = "format = 1\n";

/// The stem if no node or link has that name, and otherwise "stem 2" and so on.
std::string freeName(const DraftFlow& draft, const std::string& stem);

std::string addNode(const std::string& text, const std::string& name,
                    std::optional<Position> position = {});

/// Links and cues follow the new name.
std::string rename(const std::string& text, Scope scope, std::int32_t id, const std::string& name);

/// The copies get copies of the links to their neighbours and among themselves.
std::string duplicateNodes(const std::string& text, const std::vector<NodeId>& ids);

/// To the nearest pixel.
std::string moveNodes(const std::string& text, const std::map<NodeId, Position>& positions);

/// Removes all positions.
std::string tidy(const std::string& text);

/// Also removes whatever is left dangling or with no effect. The neighbours of a node with one
/// link in and one out are linked, unless they are already or one of those links is erased too.
std::string erase(const std::string& text, const std::vector<NodeId>& nodes,
                  const std::vector<LinkId>& links);

std::string link(const std::string& text, NodeId from, NodeId to);

/// The link then leads to the node, and a new one on from there. Of a loop link, the new one
/// comes first, so that it is still the loop link that leads back.
std::string insertOnLink(const std::string& text, NodeId node, LinkId link);

/// Sets a key from what a person typed, such as `1,5 s`, `a, b` or `spanish = 1, german = 3`.
/// Nothing removes the key. Keys that the new value leaves with no effect go.
std::string setTyped(const std::string& text, Scope scope, std::int32_t id,
                     std::string_view keyName, const std::string& typed);

/// What a person would type for the value of each key that is present.
std::map<std::string, std::string> typedValuesOf(const std::string& text, Scope scope,
                                                 std::int32_t id);

/// Writes the values of sliders. A key is not written where it could have no effect.
std::string applySettings(const std::string& text, std::span<const Setting> settings);

/// The text with those `--set` overrides written in that are not live.
std::string applyFixedOverrides(std::string text, const std::vector<std::string>& overrides);

/// Of a lesson's text, only its own flow.
std::string withoutSteps(const std::string& text);

/// Whether they differ at most in cues, and in keys that are live or cosmetic.
bool sameStructure(const Scenario& one, const Scenario& other);

/// What turns the live values of one scenario into those of another of the same structure.
std::vector<Setting> settingsBetween(const Scenario& from, const Scenario& to);

} // namespace kanbanflow
