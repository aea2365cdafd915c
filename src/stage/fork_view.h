#pragma once

#include "paint/canvas.h"
#include "playback/moment.h"
#include "stage/tray_motion.h"

#include <QCoreApplication>
#include <QString>

namespace kanbanflow {

enum class ForkState : std::uint8_t {
    working,
    starved,
    blocked,
    /// It has a job, but a tray for it is still on its way.
    awaiting,
    /// Its trays are about to leave.
    done,
    /// It has retired, and a fork with a higher number is still busy.
    gone,
};

/// What one fork is shown doing, and why.
struct ForkView {
    ForkState state = ForkState::gone;
    /// Null while it is idle.
    const Job* job = nullptr;
    Obstacle obstacle = Obstacle::nothing;
    /// The link on which it lacks a tray.
    LinkId link = none;
    /// It hangs, or has been singled out to.
    bool stalled = false;
    /// The pool that it waits for.
    PoolId pool = none;
    /// The job in its slot, which may be an earlier one than the engine's; null if there is none.
    const Visit* visit = nullptr;
    /// From 0 to 1. Untimed work gives no such figure.
    std::optional<double> progress;

    bool hangs() const {
        return state == ForkState::blocked && job != nullptr && job->state == JobState::hung;
    }

    QString word() const;
    /// Two or three words, for the slot.
    QString reason(const Moment& moment) const;
    static QString lackOf(const PoolSpec& pool) { return tr("no %1").arg(oneLine(pool.name)); }
    /// In sentences.
    QString explanation(const Moment& moment) const;

    Q_DECLARE_TR_FUNCTIONS(ForkView)
};

/// By node, then by fork.
using ForkViews = std::vector<std::vector<ForkView>>;

ForkViews forkViewsOf(const Moment& moment, const TrayMotion& motion);

} // namespace kanbanflow
