#pragma once

#include "cli/command_line.h"

namespace kanbanflow {

/// Renders with its progress on standard error, and returns the exit status.
int record(const ScenarioChoice& choice, const VideoOptions& options, Console console,
           const Graphics& graphics);

} // namespace kanbanflow
