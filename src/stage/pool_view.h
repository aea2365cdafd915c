#pragma once

#include "stage/fork_view.h"
#include "stage/layout.h"

#include <QPointF>
#include <QString>

#include <vector>

namespace kanbanflow {

/// A pool as the picture has it: a named one, or the threads if they are limited.
struct PoolView {
    QString name;
    /// None for the threads.
    PoolId id = none;
    std::int64_t size = 0;
    /// By node: what one job holds.
    std::vector<int> units;
};

std::vector<PoolView> poolViewsOf(const Rules& rules);

/// A larger pool is a bar, and its units do not travel.
inline constexpr std::int64_t mostUnitsDrawn = 128;

/// Moves the units of the pools to the nodes that are shown at work with them, and home again.
class UnitMotion {
public:
    struct Unit {
        /// None while it is at home.
        NodeId node = none;
        /// Among those of its pool at that node.
        int seat = 0;
        QPointF from;
        QRectF box;
        /// How much of its way it has gone.
        double gone = 1;
    };
    struct Pool {
        PoolView view;
        /// By node, and in all.
        std::vector<int> held;
        std::int64_t busy = 0;
        std::vector<Unit> units;
    };

    /// `share` is the part of a whole trip that has passed.
    void advance(const Rules& rules, const ForkViews& forks, const Layout& layout, double share);

    const std::vector<Pool>& pools() const { return pools_; }
    bool isMoving() const;

private:
    static void reassign(Pool& pool);
    void move(const Rules& rules, const Layout& layout, double share);

    std::vector<Pool> pools_;
};

/// The round place of one of `count` things in a row, which shrink to fit.
QRectF placeInRow(const QRectF& row, std::int64_t index, std::int64_t count);

} // namespace kanbanflow
