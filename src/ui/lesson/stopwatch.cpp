#include "ui/lesson/stopwatch.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "engine/text.h"
#include "paint/canvas.h"

namespace kanbanflow {

void Stopwatch::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::ticked, this,
            &Stopwatch::refresh);
    connect(workspace.getPlaybackController(), &PlaybackController::runReplaced, this, [this] {
        if (item_ != 0) {
            toggle();
        }
    });
}

void Stopwatch::toggle() {
    item_ = item_ == 0 ? playback().moment().rules().counts().started + 1 : 0;
    eventCount_ = playback().snapshot().recentEvents().eventCount();
    start_ = end_ = never;
    workspace().getPlaybackController()->follow({.item = item_});
}

void Stopwatch::refresh() {
    using enum EventType;
    const RecentEvents& recent = playback().snapshot().recentEvents();
    const std::int64_t news = recent.eventCount() - std::exchange(eventCount_, recent.eventCount());
    for (const auto& [at, event] :
         recent.events() | std::views::reverse |
             std::views::take(item_ == 0 ? 0 : std::max<std::int64_t>(0, news))) {
        if (event.item == item_ && event.type == itemStarted) {
            start_ = at;
        } else if (event.item == item_ && (event.type == itemCompleted ||
                                           event.type == itemFailed || event.type == itemMerged)) {
            end_ = at;
            hasFailed_ = event.type == itemFailed;
        }
    }
    QString text;
    if (item_ != 0) {
        const Nanos now = playback().now();
        const QString name = oneLine(capitalised(playback().scenario().itemWord(false))) + u' ' +
                             QString::number(item_);
        const QString time = QString::fromStdString(
            formatDuration(asValue(std::max<Nanos>(0, std::min(now, end_) - start_))));
        const QString ended = hasFailed_ ? tr("%1 failed after %2") : tr("%1 took %2");
        text = now < start_ ? tr("%1 has not started yet").arg(name)
                            : (now < end_ ? tr("%1: %2") : ended).arg(name, time);
        // A skip, or a very quick flow, can pass more events than are kept.
        if (news > std::ssize(recent.events()) && now < end_) {
            item_ = 0;
            text.clear();
        }
    }
    if (std::exchange(text_, text) != text) {
        emit changed();
    }
}

} // namespace kanbanflow
