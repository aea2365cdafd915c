#pragma once

#include "engine/topology.h"
#include "stage/detail.h"

#include <QRectF>

#include <vector>

namespace kanbanflow {

/// A row at the foot of a card, for one of the node's rules.
enum class Shelf : std::uint8_t {
    /// Where a join keeps the parts that came early.
    earlyParts,
    /// How much of the next batch or pair is there.
    gathering,
    /// Where the early results of an ordered node wait.
    turns,
    /// The units of pools that its jobs hold.
    units,
    schedule,
};

/// What a node's card must have room for. The widths are those of its texts.
struct CardNeeds {
    int forks = 0;
    double name = 0;
    double forksPill = 0;
    double time = 0;
    double traits = 0;
    /// The one line that a compact card has.
    double summary = 0;
    /// The widest words in a slot, if they are the user's own.
    double reason = 0;
    std::vector<Shelf> shelves;

    bool operator==(const CardNeeds&) const = default;
};

/// Beside a card with slots, for trays to pass between its slots and its lanes.
inline constexpr double aisleWidth = 54;
/// The width of the − and of the + at the ends of a pill.
inline constexpr double stepperWidth = 24;
/// How far above the middle of a tray its product is.
inline constexpr double productLift = 13;

/// Where a node and its forks are.
struct NodeCard {
    NodeCard(const Topology& topology, NodeId id, const CardNeeds& needs, const Level& level);

    /// The card itself, without its aisles.
    QRectF body() const;
    /// A line of text, from 0 for the name.
    QRectF line(int index) const;
    /// On a close card it is in the second line, and on a compact one across the lower edge.
    QRectF forksPill() const;
    QRectF shareBar() const;
    QRectF footer() const;

    /// A fork's slot or dial.
    QRectF slot(int fork) const;
    /// The part of a slot between its trays.
    QRectF slotText(int fork) const;
    QPointF inputPlace(int fork) const;
    /// `index` counts the links on which the node claims trays.
    QPointF outputPlace(int fork, int index) const;

    /// Empty if it has none such.
    QRectF shelf(Shelf which) const;
    int shelfPlaces(Shelf which) const;
    QPointF shelfPlace(Shelf which, int index) const;

    /// With its aisles.
    QRectF rect;
    /// 1 where products pass from left to right, and -1 in a row that runs back.
    int facing = 1;
    Detail detail;
    /// Its forks are slots, in which trays dock, and not dials.
    bool hasSlots = false;
    int forkCount;
    int columns = 1;
    int inputPlaces;
    int outputPlaces = 0;
    std::vector<Shelf> shelves;
    double inputAisle = 0;
    double outputAisle = 0;

private:
    double headerHeight_ = 0;
    double pillWidth_;
};

} // namespace kanbanflow
