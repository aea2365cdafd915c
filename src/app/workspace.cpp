#include "app/workspace.h"

#include <cassert>

namespace kanbanflow {

Workspace::Workspace(const LoadedFile& file, Transactions::Clock clock, FileChooser fileChooser)
    : fileChooser_(std::move(fileChooser)), transactions_(std::move(clock)) {
    for (Session* session : getSessions()) {
        connect(session, &Session::activated, this, [this, session] { switchSession(*session); });
        connect(session, &Session::cameraTargetChanged, this, &Workspace::cameraTargetChanged);
    }
    connect(&files_, &FileController::fileLoaded, this, &Workspace::openFile);
    connect(&files_, &FileController::draftLoaded, this, &Workspace::openDraft);
    connect(&transactions_, &Transactions::typedTextNeeded, this, &Workspace::typedTextNeeded);
    connect(&transactions_, &Transactions::committed, this, &Workspace::publishChanges);
    transactions_.run([&] {
        openFile(file);
        files_.offerRecovery();
        playback_.setWantsThreads(true);
    });

    // Only now is there a playback to advance.
    connect(&transactions_, &Transactions::timeElapsed, this, [this](double seconds) {
        playback_.editPair().advance(seconds);
        session_->advance(seconds);
    });
    connect(&transactions_, &Transactions::changeApplied, this,
            [this] { playback_.editPair().advance(0); });
}

void Workspace::openFile(const LoadedFile& file) {
    if (file.lesson) {
        lessonSession_.open(*file.lesson, file.source);
    } else {
        flowSession_.open(file);
    }
}

void Workspace::openDraft(const SourceFile& source) {
    if (!authoringSession_.open(source)) {
        flowSession_.openDraft(source);
    }
}

void Workspace::switchSession(Session& session) {
    if (Session* previous = std::exchange(session_, &session)) {
        previous->deactivate();
    }
    if (&session == &watchSession_) {
        lessonPlayer_.close();
    }
    files_.setTarget(session);
}

ScriptedSession* Workspace::getScriptedSession() {
    if (authoringSession_.isActive()) {
        return &authoringSession_;
    }
    return &lessonSession_;
}

QVariantMap Workspace::getDisabledActions() const {
    QVariantMap names;
    for (const ActionGroup& group : allActions()) {
        for (const Action& action : group.actions) {
            if (!action.sessions.contains(session_->getKind())) {
                names.insert(QString::fromUtf8(action.name), true);
            }
        }
    }
    return names;
}

void Workspace::setPresenting(bool presenting) {
    transactions_.run([&] {
        lessonPlayer_.setPresenting(presenting);
        playback_.invalidateMetrics();
    });
}

void Workspace::publishChanges(double seconds) {
    assert(playback_.isSketching() == getDocument().draft().problem.has_value());
    playback_.publishRunChanges();
    documents_.publishChanges();
    lessonPlayer_.publishChanges();
    for (Session* session : getSessions()) {
        session->publishChanges();
    }
    if (publishedSession_.update(session_)) {
        emit sessionChanged();
    }
    if (publishedKind_.update(session_->getKind())) {
        emit actionsChanged();
    }
    if (publishedPresenting_.update(isPresenting())) {
        emit presentingChanged();
    }
    comparison_.publishChanges();
    files_.publishChanges();
    prompts_.publishChanges();
    playback_.publishChanges(seconds);
}

} // namespace kanbanflow
