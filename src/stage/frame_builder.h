#pragma once

#include "stage/captions.h"
#include "stage/frame.h"
#include "stage/pool_view.h"

namespace kanbanflow {

/// Works out a frame. Its words and counts come from the trays as they are shown.
class FrameBuilder {
public:
    FrameBuilder(const Moment& moment, const Layout& layout, const TrayMotion& motion,
                 const ForkViews& forks, const UnitMotion& units, const Marks& marks)
        : moment_(moment), layout_(layout), level_(*layout.level), motion_(motion), forks_(forks),
          units_(units), marks_(marks), captions_(moment) {}

    /// It may leave out what lies outside this part of the stage.
    Frame build(const QRectF& visible);

private:
    bool isClose() const { return level_.detail == Detail::close; }
    bool hasSteppers(NodeOrLink element) const;
    void addText(const QRectF& room, Qt::Alignment alignment, Label label, double padding = 0);
    void addBadge(QPointF centre, const QString& text, int awayFromQueue);
    void addTray(TrayPicture tray);
    void addLegend();
    void addRings();

    void addNode(NodeId id);
    void addHeader(NodeId id, const NodeCard& card);
    void addFork(NodePicture& node, const NodeCard& card, int fork);
    void addSlotWords(SlotPicture& slot, const NodeCard& card, const ForkView& view);
    void addDocked(SlotPicture& slot, NodeId id, const ForkView& view);

    void addShelves(NodePicture& node, const NodeCard& card);
    void addEarlyParts(NodePicture& node, const NodeCard& card);
    void addGathering(NodeId id, const QRectF& shelf);
    void addTurns(NodePicture& node, const NodeCard& card);
    void addSchedule(NodeId id, const QRectF& shelf);
    void addGauge(const QRectF& row, std::int64_t filled, std::int64_t places);
    /// Returns how many of so many things there is room to draw, and counts the rest in a badge.
    int addOverflow(const NodeCard& card, Shelf shelf, int count, int known);
    void addPools();

    void addLink(LinkId id);
    void addLane(LinkPicture& link, Side side);
    void addTrip(const Trip& trip, LinkId id, Side side);
    void addLost(const Trip& trip, LinkId id);
    void addLinkWords(const LinkPicture& link);

    const Moment& moment_;
    const Layout& layout_;
    const Level& level_;
    const TrayMotion& motion_;
    const ForkViews& forks_;
    const UnitMotion& units_;
    const Marks& marks_;
    Captions captions_;
    Frame frame_;
};

} // namespace kanbanflow
