#pragma once

namespace kanbanflow {

/// While it lives, Ctrl-C or a request to end only sets a flag, so that a command can end tidily.
/// A second one ends the program as usual.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    static bool hasCome();
};

} // namespace kanbanflow
