#include "ui/stage/code_view.h"

#include "codegen/library_code.h"

#include <QClipboard>
#include <QGuiApplication>

namespace kanbanflow {

void CodeView::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this,
            &CodeView::refreshCode);
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &CodeView::refreshLog);
    connect(this, &CodeView::shownChanged, this, &CodeView::refreshCode);
    connect(this, &CodeView::shownChanged, this, &CodeView::refreshLog);
    emit shownChanged();
}

void CodeView::copy() const { QGuiApplication::clipboard()->setText(code_); }

void CodeView::refreshCode() {
    const QString code =
        !showsCode_ ? QString()
        : workspace().getWatchSession()->isActive()
            ? tr("// The code is that of the running program.")
            : QString::fromStdString(generateListing(playback().scenario()).program);
    if (std::exchange(code_, code) != code) {
        emit codeChanged();
    }
}

void CodeView::refreshLog() {
    const auto lines = mapped<QStringList>(
        playback().snapshot().recentEvents().latestLog(showsLog_ ? logLines_ : 0),
        &QString::fromStdString);
    if (const QString log = lines.join(u'\n'); std::exchange(log_, log) != log) {
        emit logChanged();
    }
}

} // namespace kanbanflow
