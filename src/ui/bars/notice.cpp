#include "ui/bars/notice.h"

namespace kanbanflow {
namespace {

constexpr qsizetype longest = 1'000;

QString shortened(const std::string& words) {
    return QString::fromStdString(words.substr(0, 4 * longest)).left(longest).simplified();
}

} // namespace

void Notice::attach(Workspace& workspace) {
    const auto refresh = [this] {
        if (const auto now = present(); now != std::pair{text_, tone_}) {
            std::tie(text_, tone_) = now;
            emit changed();
        }
    };
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this, refresh);
    connect(workspace.getPlaybackController(), &PlaybackController::transportChanged, this,
            refresh);
    connect(workspace.getPrompts(), &Prompts::errorChanged, this, refresh);
    refresh();
}

std::pair<QString, Notice::Tone> Notice::present() const {
    if (!workspace().getPrompts()->getError().isEmpty()) {
        return {workspace().getPrompts()->getError().left(longest), Failed};
    }
    if (workspace().getPlaybackController()->isSketching()) {
        return {{}, Plain};
    }
    const Moment moment = playback().moment();
    const ItemCounts& items = moment.rules().counts();
    switch (moment.ending.end) {
    case End::running:
        break;
    case End::done:
        return {items.failed == 0 ? tr("Done. All %1 items were consumed.").arg(items.completed)
                                  : tr("Done. %1 items completed, and %2 failed.")
                                        .arg(items.completed)
                                        .arg(items.failed),
                Done};
    case End::halted:
        return {tr("Halted. %1").arg(shortened(moment.ending.reason)), Halted};
    case End::deadlock:
        return {tr("Deadlock. %1").arg(shortened(moment.ending.reason)), Failed};
    case End::fault:
        return {tr("Stopped. %1").arg(shortened(moment.ending.reason)), Failed};
    }
    if (const WatchedFlow* flow = workspace().getWatchSession()->getShownFlow()) {
        return {shortened(flow->caveat()), Plain};
    }
    const std::string caption = captionAt(playback().scenario(), playback().now());
    if (!caption.empty()) {
        return {shortened(caption), Caption};
    }
    // It speaks of the flow as its file has it.
    const QString description = shortened(document().draft().scenario.description);
    return {playback().moves().empty() || description.isEmpty()
                ? description
                : tr("Before your changes: %1").arg(description),
            Plain};
}

} // namespace kanbanflow
