#include "ui/lesson/step_charts.h"

namespace kanbanflow {

void StepCharts::attach(Workspace& workspace) {
    connect(&workspace.getLessonPlayer(), &LessonPlayer::stepChanged, this, &StepCharts::begin);
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &StepCharts::refresh);
    begin();
}

void StepCharts::begin() {
    measuring_.cancel();
    const Panels panels = workspace().getSession()->isScripted()
                              ? workspace().getLessonPlayer().step().panels
                              : Panels{.charts = {}};
    QStringList overTime;
    names_.clear();
    for (const std::string& name : panels.charts) {
        if (std::ranges::contains(chartNames, name)) {
            overTime << QString::fromStdString(name);
        } else {
            names_.push_back(name);
        }
    }
    overTime_ = overTime.join(u',');
    while (spare_.size() < std::ssize(names_)) {
        spare_ << new PlotSource(this);
    }
    sources_ = spare_.first(std::ssize(names_));
    if (const StepPlots& plots = plots_.emplace(panels, playback()); plots.needsMeasuring()) {
        measuring_.start(
            [this, plots](const std::stop_token& stop, const BackgroundJob::Post& post) {
                StepPlots measured = plots;
                measured.measure(stop);
                post([this, measured] {
                    plots_ = measured;
                    refresh();
                });
            });
    }
    refresh();
    emit changed();
}

void StepCharts::refresh() {
    for (const auto& [name, source] : std::views::zip(names_, std::as_const(sources_))) {
        if (plots_) {
            source->show(plots_->plotNamed(name, playback()));
        }
    }
}

} // namespace kanbanflow
