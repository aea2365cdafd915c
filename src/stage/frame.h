#pragma once

#include "paint/canvas.h"
#include "scenario/node_or_link.h"
#include "stage/fork_view.h"
#include "stage/layout.h"

#include <functional>

namespace kanbanflow {

/// A colour by its meaning.
using Tone = QColor Palette::*;

/// One line of text, perhaps on a pill.
struct Label {
    /// Tight round the text, or the pill.
    QRectF box;
    QString text;
    TextStyle style = TextStyle::label;
    Tone ink = &Palette::mutedText;
    Tone fill = nullptr;
    Tone edge = nullptr;
    /// The node or link that the − and + at its ends change, if it has them.
    NodeOrLink adjusts;
    bool isCropped = false;

    bool operator==(const Label&) const = default;
};

/// A tray, a product, or a tray with its product.
struct TrayPicture {
    enum class State : std::uint8_t { moving, waiting, docked, shelved, inLegend };

    /// The room that it takes.
    QRectF box() const;

    QPointF centre;
    double scale = 1;
    State state = State::moving;
    LinkId link = none;
    Side side = Side::downstream;
    /// None for a product on its own.
    Card card = none;
    /// 0 for an empty tray.
    std::int64_t item = 0;
    Kind kind = none;
    /// How much of the product there is, from 0 to 1.
    double level = 1;
    /// Large enough to have a card, and numbers.
    bool isClose = false;
    bool retires = false;
    /// The product has left the queue, and walks away.
    bool isLost = false;
    /// More of its sort lie under it.
    bool isStack = false;

    bool operator==(const TrayPicture&) const = default;
};

/// A plain shape with round corners: a part of a gauge, or a unit of a pool.
struct Patch {
    QRectF box;
    Tone fill = nullptr;
    Tone edge = nullptr;
    double radius = 3;
    /// Which pool's colour fills it, in place of `fill`.
    int pool = none;

    bool operator==(const Patch&) const = default;
};

/// A fork's slot or dial. A slot's trays and product are among the frame's trays; a dial holds them
/// unseen, but for the product's shape.
struct SlotPicture {
    int fork = 0;
    ForkState state = ForkState::gone;
    bool stalled = false;
    bool hangs = false;
    std::optional<double> progress;
    std::int64_t item = 0;
    Kind kind = none;
    bool isBatch = false;
    /// The trays that have docked.
    std::vector<Tray> trays;
    /// Where those will dock that are still on their way.
    std::vector<QPointF> awaited;
    QPointF glyph;
    QRectF bar;

    bool operator==(const SlotPicture&) const = default;
};

struct NodePicture {
    NodeId id = none;
    Tone outline = &Palette::edge;
    std::optional<ForkTime> shares;
    /// The share of working that it will settle at.
    std::optional<double> heading;
    std::vector<SlotPicture> forks;
    /// The parts on its shelf, with those that have no room.
    int shelved = 0;
    /// The trays that wait their turn, and have no room to be drawn.
    std::vector<Tray> hidden;
};

struct LinkPicture {
    enum class Look : std::uint8_t { plain, error, loop, deadlocked };

    LinkId id = none;
    Look look = Look::plain;
    /// Too quick to follow: its lanes are streams, and all that waits is folded.
    bool isFlowing = false;
    bool limits = false;
    /// The trays that stand in each queue, and of those, the ones in its badge.
    BySide<int> waiting;
    BySide<int> folded;
    /// The outlined places of a bounded queue.
    int places = 0;
    /// Those that a batch is to fill.
    int batchPlaces = 0;
    /// From 0 to 1: how full its queue is, and how far one with no limit has run away.
    double fullness = 0;
    double overflow = 0;

    bool operator==(const LinkPicture&) const = default;
};

/// All that one picture of a flow shows, as a plain value. With a layout, it can be painted.
struct Frame {
    std::vector<NodePicture> nodes;
    std::vector<LinkPicture> links;
    std::vector<TrayPicture> trays;
    std::vector<Label> labels;
    /// Over the cards, and under the trays.
    std::vector<Patch> patches;
    /// Round what a lesson points at, and round what is followed.
    std::vector<QRectF> highlights;
    std::vector<QRectF> rings;
    /// The arrows of a deadlock.
    std::vector<Wait> circle;
    bool numbersItems = true;
    /// In screen seconds, for what flows.
    double time = 0;
};

/// What a view adds to the picture of a flow.
struct Marks {
    Followed followed;
    std::vector<NodeOrLink> highlighted;
    /// Whether a node's maxForks, or a link's WIP or capacity, gets − and +. Null for none.
    std::function<bool(NodeOrLink)> isAdjustable;
    /// Those under the pointer or selected. On a compact card only they have room for − and +.
    std::vector<NodeOrLink> active;
};

/// Shrinks each moving tray as far as it must to touch no other tray and no text.
void keepApart(Frame& frame);

/// Draws over a frame's shapes and under its words, in the stage's units.
using Overlay = std::function<void(const Canvas&)>;

} // namespace kanbanflow
