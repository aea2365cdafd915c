#pragma once

#include <span>

namespace kanbanflow {

/// A word of the pattern, in English, to be passed to `say`.
struct Term {
    const char* word = "";
    const char* meaning = "";
};

/// The first four are those that the tour points at.
std::span<const Term> glossary();

} // namespace kanbanflow
