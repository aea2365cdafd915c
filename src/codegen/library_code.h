#pragma once

#include "scenario/scenario.h"

namespace kanbanflow {

/// An endless source stops after this many items, so that the program ends.
inline constexpr std::int64_t itemsOfEndlessSource = 20;

/// C++ source that builds a flow with the library.
struct CodeListing {
    /// A whole program that runs the flow, and prints how many items completed and failed. Its
    /// first comments say where it differs from the scenario.
    std::string program;
    // Sections of its `main`, without indentation. Both are empty for a procedure.
    /// Declares the flow, its pools and its nodes.
    std::string nodes;
    std::string links;
};

CodeListing generateListing(const Scenario& scenario);

} // namespace kanbanflow
