#pragma once

#include <string>
#include <string_view>

namespace kanbanflow {

/// What to do about the slip that usually lies behind this complaint of the TOML parser, or
/// nothing.
std::string syntaxHint(std::string_view text, std::size_t lineNumber, std::string_view complaint);

} // namespace kanbanflow
