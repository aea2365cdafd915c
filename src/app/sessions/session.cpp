#include "app/sessions/session.h"

#include "scenario/override.h"

namespace kanbanflow {

void Session::activate() {
    if (!std::exchange(isActive_, true)) {
        emit activated();
    }
}

void Session::deactivate() {
    isActive_ = false;
    mode_ = Run;
}

void Session::finishOpening() {
    services.documents.markReplaced();
    // The file of a lesson that is being written stays the same from step to step.
    if (!isLessonText()) {
        services.files.editTracker().adopt(getDocument().source(), getDocument().version());
    }
    services.prompts.showError({});
    if (mode_ == Compare) {
        services.comparison.compareWith(ComparisonController::Before);
    }
}

void Session::setMode(Mode mode) {
    constexpr std::array actions{"run mode", "explore mode", "compare mode", "edit mode",
                                 "record mode"};
    services.transactions.flushPendingInput();
    services.transactions.run([&] {
        if (mode != mode_ && allowsAction(actions.at(mode))) {
            switchMode(mode);
        }
    });
}

void Session::switchMode(Mode mode) {
    mode_ = mode;
    if (mode == Compare) {
        services.comparison.compareWith(ComparisonController::Before);
    } else if (!services.comparison.isBranched()) {
        services.comparison.end();
    }
}

bool Session::showsVerdict() const { return !services.playback.isSketching() && mode_ != Record; }

QString Session::edit(const QString& label, const Document::Edit& change, bool continues) {
    services.transactions.flushPendingInput();
    QString rejection;
    services.transactions.run([&] {
        const Scenario before = getDocument().scenario();
        const auto hasChanged =
            attempt([&] { return services.documents.editDocument().edit(change, continues); });
        if (!hasChanged) {
            rejection = QString::fromUtf8(hasChanged.error().cause());
        } else if (*hasChanged) {
            applyDocumentChange(before, label);
        }
    });
    return rejection;
}

void Session::moveInHistory(int offset) {
    services.transactions.flushPendingInput();
    services.transactions.run([&] {
        if (getTextDocument().canMove(offset)) {
            restoreVersion(offset);
        }
    });
}

void Session::restoreVersion(int offset) {
    const Scenario before = getDocument().scenario();
    services.documents.editDocument().moveInHistory(offset);
    applyDocumentChange(before, offset < 0 ? tr("Undo") : tr("Redo"));
}

void Session::applyDocumentChange(const Scenario& before, const QString& label) {
    PlaybackPair& pair = services.playback.editPair();
    if (getDocument().draft().problem) {
        pair.sketch(getDocument().scenario());
        mode_ = Edit;
    } else {
        pair.follow(before, getDocument().scenario(), label.toStdString());
    }
    services.playback.invalidateMetrics();
}

bool Session::moveSliders(const std::vector<Setting>& settings, bool continues) {
    bool isAccepted = false;
    services.transactions.run([&] {
        isAccepted = !settings.empty() && acceptSettings(settings);
        if (!isAccepted) {
            return;
        }
        PlaybackPair& pair = services.playback.editPair();
        if (services.playback.isRewound() && (pair.isBranched() || pair.canBranch())) {
            services.documents.editDocument().noteSliders(pair.branch(), false);
        }
        pair.playback().apply(settings);
        recordSettings(settings, continues);
    });
    return isAccepted;
}

bool Session::acceptSettings(const std::vector<Setting>& settings) {
    const std::string conflict = findShapeConflict(getDocument().scenario(), settings);
    if (!conflict.empty()) {
        services.prompts.showError(
            tr("This value is not possible here: %1.").arg(QString::fromStdString(conflict)));
    }
    return conflict.empty();
}

void Session::recordSettings(const std::vector<Setting>& settings, bool continues) {
    services.documents.editDocument().noteSliders(settings, continues);
}

void Session::applyFix(const std::vector<Setting>& settings) {
    services.transactions.run([&] {
        const Scenario before = getDocument().scenario();
        if (!moveSliders(settings)) {
            return;
        }
        ComparisonController& comparison = services.comparison;
        comparison.recordFix(before);
        const auto& baseline = services.playback.getPair().comparison().scenario;
        if (mode_ == Compare && comparison.getBaseline() == ComparisonController::Before &&
            baseline && baseline->liveValues() != before.liveValues()) {
            comparison.compareWith(ComparisonController::Before);
        }
    });
}

void Session::restart() {
    services.transactions.flushPendingInput();
    services.transactions.run([&] {
        if (allowsAction("restart")) {
            services.playback.editPair().restart(getDocument().scenario());
        }
    });
}

void Session::setCameraTarget(const Closeup& target) {
    services.transactions.run([&] { emit cameraTargetChanged(target); });
}

void Session::reload(const SourceFile& source) {
    FileController& files = services.files;
    if (files.getPath().isEmpty() || readDraft(source.text).problem) {
        // It is a lesson, or has become one.
        files.editTracker().markSaved(getDocument().version());
        files.open([&] { return source; });
        return;
    }
    // As an edit, so that the flow runs on where it can, and Undo brings the old text back.
    edit(tr("Reloaded"), [&](const std::string&) { return source.text; });
    files.editTracker().markSaved(getDocument().version());
}

void Session::publishChanges() {
    if (publishedActive_.update(isActive_)) {
        emit activeChanged();
    }
    if (publishedMode_.update(mode_, showsVerdict())) {
        emit modeChanged();
    }
    if (publishedHistory_.update(isEditable(), canUndo(), canRedo())) {
        emit historyChanged();
    }
}

} // namespace kanbanflow
