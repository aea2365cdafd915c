#include "ui/bars/timeline_bar.h"

#include "playback/time_text.h"

namespace kanbanflow {
namespace {

/// Marks nearer to each other than this are one.
constexpr double markWidth = 0.008;

} // namespace

void TimelineBar::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &TimelineBar::refresh);
    refresh();
}

Nanos TimelineBar::timeAt(double place) const {
    const Timeline& timeline = playback().timeline();
    const auto span = static_cast<double>(timeline.end() - timeline.begin());
    return place >= 1 ? never : timeline.begin() + static_cast<Nanos>(std::max(0.0, place) * span);
}

double TimelineBar::placeOf(Nanos time) const {
    const Timeline& timeline = playback().timeline();
    return time >= timeline.end()
               ? 1
               : static_cast<double>(time - timeline.begin()) /
                     static_cast<double>(std::max<Nanos>(1, timeline.end() - timeline.begin()));
}

void TimelineBar::seekTo(double place) {
    workspace().getPlaybackController()->seek(std::min(timeAt(place), playback().timeline().end()));
}

void TimelineBar::hold(bool held) {
    wasPaused_ = held ? workspace().getPlaybackController()->isPaused() : wasPaused_;
    workspace().getPlaybackController()->setPaused(held || wasPaused_);
}

void TimelineBar::seekBy(double seconds) {
    workspace().getPlaybackController()->seek(std::min(
        playback().timeline().end(),
        playback().now() +
            static_cast<Nanos>(seconds * playback().speed() * playback().timeScale() * oneSecond)));
}

QString TimelineBar::describe(double place) const {
    QStringList lines{QString::fromStdString(flowTimeText(
        std::min(timeAt(place), playback().timeline().end()), playback().timeScale()))};
    for (const ChartHistory::Change& change : playback().chartHistory().changes()) {
        if (std::abs(placeOf(change.at) - place) < markWidth && lines.size() < 6) {
            lines << oneLine(change.label);
        }
    }
    return lines.join(u'\n');
}

void TimelineBar::refresh() {
    place_ = placeOf(playback().now());
    marks_.clear();
    for (const ChartHistory::Change& change : playback().chartHistory().changes()) {
        if (const double place = placeOf(change.at);
            place >= (marks_.empty() ? 0 : marks_.back() + markWidth)) {
            marks_ << place;
        }
    }
    beginText_ = QString::fromStdString(flowTimeText(
        playback().timeline().begin(), playback().timeScale(), playback().timeline().end()));
    nowText_ = QString::fromStdString(
        flowTimeText(playback().now(), playback().timeScale(), playback().timeline().end()));
    endText_ =
        QString::fromStdString(flowTimeText(playback().timeline().end(), playback().timeScale()));
    paceText_ = playback().isBehind()
                    ? tr("as fast as this computer can")
                    : QString::fromStdString(paceText(playback().timeScale(), playback().speed()));
    emit changed();
}

} // namespace kanbanflow
