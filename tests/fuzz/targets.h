#pragma once

#include <span>
#include <string>
#include <vector>

/// One of the program's readers, with what must hold for any input at all.
struct FuzzTarget {
    std::string_view name;
    /// Throws InputError to refuse the input. Any other exception is a fault.
    void (*read)(const std::string& input);
    /// Sound inputs, to start from.
    std::vector<std::string> (*seeds)();

    bool accepts(const std::string& input) const;
};

std::span<const FuzzTarget> fuzzTargets();

/// Words and numbers that mean something to a reader.
std::vector<std::string> fuzzWords();
