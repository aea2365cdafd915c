#include "ui/explore/history_view.h"

#include "plot/job_plots.h"
#include "plot/time_plots.h"

namespace kanbanflow {

void HistoryView::attach(Workspace& workspace) {
    const auto restart = [this, &workspace] {
        workspace.getPlaybackController()->follow(
            subject_ == Follow ? Followed{.item = std::max<std::int64_t>(
                                              1, playback().moment().rules().counts().started)}
                               : Followed{});
    };
    connect(this, &HistoryView::subjectChanged, this, restart);
    connect(workspace.getPlaybackController(), &PlaybackController::started, this, restart);
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &HistoryView::refresh);
}

void HistoryView::followNewestItem() { emit subjectChanged(); }

void HistoryView::refresh() {
    constexpr std::array makers{cumulativeFlowPlot, leadTimeHistogram, statePlot, forkLanePlot};
    if (subject_ != Hidden) {
        plot_.show(subject_ == Follow
                       ? followPlot(playback(), workspace().getPlaybackController()->getFollowed())
                       : makers.at(subject_ - 1)(playback()));
    }
}

} // namespace kanbanflow
