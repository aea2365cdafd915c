#pragma once

#include "cli/command_line.h"

namespace kanbanflow {

void listExamples(std::ostream& out);
void listLessons(std::ostream& out);

/// Checks a scenario, or a lesson with all that it states. Returns the exit status.
int check(const ScenarioChoice& choice, Console console);

} // namespace kanbanflow
