#pragma once

#include "engine/run.h"

namespace kanbanflow {

enum class End : std::uint8_t {
    /// It has not ended: something works, or is due.
    running,
    done,
    /// A limit of 0 or a hung fork holds it.
    halted,
    deadlock,
    /// It passed a limit of the program.
    fault,
};

/// One step in a chain of waiting: `node` needs a tray or room on `link`, which `on` would free.
struct Wait {
    NodeId node = none;
    LinkId link = none;
    NodeId on = none;

    bool operator==(const Wait&) const = default;
};

struct Ending {
    End end = End::running;
    /// Who waits for what, in sentences.
    std::string reason;
    /// The circle of waiting in a deadlock, where links alone make one.
    std::vector<Wait> circle;
    /// How `reason` begins, before it goes on to other nodes and links.
    std::string cause;
};

/// How a flow stands if no setting changes.
Ending endingOf(const Rules& rules);

/// Whether some of the nodes that have long been `resting` are halted or in deadlock, while the
/// others go on.
Ending standstillOf(const Rules& rules, const std::vector<bool>& resting);

/// As the first, but cues that are still to come keep a run going.
Ending endingOf(const Run& run);

} // namespace kanbanflow
