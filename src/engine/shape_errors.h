#pragma once

#include "engine/topology.h"

#include <optional>

namespace kanbanflow {

/// A shape that could deadlock, starve a node or grow without bound.
struct ShapeError {
    enum class Code : std::uint8_t {
        twoErrorLinks,
        boundedArrivals,
        boundedLoop,
        overfilled,
        linkToArrivals,
        cycle,
        loopBypassed,
        noWayOut,
        splitInLoop,
        joinOfOne,
        joinShares,
        joinWithoutSplit,
        manyParts,
        badPair,
        sharedTrays,
        noSource
    };

    Code code = Code::cycle;
    /// In words that suit a file and a program alike. Where the way to put it right depends on
    /// which, it is left to the caller.
    std::string reason;
    /// Where it shows, if in one place.
    NodeId node = none;
    LinkId link = none;
};

std::vector<ShapeError> shapeErrorsOf(const Topology& topology);

} // namespace kanbanflow
