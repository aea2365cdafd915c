#include "plot/job_plots.h"

#include "base/quantity.h"
#include "plot/time_plots.h"

namespace kanbanflow {
namespace {

constexpr int bins = 40;
constexpr int mostLanes = 96;
constexpr double screenSecondsShown = 30;

/// A bar over time in a row, cut off at `now`.
void addBar(Plot& plot, const QStringList& rows, qsizetype row, Nanos from, Nanos to, Nanos now,
            Ink ink, std::int64_t item) {
    to = std::min(to, now);
    if (to <= from) {
        return;
    }
    const std::array states{"working", "blocked", "waiting"};
    plot.blocks.push_back(
        {QRectF(toSeconds(from), static_cast<double>(row) + 0.08, toSeconds(to - from), 0.84), ink,
         shadeOf(ink), item > 0 ? QString::number(item) : QString()});
    plot.table.push_back({rows[row].toStdString(), states.at(static_cast<std::size_t>(-ink - 1)),
                          static_cast<double>(item), toSeconds(from), toSeconds(to)});
}

void addJob(Plot& plot, const QStringList& rows, qsizetype row, const JobSpan& job, Nanos now,
            Nanos since = 0) {
    addBar(plot, rows, row, std::max(job.start, since), job.workEnd, now, workingInk, job.item);
    addBar(plot, rows, row, std::max(job.workEnd, since), job.end, now, blockedInk, job.item);
}

Plot barsOverTime(const QString& title, const QString& tip) {
    return {.title = title,
            .tip = tip,
            .excuse = Plot::tr("Nothing has happened yet."),
            .table = {{"lane", "state", "item", "start_s", "end_s"}}};
}

Nanos shownSince(const Playback& playback) {
    return std::max<Nanos>(
        0, playback.moment().now -
               static_cast<Nanos>(screenSecondsShown * playback.timeScale() * oneSecond));
}

Axis recentTime(const Playback& playback) {
    const Nanos since = shownSince(playback);
    return timeAxis(
        since, since + static_cast<Nanos>(screenSecondsShown * playback.timeScale() * oneSecond),
        playback.timeScale(), 4);
}

Plot itemPlot(const Playback& playback, std::int64_t item) {
    Plot plot =
        barsOverTime(Plot::tr("Item %1").arg(item),
                     Plot::tr("Where this item has been worked on, and where it has waited. "
                              "Click a product on the stage to follow it."));
    plot.legend = {{Plot::tr("worked on"), workingInk},
                   {Plot::tr("held by a blocked fork"), blockedInk},
                   {Plot::tr("waiting in a queue"), starvedInk}};
    const Graph& graph = playback.scenario().graph;
    const Nanos now = playback.moment().now;
    QStringList rows;
    const auto rowOf = [&](const std::string& name) {
        if (!rows.contains(oneLine(name))) {
            rows << oneLine(name);
        }
        return rows.indexOf(oneLine(name));
    };
    std::vector<JobSpan> jobs = playback.snapshot().recentEvents().jobs();
    std::erase_if(jobs, [&](const JobSpan& job) { return job.item != item; });
    std::ranges::stable_sort(jobs, {}, &JobSpan::start);
    for (const JobSpan& job : jobs) {
        addJob(plot, rows, rowOf(graph.nodes[job.node].name), job, now);
    }
    // A wait stands in the row of the node that it is for.
    std::multimap<LinkId, Nanos> queued;
    for (const auto& [at, event] : playback.snapshot().recentEvents().events()) {
        if (event.item == item && event.type == EventType::trayFilled) {
            queued.emplace(event.link, at);
        } else if (const auto since = queued.find(event.link); event.item == item &&
                                                               event.type == EventType::trayTaken &&
                                                               since != queued.end()) {
            addBar(plot, rows, rowOf(graph.nodes[event.node].name), since->second, at, now,
                   starvedInk, item);
            queued.erase(since);
        }
    }
    for (const auto& [link, since] : queued) {
        addBar(plot, rows, rowOf(graph.nodes[graph.links[link].to.front()].name), since, now, now,
               starvedInk, item);
    }
    QRectF all;
    for (Plot::Block& block : plot.blocks) {
        all |= block.rect;
        block.text = QString::fromStdString(formatDuration(block.rect.width() * oneSecond));
    }
    const Unit unit = timeUnitFor(all.width() * oneSecond);
    for (Plot::Block& block : plot.blocks) {
        block.rect = QTransform::fromScale(oneSecond / unit.size, 1)
                         .mapRect(block.rect.translated(-all.left(), 0));
    }
    plot.x =
        Axis::between(0, std::max(all.width(), 4 * playback.timeScale()) * oneSecond / unit.size,
                      Plot::tr("Time since it started, %1").arg(QString::fromUtf8(unit.name)));
    plot.y = Axis::ofRows(rows);
    return plot;
}

Plot trayPlot(const Playback& playback, Tray tray) {
    Plot plot =
        barsOverTime(Plot::tr("Tray %1 of %2")
                         .arg(QString::number(tray.card),
                              oneLine(playback.scenario().graph.links[tray.link].name)),
                     Plot::tr("Where this tray has been, with the items that it carried. Click a "
                              "tray's card on the stage to follow it."));
    const QStringList rows{Plot::tr("at the producer"), Plot::tr("downstream"),
                           Plot::tr("at the consumer"), Plot::tr("upstream")};
    const std::map<EventType, int> rowAfter{
        {EventType::trayClaimed, 0}, {EventType::trayFilled, 1}, {EventType::trayTaken, 2},
        {EventType::trayEmptied, 3}, {EventType::trayUnused, 3}, {EventType::trayAdded, 3}};
    std::optional<RecentEvents::TimedEvent> last;
    const auto closeAt = [&](Nanos end) {
        if (last && rowAfter.contains(last->event.type)) {
            const int row = rowAfter.at(last->event.type);
            addBar(plot, rows, row, std::max(last->at, shownSince(playback)), end, end,
                   row % 2 == 0 ? workingInk : starvedInk, row == 3 ? 0 : last->event.item);
        }
    };
    for (const RecentEvents::TimedEvent& move : playback.snapshot().recentEvents().events()) {
        if (move.event.link == tray.link && move.event.card == tray.card) {
            closeAt(move.at);
            last = move;
        }
    }
    closeAt(playback.moment().now);
    plot.x = recentTime(playback);
    plot.y = Axis::ofRows(rows);
    return plot;
}

} // namespace

Plot leadTimeHistogram(const Playback& playback) {
    const auto& times = playback.snapshot().figures().recentLeadTimes();
    Plot plot{
        Plot::tr("Lead times of the last %1 items").arg(times.size()),
        Plot::tr("How long items took that started after the last change. Half took no longer than "
                 "p50, and 95 in 100 no longer than p95."),
        Plot::tr("No item has gone through since the last change."),
        {},
        {},
        {},
        {},
        {},
        {},
        {{"from_s", "to_s", "items"}}};
    if (times.empty()) {
        return plot;
    }
    const auto longest = static_cast<double>(std::ranges::max(times));
    const Unit unit = timeUnitFor(longest);
    const double top = Axis::upTo(longest / unit.size).to;
    std::array<double, bins> counts{};
    LeadTimes distribution;
    for (const Nanos time : times) {
        ++counts.at(static_cast<std::size_t>(static_cast<double>(time) / unit.size / top * bins));
        distribution.add(time);
    }
    for (int bin = 0; bin < bins; ++bin) {
        const QRectF bar(top * bin / bins, 0, top / bins, counts.at(bin));
        plot.blocks.push_back({bar, 0, 0.8});
        plot.table.push_back({bar.left() * unit.size / oneSecond,
                              bar.right() * unit.size / oneSecond, bar.height()});
    }
    for (const int percent : {50, 95, 99}) {
        const double time = distribution.percentile(percent / 100.0).value_or(0);
        plot.marks.push_back({time / unit.size, QStringLiteral("p%1 %2").arg(percent).arg(
                                                    QString::fromStdString(formatDuration(time)))});
    }
    plot.x = Axis::between(0, top, Plot::tr("Lead time, %1").arg(QString::fromUtf8(unit.name)));
    plot.y = Axis::upTo(std::max(1.9, std::ranges::max(counts)));
    return plot;
}

Plot statePlot(const Playback& playback) {
    Plot plot{
        Plot::tr("Fork time by state, %"),
        Plot::tr("How each node's forks spend their time now. The limit lies where blocked turns "
                 "into starved."),
        Plot::tr("No time has passed since the last change.")};
    plot.legend = {{Plot::tr("working"), workingInk},
                   {Plot::tr("blocked"), blockedInk},
                   {Plot::tr("starved"), starvedInk}};
    plot.table = {{"node", "working", "blocked", "starved"}};
    QStringList rows;
    for (NodeId id = 0; id < playback.scenario().graph.nodeCount(); ++id) {
        const std::string& name = playback.scenario().graph.nodes[id].name;
        rows << oneLine(name);
        if (const auto& shares = playback.moment().figures.nodes[id].shares) {
            double left = 0;
            for (const auto& [share, ink] : {std::pair{shares->working, workingInk},
                                             {shares->blocked, blockedInk},
                                             {shares->starved, starvedInk}}) {
                plot.blocks.push_back(
                    {QRectF(std::exchange(left, left + (100 * share)), id + 0.1, 100 * share, 0.8),
                     ink, shadeOf(ink), QString::number(std::lround(100 * share)) + u'%'});
            }
            plot.table.push_back({name, shares->working, shares->blocked, shares->starved});
        }
    }
    plot.x = Axis::between(0, 100);
    plot.y = Axis::ofRows(rows);
    return plot;
}

Plot forkLanePlot(const Playback& playback) {
    Plot plot = barsOverTime(
        Plot::tr("Each fork over time"),
        Plot::tr("Each bar is a job, with its item's number. In the gaps the fork was idle."));
    plot.legend = {{Plot::tr("working"), workingInk},
                   {Plot::tr("blocked with its product"), blockedInk}};
    QStringList rows;
    std::map<std::pair<NodeId, int>, qsizetype> rowOf;
    for (NodeId id = 0; id < playback.scenario().graph.nodeCount(); ++id) {
        const NodeState& node = playback.moment().rules().node(id);
        const int forks = std::max(node.maxForks, node.jobs);
        for (int fork = 0; fork < forks && rows.size() < mostLanes; ++fork) {
            rowOf[{id, fork}] = rows.size();
            rows << oneLine(playback.scenario().graph.nodes[id].name) +
                        (forks > 1 ? u' ' + QString::number(fork + 1) : QString());
        }
    }
    if (rows.size() == mostLanes) {
        plot.title = Plot::tr("The first %1 forks over time").arg(mostLanes);
    }
    for (const JobSpan& job : playback.snapshot().recentEvents().jobs()) {
        if (const auto row = rowOf.find({job.node, job.fork}); row != rowOf.end()) {
            addJob(plot, rows, row->second, job, playback.moment().now, shownSince(playback));
        }
    }
    plot.x = recentTime(playback);
    plot.y = Axis::ofRows(rows);
    return plot;
}

Plot followPlot(const Playback& playback, const Followed& followed) {
    return followed.tray.link != none ? trayPlot(playback, followed.tray)
                                      : itemPlot(playback, followed.item);
}

} // namespace kanbanflow
