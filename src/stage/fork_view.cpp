#include "stage/fork_view.h"

#include "base/quantity.h"
#include "paint/canvas.h"

namespace kanbanflow {
namespace {

LinkId linkWithoutRoom(const Rules& rules, const Job& job) {
    for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
        if (std::ranges::any_of(rules.link(id).line, [&](const Offer& offer) {
                return offer.job == job.id || std::ranges::contains(job.riders, offer.job);
            })) {
            return id;
        }
    }
    return none;
}

void addIdleForks(std::vector<ForkView>& forks, const Rules& rules, NodeId id) {
    const NodeState& node = rules.node(id);
    const ForkCounts counts = rules.forkCounts(id);
    const Prospect next = rules.prospect(id);
    const bool isSource = rules.topology().wiring(id).isSource();
    int blocked = counts.blocked - (node.jobs - node.working);
    int starved = counts.starved;
    for (int fork = 0; blocked + starved > 0; ++fork) {
        ForkView& view = slotFor(forks, fork);
        if (view.job != nullptr) {
            continue;
        }
        if (blocked > 0) {
            --blocked;
            view = {ForkState::blocked, nullptr, next.obstacle, next.link, false, next.pool};
        } else {
            --starved;
            view = {ForkState::starved, nullptr,
                    isSource ? Obstacle::sourceStopped : Obstacle::noProduct};
            if (next.obstacle == Obstacle::batchNotFull) {
                view.obstacle = next.obstacle;
            } else if (counts.blocked == node.jobs - node.working && node.products > 0 &&
                       next.obstacle != Obstacle::noProduct && node.batch > 1) {
                // A short batch is due, and lacks something else.
                view = {ForkState::blocked, nullptr, next.obstacle, next.link, false, next.pool};
            }
        }
    }
    for (const int fork : node.forksToStall) {
        if (fork < std::ssize(forks)) {
            forks[fork].stalled = true;
        }
    }
}

void showVisit(ForkView& view, const Visit& visit, const Moment& moment) {
    view.visit = &visit;
    view.progress = 1;
    if (!visit.isReady()) {
        view.state = ForkState::awaiting;
        view.progress = 0;
    } else if (visit.jobEnded) {
        view.state = ForkState::done;
    } else if (!visit.workEnded) {
        view.progress = moment.progressOf(*view.job, visit.readyAt);
    }
}

} // namespace

ForkViews forkViewsOf(const Moment& moment, const TrayMotion& motion) {
    const Rules& rules = moment.rules();
    ForkViews views(rules.graph().nodes.size());
    for (const Job& job : rules.jobs()) {
        if (job.hasFork()) {
            slotFor(views[job.node], job.fork) = {
                .state = job.state == JobState::working ? ForkState::working : ForkState::blocked,
                .job = &job,
                .stalled = job.state == JobState::hung};
        }
    }
    for (NodeId id = 0; id < std::ssize(views); ++id) {
        addIdleForks(views[id], rules, id);
        for (const auto [fork, berth] : std::views::enumerate(motion.berthsOf(id))) {
            if (!berth.visits.empty()) {
                showVisit(slotFor(views[id], static_cast<int>(fork)), berth.visits.front(), moment);
            }
        }
    }
    return views;
}

QString ForkView::word() const {
    switch (state) {
    case ForkState::working:
        return visit != nullptr && visit->item == 0 ? tr("arriving") : tr("working");
    case ForkState::starved:
        return tr("starved");
    case ForkState::blocked:
        return tr("blocked");
    case ForkState::awaiting:
        return std::ranges::any_of(
                   visit->held,
                   [](const Visit::Held& held) { return !held.isDocked && held.card != none; })
                   ? tr("tray coming")
                   : tr("item coming");
    case ForkState::done:
        return tr("done");
    case ForkState::gone:
        break;
    }
    return tr("retired");
}

