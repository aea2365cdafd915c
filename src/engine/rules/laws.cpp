#include "engine/rules.h"

#include <cassert>
#include <ranges>

namespace kanbanflow {

void Rules::assertEachLaw() const {
    assert(counts_.started == counts_.completed + counts_.failed + counts_.merged + inFlight() &&
           "law 2: no item is lost");
    assert((items_.inUse() > 0 || partsInFlight() == 0) && "no part outlives its item");
    std::vector<std::size_t> held(links_.size());
    for (const Job& job : jobs()) {
        if (job.state != JobState::over) {
            std::ranges::for_each(job.claims,
                                  [&](Tray tray) { held[tray.link] += tray.card != none ? 1 : 0; });
            if (job.input.card != none) {
                ++held[job.input.link];
            }
        }
    }
    for ([[maybe_unused]] const auto& [link, inHand] : std::views::zip(links_, held)) {
        assert(std::cmp_equal(link.upstream.size() + link.downstream.size() + inHand, link.trays) &&
               link.trays >= link.limit && "law 1: no tray is lost or made");
        assert((link.upstream.empty() || (link.toRetire() == 0 && link.line.empty())) &&
               "no tray idles that is wanted, or due to retire");
    }
    for (NodeId id = 0; id < graph().nodeCount(); ++id) {
        assert(prospect(id).obstacle != Obstacle::nothing &&
               "law 5: no fork idles that could start");
    }
}

} // namespace kanbanflow
