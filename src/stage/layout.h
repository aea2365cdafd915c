#pragma once

#include "scenario/scenario.h"
#include "stage/node_card.h"
#include "stage/track.h"

#include <QLineF>

namespace kanbanflow {

/// The room that a kind takes in the legend, besides its name.
inline constexpr double legendMarkWidth = 46;

enum class Side : std::uint8_t { downstream, upstream };
inline constexpr std::array bothSides{Side::downstream, Side::upstream};

template <class T>
struct BySide {
    T downstream{};
    T upstream{};

    auto& operator[](this auto& self, Side side) {
        return side == Side::downstream ? self.downstream : self.upstream;
    }
    bool operator==(const BySide&) const = default;
};

/// The way between a node and one end of a link's lanes. Each track runs from the node.
struct Feeder {
    NodeId node = none;
    BySide<Track> tracks;
};

/// Where a link's lanes are. They are level and straight, and each runs the way that its trays go.
struct LinkPlace {
    /// Lays the lanes from one x to another. With an offset of 0 there is only a downstream lane.
    void setLanes(double fromX, double toX, double y, double offset);
    bool isShown() const { return !producers.empty(); }
    /// The lanes with their labels.
    QRectF bounds() const;
    QRectF band(Side side) const;
    /// The room for the pill that has the link's limit.
    QRectF pill() const;
    QRectF label(Side side) const;
    /// Above the downstream lane, where lost products walk away. It has no height if none can be.
    QRectF exit() const;

    // A place counts trays along a lane: 0 at the head of its queue, and less behind that.

    /// The last in the queue, where the trays that have no room are folded into a badge.
    int badgePlace() const;
    double placeOfEnd() const { return 0.5 + (4 / level->trayPitch); }
    double placeOfStart() const {
        return placeOfEnd() - (lanes.downstream.length() / level->trayPitch);
    }
    QPointF pointAt(Side side, double place) const {
        return lanes[side].pointAt((place - placeOfStart()) / (placeOfEnd() - placeOfStart()));
    }

    const Level* level = nullptr;
    /// What its labels need.
    double shortestLane = 0;
    bool hasExit = false;
    BySide<QLineF> lanes;
    bool hasUpstream = false;
    std::vector<Feeder> producers;
    std::vector<Feeder> consumers;
    /// Round its lanes and its feeders.
    QRectF reach;
};

/// Where a pool's name is, and the units that no job holds.
struct PoolPlace {
    QRectF label;
    QRectF units;

    QRectF box() const { return (label | units).adjusted(-10, 0, 8, 0); }
};

struct Layout {
    QRectF areaOf(NodeOrLink element) const {
        return element.node != none ? nodes[element.node].body() : links[element.link].bounds();
    }

    const Level* level = levels.data();
    std::vector<NodeCard> nodes;
    std::vector<LinkPlace> links;
    /// Of the kinds of item; empty if there are none.
    QRectF legend;
    std::vector<PoolPlace> pools;
    QRectF bounds;
};

/// What a flow's picture must have room for.
struct LayoutNeeds {
    std::vector<CardNeeds> nodes;
    /// The widest label of each link, by Detail.
    std::vector<std::array<double, 3>> links;
    double legend = 0;
    /// For each link, whether it can lose products.
    std::vector<bool> exits;
    /// For each pool, the widths of its label and of its units.
    std::vector<std::pair<double, double>> pools;

    bool operator==(const LayoutNeeds&) const = default;
};

/// Places a flow so that it shows as large as it can in a view of this shape. A link with no
/// producer is left out. With no shape, the flow lies as it would if it were placed by hand, so
/// that it can be.
Layout layOut(const Topology& topology, const Positions& positions, const LayoutNeeds& needs,
              const Level& level, std::optional<double> viewAspect);

// The two ways to place cards that have their sizes.

/// In one row, or folded to and fro into several.
void layOutChain(Layout& layout, const Topology& topology, const std::vector<NodeId>& order,
                 double viewAspect);
/// In layers from left to right, with the links that lead back underneath.
void layOutGraph(Layout& layout, const Topology& topology, const Positions& positions);

/// Breaks a layered graph that is far wider than the view into rows, as text is.
void foldIntoRows(Layout& layout, double viewAspect);

} // namespace kanbanflow