QString ForkView::reason(const Moment& moment) const {
    if (state != ForkState::blocked && state != ForkState::starved) {
        return {};
    }
    if (job != nullptr) {
        if (hangs()) {
            return tr("stalled");
        }
        const LinkId full = linkWithoutRoom(moment.rules(), *job);
        return full == none                         ? tr("not its turn")
               : moment.rules().link(full).isKanban ? tr("no empty tray")
                                                    : tr("queue is full");
    }
    switch (obstacle) {
    case Obstacle::noProduct:
        return tr("no product");
    case Obstacle::sourceStopped:
        return tr("no items left");
    case Obstacle::noTray:
        return tr("no empty tray");
    case Obstacle::noThread:
        return tr("no thread");
    case Obstacle::maxInFlight:
        return tr("flow is full");
    case Obstacle::batchNotFull:
        return tr("batch not full");
    case Obstacle::noUnits:
        return lackOf(moment.scenario.graph.pools[pool]);
    case Obstacle::nothing:
    case Obstacle::noFork:
        break;
    }
    return {};
}

QString ForkView::explanation(const Moment& moment) const {
    const Rules& rules = moment.rules();
    const auto nameOf = [&](LinkId id) { return oneLine(rules.topology().link(id).name); };
    const auto named = [&](std::int64_t item) {
        return QStringLiteral("%1 %2").arg(oneLine(moment.scenario.itemWord(false)),
                                           QString::number(item));
    };
    if (hangs()) {
        return tr("It has finished its work, but hangs and keeps its trays. The other forks go on "
                  "while they have trays.");
    }
    const QString warning = stalled ? tr(" It will hang when it next finishes.") : QString();
    if (state == ForkState::awaiting || state == ForkState::done) {
        return (state == ForkState::done
                    ? tr("It has finished %1, and hands it on.")
                    : tr("It starts on %1 as soon as all that it needs has arrived."))
                   .arg(named(visit->item)) +
               warning;
    }
    if (state == ForkState::working) {
        const JobTime& time = moment.replay.timeOf(job->id);
        const QString what = job->item == 0 ? tr("It waits out the gap to the next arrival")
                                            : tr("It works on %1").arg(named(job->item));
        const auto left = static_cast<double>(
            std::max<Nanos>(0, flowTimeAfter(time.start, time.duration) - moment.now));
        return (time.duration == untimed
                    ? what + u'.'
                    : tr("%1, with %2 to go.")
                          .arg(what, QString::fromStdString(formatDuration(left)))) +
               warning;
    }
    if (job != nullptr && linkWithoutRoom(rules, *job) == none) {
        return tr("It holds %1 until those that the node took before it have gone on.")
                   .arg(named(job->item)) +
               warning;
    }
    if (job != nullptr) {
        return tr("It holds %1 until there is room on “%2”.")
                   .arg(named(job->item), nameOf(linkWithoutRoom(rules, *job))) +
               warning;
    }
    switch (obstacle) {
    case Obstacle::noProduct:
        return tr("No full tray waits for it. It starts as soon as a producer sends one.") +
               warning;
    case Obstacle::sourceStopped:
        return tr("This source has no more items to start.") + warning;
    case Obstacle::noTray:
        return (rules.link(link).limit == 0
                    ? tr("It needs an empty tray, and “%1” has WIP 0.").arg(nameOf(link))
                    : tr("It needs an empty tray, and every tray of “%1” is in use. It starts when "
                         "one comes back.")
                          .arg(nameOf(link))) +
               warning;
    case Obstacle::batchNotFull:
        return tr("It waits until its batch is full, or until no more is coming.") + warning;
    case Obstacle::noUnits:
        return tr("It has work to do, but “%1” has too few units free, or they are kept for a node "
                  "that has waited longer.")
                   .arg(oneLine(moment.scenario.graph.pools[pool].name)) +
               warning;
    case Obstacle::noThread:
        return tr("It has work to do, but the pool has no thread free.") + warning;
    case Obstacle::maxInFlight:
        return tr("The flow holds as many items as it may (max_in_flight). It starts when one "
                  "ends.") +
               warning;
    case Obstacle::nothing:
    case Obstacle::noFork:
        break;
    }
    return tr("It has retired, because maxForks was lowered.");
}

} // namespace kanbanflow
