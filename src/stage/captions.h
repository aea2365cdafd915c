#pragma once

#include "playback/moment.h"
#include "stage/layout.h"
#include "stage/pool_view.h"

#include <QCoreApplication>

namespace kanbanflow {

/// The words on the stage, and the tips that say what they measure.
class Captions {
    Q_DECLARE_TR_FUNCTIONS(Captions)

public:
    explicit Captions(const Moment& moment);

    static QString nameOf(NodeOrLink element, const Graph& graph);
    /// In four characters at the most, as in "12k".
    static QString shortCount(std::int64_t count);
    /// The room that the words take, with no forks counted yet.
    LayoutNeeds needs() const;

    /// Its name, after its emoji.
    QString titleOf(NodeId id) const;
    /// Empty for arrivals, which are no workers.
    QString forksOf(NodeId id) const;
    QString timeOf(NodeId id) const;
    /// What sets a node apart, such as "joins" or "async".
    QString traitsOf(NodeId id) const;
    /// Its time and its traits, for a compact card.
    QString summaryOf(NodeId id) const;
    /// Its part in the verdict, if it has one.
    QString verdictOn(NodeId id) const;
    QString sharesOf(NodeId id) const;
    /// The share of working that it will settle at, if it is not there yet.
    std::optional<double> headingOf(NodeId id) const;

    static QString useOf(const PoolView& pool, std::int64_t busy);

    QString limitOf(LinkId id) const;
    /// Which products take it, and its limit, for a compact lane.
    QString summaryOfLink(LinkId id) const;
    QString queueOf(LinkId id, Side side, int waiting, bool rightwards = true) const;

    QString tipForSettings(NodeId id) const;
    QString tipForShares(NodeId id) const;
    QString tipForLimit(LinkId id) const;
    static QString tipForQueue(Side side);
    static QString tipFor(Shelf shelf);

private:
    QString forksOf(NodeId id, int forks) const;
    QString timeOf(NodeId id, Nanos now) const;
    std::vector<Shelf> shelvesOf(NodeId id, const std::vector<PoolView>& pools) const;
    QStringList settledTraitsOf(NodeId id) const;
    /// Empty but for a sink of a flow that has several.
    QString rateOf(NodeId id) const;
    /// Which products take the link; empty if any may.
    QString routeOf(LinkId id) const;

    const Moment& moment_;
    double longestTime_ = 0;
};

} // namespace kanbanflow
