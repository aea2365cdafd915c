#pragma once

#include "app/sessions/authoring_session.h"
#include "app/sessions/lesson_session.h"
#include "app/sessions/watch_session.h"

#include <QVariantMap>

namespace kanbanflow {

/// Composes the controllers and the sessions, and keeps one session active. It needs no window.
class Workspace : public QObject {
    Q_OBJECT
    Q_PROPERTY(kanbanflow::Prompts* prompts READ getPrompts CONSTANT)
    Q_PROPERTY(kanbanflow::PlaybackController* playback READ getPlaybackController CONSTANT)
    Q_PROPERTY(kanbanflow::DocumentController* document READ getDocumentController CONSTANT)
    Q_PROPERTY(kanbanflow::ComparisonController* comparison READ getComparison CONSTANT)
    Q_PROPERTY(kanbanflow::FileController* files READ getFiles CONSTANT)
    Q_PROPERTY(kanbanflow::FlowSession* flow READ getFlowSession CONSTANT)
    Q_PROPERTY(kanbanflow::AuthoringSession* authoring READ getAuthoringSession CONSTANT)
    Q_PROPERTY(kanbanflow::WatchSession* watch READ getWatchSession CONSTANT)
    /// The active one.
    Q_PROPERTY(kanbanflow::Session* session READ getSession NOTIFY sessionChanged)
    /// The session that moves through the open lesson: `authoring` while that is active.
    Q_PROPERTY(kanbanflow::ScriptedSession* lesson READ getScriptedSession NOTIFY sessionChanged)
    /// True under the name of each action that the active session does not enable.
    Q_PROPERTY(QVariantMap disabledActions READ getDisabledActions NOTIFY actionsChanged)
    Q_PROPERTY(bool presenting READ isPresenting WRITE setPresenting NOTIFY presentingChanged)

public:
    Workspace(const LoadedFile& file, Transactions::Clock clock, FileChooser fileChooser);

    Transactions* getTransactions() { return &transactions_; }
    Prompts* getPrompts() { return &prompts_; }
    PlaybackController* getPlaybackController() { return &playback_; }
    DocumentController* getDocumentController() { return &documents_; }
    ComparisonController* getComparison() { return &comparison_; }
    FileController* getFiles() { return &files_; }
    FlowSession* getFlowSession() { return &flowSession_; }
    LessonSession* getLessonSession() { return &lessonSession_; }
    AuthoringSession* getAuthoringSession() { return &authoringSession_; }
    WatchSession* getWatchSession() { return &watchSession_; }
    Session* getSession() { return session_; }
    ScriptedSession* getScriptedSession();

    const Document& getDocument() const { return documents_.getDocument(); }
    const Playback& getPlayback() const { return playback_.getPlayback(); }
    const LessonPlayer& getLessonPlayer() const { return lessonPlayer_; }

    QVariantMap getDisabledActions() const;
    bool isPresenting() const { return lessonPlayer_.isPresenting(); }
    void setPresenting(bool presenting);

signals:
    void sessionChanged();
    void actionsChanged();
    void presentingChanged();
    /// Text that is being typed must be committed now.
    void typedTextNeeded();
    void cameraTargetChanged(const kanbanflow::Closeup& target);

private:
    std::array<Session*, 4> getSessions() {
        return {&flowSession_, &lessonSession_, &authoringSession_, &watchSession_};
    }
    void openFile(const LoadedFile& file);
    void openDraft(const SourceFile& source);
    void switchSession(Session& session);
    void publishChanges(double seconds);

    FileChooser fileChooser_;
    Transactions transactions_;
    Prompts prompts_{transactions_};
    PlaybackController playback_{transactions_, prompts_};
    DocumentController documents_;
    ComparisonController comparison_{transactions_, prompts_, playback_, documents_, fileChooser_};
    LessonPlayer lessonPlayer_;
    FileController files_{transactions_, prompts_, fileChooser_,
                          [this](const std::string& name) { return lessonPlayer_.isFrom(name); }};

    SessionServices services_{transactions_, prompts_, playback_, documents_, comparison_, files_};
    FlowSession flowSession_{services_};
    LessonSession lessonSession_{services_, lessonPlayer_, flowSession_};
    AuthoringSession authoringSession_{services_, lessonPlayer_, flowSession_};
    WatchSession watchSession_{services_};
    Session* session_ = nullptr;

    ChangeDetector<Session*> publishedSession_;
    ChangeDetector<SessionKind> publishedKind_;
    ChangeDetector<bool> publishedPresenting_;
};

} // namespace kanbanflow
