#pragma once

#include "authoring/step_fields.h"
#include "background/background_job.h"
#include "ui/edit/key_field.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// The lesson editor: its list of steps, the fields of the step that shows, and what is wrong.
class LessonWriter : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// A line for each step, with a mark if the check has found something.
    Q_PROPERTY(QStringList steps READ steps NOTIFY changed)
    Q_PROPERTY(int current READ current NOTIFY changed)
    Q_PROPERTY(QVariantList fields MEMBER fieldModel_ NOTIFY fieldsReplaced)
    /// The words on the slide, as they are typed.
    Q_PROPERTY(QString source MEMBER source_ NOTIFY changed)
    /// What the words on this slide are for.
    Q_PROPERTY(QString prompt READ prompt NOTIFY changed)
    Q_PROPERTY(bool hasExercise READ hasExercise NOTIFY changed)
    /// What the check says of this step, or else of the lesson.
    Q_PROPERTY(QString finding READ finding NOTIFY changed)
    Q_PROPERTY(bool untrue READ isUntrue NOTIFY changed)
    Q_PROPERTY(bool working READ isWorking NOTIFY changed)

public:
    /// The texts that have an input of their own, outside `fields`.
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum TextField { LessonTitle, StepTitle, StepText };
    Q_ENUM(TextField)

    using WorkspaceView::WorkspaceView;

    QStringList steps() const;
    int current() const {
        return workspace().getAuthoringSession()->isActive() ? step().table : none;
    }
    QString prompt() const;
    bool hasExercise() const {
        return workspace().getAuthoringSession()->isActive() &&
               (step().prediction || step().challenge);
    }
    QString finding() const;
    bool isUntrue() const { return findings_.contains(current()) && !isWorking(); }
    bool isWorking() const { return solver_.isBusy(); }

    Q_INVOKABLE void show(int table);
    Q_INVOKABLE void capture();
    Q_INVOKABLE void addSlide();
    Q_INVOKABLE void keepSliders();
    Q_INVOKABLE void move(int places);
    Q_INVOKABLE void erase();
    Q_INVOKABLE void addPrediction();
    Q_INVOKABLE void addChallenge();
    Q_INVOKABLE void workOutAnswer();
    Q_INVOKABLE void removeExercise();
    /// Returns whether the text was accepted.
    Q_INVOKABLE bool setText(kanbanflow::LessonWriter::TextField field, const QString& text);
    /// Adds text that is still being typed to the crash copy.
    Q_INVOKABLE void stageText(kanbanflow::LessonWriter::TextField field, const QString& text);

signals:
    void changed();
    void fieldsReplaced();
    /// `source` is now that of the step that shows.
    void stepShown();

private:
    using SlowEdit = std::function<std::string(const SourceFile&, int table, const Scenario& shown,
                                               const std::stop_token&)>;

    void attach(Workspace& workspace) override;
    const Lesson& lesson() const { return workspace().getLessonPlayer().lesson(); }
    const Step& step() const { return workspace().getLessonPlayer().step(); }
    ShownState shownState() const { return {document().scenario(), playback().speed(), closeup_}; }
    bool edit(const AuthoringSession::LessonEdit& change, int table = none);
    void editInBackground(const SlowEdit& change);
    void editInBackground(const SlowEdit& change, int table, const Scenario& shown);
    void refresh();
    void refreshFields(const SourceFile& source);
    AuthoringSession& getSession() const { return *workspace().getAuthoringSession(); }
    LessonKey getKey(TextField field) const;
    KeyField* createField(LessonKey key);
    void stageInput(LessonKey key, const std::string& input);
    /// Shows the refusal, if there is one.
    bool isDone(const QString& refusal);
    void check();

    QVariantList fieldModel_;
    std::vector<KeyField*> fields_;

    std::vector<StepField> specs_;
    QString source_;
    std::optional<Closeup> closeup_;
    /// By the step's table.
    std::map<int, QStringList> findings_;
    std::string checkedText_;
    BackgroundJob checker_;
    BackgroundJob solver_;
};

} // namespace kanbanflow
