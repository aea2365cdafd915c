#pragma once

#include "app/actions.h"
#include "app/comparison_controller.h"
#include "app/file_controller.h"

namespace kanbanflow {

/// The parts of a workspace that all sessions share.
struct SessionServices {
    Transactions& transactions;
    Prompts& prompts;
    PlaybackController& playback;
    DocumentController& documents;
    ComparisonController& comparison;
    FileController& files;
};

/// What the user is doing with the flow on the stage. One session is active at a time, and decides
/// what sliders, edits, undo and restart mean. This base class has the behaviour for a plain flow.
class Session : public QObject, public SaveTarget {
    Q_OBJECT
    Q_PROPERTY(bool active READ isActive NOTIFY activeChanged)
    /// The window shows a lesson's step, with only that step's controls.
    Q_PROPERTY(bool scripted READ isScripted CONSTANT)
    Q_PROPERTY(Mode mode READ getMode WRITE setMode NOTIFY modeChanged)
    Q_PROPERTY(bool showsVerdict READ showsVerdict NOTIFY modeChanged)
    Q_PROPERTY(bool editable READ isEditable NOTIFY historyChanged)
    Q_PROPERTY(bool canUndo READ canUndo NOTIFY historyChanged)
    Q_PROPERTY(bool canRedo READ canRedo NOTIFY historyChanged)

public:
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum Mode { Run, Explore, Compare, Edit, Record };
    Q_ENUM(Mode)

    /// Selects the column of the table of actions.
    virtual SessionKind getKind() const = 0;
    bool allowsAction(std::string_view name) const { return isActionEnabled(name, getKind()); }

    /// Does nothing if the table of actions does not allow `mode`.
    void setMode(Mode mode);
    /// One undo step. Returns why it was rejected, or an empty string. `label` marks it on the
    /// timeline.
    QString edit(const QString& label, const Document::Edit& change, bool continues = false);
    /// While rewound, this starts a "what if", so that no history is lost. `continues` says that
    /// the settings belong to the same drag as the previous ones. Returns whether they were
    /// applied.
    bool moveSliders(const std::vector<Setting>& settings, bool continues = false);
    void applyFix(const std::vector<Setting>& settings);
    Q_INVOKABLE void undo() { moveInHistory(-1); }
    Q_INVOKABLE void redo() { moveInHistory(1); }
    Q_INVOKABLE virtual void restart();
    /// The user has moved the camera.
    void setCameraTarget(const Closeup& target);

    bool isActive() const { return isActive_; }
    virtual bool isScripted() const { return false; }
    Mode getMode() const { return mode_; }
    virtual bool showsVerdict() const;
    bool isEditable() const { return getTextDocument().getVersion().text != nullptr; }
    bool canUndo() const { return getTextDocument().canMove(-1); }
    bool canRedo() const { return getTextDocument().canMove(1); }

    const TextDocument& getTextDocument() const override { return getDocument().getText(); }
    QString getDocumentTitle() const override { return services.documents.getTitle(); }
    void reload(const SourceFile& source) override;

    // For the workspace, within a transaction
    /// Makes this the active session.
    void activate();
    /// Another session has become active.
    virtual void deactivate();
    /// After the playback has advanced by `seconds` of screen time.
    virtual void advance(double /*seconds*/) {}
    virtual void publishChanges();

signals:
    void activeChanged();
    void modeChanged();
    void historyChanged();
    void cameraTargetChanged(const kanbanflow::Closeup& target);
    /// Within a transaction, before the session changes anything.
    void activated();

protected:
    explicit Session(const SessionServices& shared) : services(shared) {}

    const Document& getDocument() const { return services.documents.getDocument(); }
    const Playback& getPlayback() const { return services.playback.getPlayback(); }
    /// To be called after another flow has been put into the document and the playback.
    void finishOpening();

    virtual void switchMode(Mode mode);
    /// If it returns false, it has told the user why, or has asked.
    virtual bool acceptSettings(const std::vector<Setting>& settings);
    /// The playback has applied them already.
    virtual void recordSettings(const std::vector<Setting>& settings, bool continues);
    /// Makes the playback follow the document, which was `before`.
    virtual void applyDocumentChange(const Scenario& before, const QString& label);
    /// `offset` is -1 for undo and 1 for redo, and that version exists.
    virtual void restoreVersion(int offset);

    const SessionServices services;

private:
    void moveInHistory(int offset);

    bool isActive_ = false;
    Mode mode_ = Run;
    ChangeDetector<bool> publishedActive_;
    ChangeDetector<Mode, bool> publishedMode_;
    ChangeDetector<bool, bool, bool> publishedHistory_;
};

} // namespace kanbanflow
