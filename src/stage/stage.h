#pragma once

#include "playback/playback.h"
#include "stage/frame.h"
#include "stage/pool_view.h"

namespace kanbanflow {

/// What lies at a point of the stage.
struct Hit {
    NodeOrLink element() const { return {node, link}; }

    NodeId node = none;
    int fork = none;
    LinkId link = none;
    QString tip;
    /// On a pill with − and +: -1, 1, or 0 between them.
    std::optional<int> step;
};

/// The picture of a flow, as it moves: it follows a playback, and gives a frame for each moment.
class Stage {
public:
    /// The width of the view over its height; none for the layout in which a flow is edited.
    void setAspect(std::optional<double> aspect);
    /// Catches up with the playback, which may be another than the last. Call it after every change
    /// of that, before anything below. Unless the trays glide, they are shown at rest.
    void show(const Playback& playback, bool glides = true);
    bool isMoving() const { return motion_.isMoving() || units_.isMoving(); }

    /// By the index in `levels`. It begins with the first. Call `show` again afterwards.
    void setLevel(std::size_t level);
    std::size_t level() const { return level_; }
    const Layout& layoutAt(std::size_t level) const;
    const Layout& layout() const { return layoutAt(level_); }
    /// It differs whenever `layout()` may.
    std::int64_t layoutRevision() const { return layoutRevision_; }

    /// It may leave out what lies outside `visible`, if that is given.
    Frame frame(const Moment& moment, std::optional<QRectF> visible = {}) const;
    void paint(const Canvas& canvas, const Moment& moment, const Overlay& overlay = {}) const;

    Hit hitAt(QPointF point, const Moment& moment) const;
    /// The product at this point or, on its card, the tray.
    Followed trayAt(QPointF point, const Moment& moment) const;

    QRectF areaOf(NodeOrLink element) const { return layout().areaOf(element); }
    /// The nodes and the links that are shown, in the order of the flow.
    std::vector<NodeOrLink> elements() const;
    const ForkViews& forks() const { return forks_; }

    Marks marks;

private:
    /// Returns whether it had to jump.
    bool followEvents(const Playback& playback, bool jumps);
    void measure(const Playback& playback, bool settingsAreNew);

    /// As far as it has been discovered, for a procedure.
    Graph graph_;
    std::shared_ptr<const Scenario> start_;

    // Of the playback, as it was last shown.
    std::int64_t revision_ = none;
    std::int64_t settingsRevision_ = none;
    std::int64_t lastJump_ = none;
    std::int64_t eventCount_ = 0;
    std::int64_t dropped_ = 0;
    double screenTime_ = 0;

    TrayMotion motion_;

    ForkViews forks_;
    UnitMotion units_;

    LayoutNeeds needs_;
    std::optional<double> aspect_ = 2.4;
    Positions positions_;
    std::size_t level_ = 0;
    std::int64_t layoutRevision_ = 0;
    /// Each is made when it is first asked for.
    mutable std::array<std::optional<Layout>, levels.size()> layouts_;
};

} // namespace kanbanflow
