#pragma once

#include <QSizeF>

#include <array>
#include <cstdint>

namespace kanbanflow {

/// How much of a flow is drawn. Text has the same size in all three.
enum class Detail : std::uint8_t {
    /// Forks say what they do, and trays bear their numbers.
    close,
    /// A fork is a dial, and a link's two lanes lie together.
    compact,
    /// Only names, load and queues.
    far,
};

/// The measures of one level of detail, in the stage's own units: pixels at a zoom of 100%.
struct Level {
    Detail detail = Detail::close;
    /// A node with more forks than this draws them as dials.
    int mostSlots = 0;
    double trayScale = 1;
    /// The room that a tray takes in a queue.
    double trayPitch = 0;
    double laneWidth = 0;
    /// From the middle of a kanban link to the middle of each lane, at the least and at the most.
    double nearestLanes = 0;
    double farthestLanes = 0;
    double shortestLane = 0;
    double longestLane = 0;
    /// Between the columns of a graph, and between the boxes in one column.
    double columnGap = 0;
    double boxGap = 0;
    /// The ways between nodes and lanes: their width, and half the distance between two.
    double feederWidth = 0;
    double feederOffset = 0;
    /// What a position from a file is multiplied by, since smaller cards can stand closer.
    QSizeF spread{1, 1};
};

/// The most detailed first.
inline constexpr std::array levels{
    Level{Detail::close, 6, 1, 54, 58, 49, 104, 224, 620, 36, 24, 12, 8},
    Level{Detail::close, 3, 1, 54, 58, 49, 104, 224, 620, 36, 24, 12, 8},
    Level{Detail::compact, 0, 0.54, 30, 26, 14, 14, 116, 240, 34, 26, 26, 14, {0.5, 0.5}},
    Level{Detail::far, 0, 0, 10, 12, 0, 0, 36, 110, 12, 7, 5, 0, {0.3, 0.2}},
};

} // namespace kanbanflow
