#pragma once

namespace kanbanflow {

/// Adds the examples that are C++ code to `builtInExamples`. Call it once, at startup.
void registerCompiledExamples();

} // namespace kanbanflow
