#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace kanbanflow {

/// Where a flow's time has gone. Counts are exact. Times and shares come from looks at the flow,
/// from 2,000 a second at first down to 50, so that its jobs pay nothing for them.
struct Statistics {
    using Seconds = std::chrono::duration<double>;

    struct Node {
        std::string name;
        int maxForks = 0;
        std::int64_t jobs = 0;
        Seconds meanTime{};
        /// Shares of the forks' time: at work, with nothing to work on, and with work but no tray,
        /// room or thread for it.
        double working = 0;
        double starved = 0;
        double blocked = 0;
    };

    struct Link {
        std::string name;
        int trays = 0;
        /// The products that wait now, and on average.
        int waiting = 0;
        double meanWaiting = 0;
        Seconds meanWait{};
    };

    /// Without pauses.
    Seconds elapsed{};
    /// With n of them, a share is within about 1/√n.
    std::int64_t looks = 0;
    /// In the order in which they were added.
    std::vector<Node> nodes;
    std::vector<Link> links;
};

} // namespace kanbanflow
