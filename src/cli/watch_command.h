#pragma once

#include "cli/command_line.h"

namespace kanbanflow {

struct WatchOptions {
    /// The program, and its arguments.
    std::vector<std::string> command;
    bool json = false;
    /// Where the model goes; empty for none.
    std::string output;
};

/// Returns the program's exit status, once it has ended and the window is closed.
int watch(const WatchOptions& options, Console console, const Graphics& graphics);

} // namespace kanbanflow
