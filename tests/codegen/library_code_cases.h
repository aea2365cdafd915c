#pragma once

#include <string>
#include <vector>

namespace kanbanflow {
struct Scenario;
}

/// A case's program, as compiled from what library_code_writer wrote.
struct CompiledProgram {
    void (*run)();
    /// What the compiler made of the literals of the nodes' names.
    std::vector<std::string> names;
};

/// In the order of libraryCodeCases.
std::vector<CompiledProgram> compiledPrograms();

/// Flows whose jobs take a millisecond at most on average. Each one's title names it.
std::vector<kanbanflow::Scenario> libraryCodeCases();
