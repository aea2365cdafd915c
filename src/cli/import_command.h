#pragma once

#include "cli/command_line.h"

namespace kanbanflow {

struct ImportOptions {
    std::string table;
    std::string output;
    std::string arrivals;
    /// Each as in "Dauer=time (ms)".
    std::vector<std::string> columns;
};

void runImport(const ImportOptions& options, Console console);

} // namespace kanbanflow
