#include "ui/charts/chart_feed.h"

#include "plot/time_plots.h"

namespace kanbanflow {
namespace {

/// A chart is redrawn every so many frames, each on a frame of its own.
constexpr int framesPerRedraw = 12;

} // namespace

void ChartFeed::addLine(QObject* series) {
    series_.emplace_back(qobject_cast<QXYSeries*>(series));
    stale_ = true;
}

void ChartFeed::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            [this] { stale_ = true; });
    connect(workspace.getPlaybackController(), &PlaybackController::started, this,
            &ChartFeed::refresh);
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this,
            [this] { ticks_ = framesPerRedraw - 1; });
    connect(workspace.getPlaybackController(), &PlaybackController::ticked, this,
            [this, &workspace] {
                const bool myTurn = ++ticks_ % framesPerRedraw == 2 * measure_;
                if (stale_ && active_ &&
                    (myTurn || top_.isEmpty() || workspace.getPlaybackController()->isPaused() ||
                     !workspace.getPlaybackController()->isRunning())) {
                    refresh();
                }
            });
    connect(this, &ChartFeed::activeChanged, this, &ChartFeed::refresh);
}

void ChartFeed::refresh() {
    stale_ = false;
    std::vector<Charted> playbacks{{&playback(), {}}};
    if (const Playback* rival = workspace().getPlaybackController()->getPair().getBaseline()) {
        playbacks = {{&playback(), workspace().getComparison()->getOwnName()},
                     {rival, workspace().getComparison()->getBaselineName()}};
    }
    source_.show(timePlots.at(measure_)(playbacks));
    const Plot& plot = source_.plot();

    QStringList legend;
    for (std::size_t index = 0; index < series_.size(); ++index) {
        QList<QPointF> points;
        if (index < plot.lines.size()) {
            legend << plot.lines[index].name;
            for (const QPointF& point : plot.lines[index].points) {
                points.emplaceBack(plot.x.shareOf(point.x()), plot.y.shareOf(point.y()));
            }
        }
        if (series_[index] && (series_[index]->count() > 0 || !points.empty())) {
            series_[index]->replace(points);
        }
    }
    legend.removeAll(QString());
    if (std::exchange(legend_, legend) != legend) {
        emit legendChanged();
    }
    markPlaces_.clear();
    markLabels_.clear();
    for (const Plot::Mark& mark : plot.marks) {
        markPlaces_.prepend(plot.x.shareOf(mark.x));
        markLabels_.prepend(mark.label);
    }
    excuse_ = plot.excuse;
    top_ = plot.y.ticks.back().label;
    middle_ = plot.y.ticks.at(1).label;
    start_ = plot.x.ticks.front().label;
    end_ = plot.x.ticks.back().label;
    emit changed();
}

} // namespace kanbanflow
