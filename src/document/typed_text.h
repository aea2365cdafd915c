#pragma once

#include "scenario/keys.h"

namespace kanbanflow {

/// With a decimal comma turned into a point. One that could be setting off thousands stays.
std::string withDecimalPoint(std::string text);

/// A time that is typed with no unit keeps that of the one that it replaces: "30" over "20 ms".
std::string withShownUnit(const Key& key, const std::string& typed, std::string_view shown);
/// The TOML for what a person typed as a key's value. The key may still refuse it.
std::string tomlFromTyped(const Key& key, std::string_view typed, const Graph& graph);

/// What a person would type for this TOML value.
std::string typedFromToml(const Key& key, const std::string& tomlValue);

} // namespace kanbanflow
