#pragma once

#include "analysis/fixes.h"
#include "background/background_job.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// One change that can be applied with a click.
class FixRow : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Advisor makes it")

    Q_PROPERTY(QString change MEMBER change_ CONSTANT)
    Q_PROPERTY(QString effect MEMBER effect_ CONSTANT)
    Q_PROPERTY(QString benefit MEMBER benefit_ CONSTANT)

public:
    FixRow(const Fix& fix, Workspace& workspace, QObject* parent);
    FixRow(std::vector<Setting> settings, const std::string& effect, Workspace& workspace,
           QObject* parent);

    Q_INVOKABLE void apply() { workspace_.getSession()->applyFix(settings_); }

private:
    Workspace& workspace_;
    std::vector<Setting> settings_;

    QString change_;
    QString effect_;
    QString benefit_;
};

/// Keeps the verdict and the fixes up to date with the sliders.
class Advisor : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// Styled text, in which all that came from a file is escaped.
    Q_PROPERTY(QString verdict MEMBER verdict_ NOTIFY changed)
    /// Its arithmetic, as plain text.
    Q_PROPERTY(QString why MEMBER why_ NOTIFY changed)
    Q_PROPERTY(bool alarming MEMBER alarming_ NOTIFY changed)
    Q_PROPERTY(bool searching MEMBER searching_ NOTIFY changed)
    Q_PROPERTY(kanbanflow::FixRow* best READ best NOTIFY changed)
    Q_PROPERTY(QVariantList fixes READ fixes NOTIFY changed)
    Q_PROPERTY(QVariantList speedups READ speedups NOTIFY changed)
    /// The answer to the latest question.
    Q_PROPERTY(QVariantList answers READ answers NOTIFY changed)
    Q_PROPERTY(QString answerState MEMBER answerState_ NOTIFY changed)

public:
    using WorkspaceView::WorkspaceView;

    FixRow* best() const { return fixes_.value(0); }
    QVariantList fixes() const { return asModel(fixes_); }
    QVariantList speedups() const { return asModel(speedups_); }
    QVariantList answers() const { return asModel(answers_); }

    Q_INVOKABLE void askForFewestTrays();
    Q_INVOKABLE void askWhereToPut(int forks);

signals:
    void changed();

private:
    using Question = std::function<std::optional<Fix>(const Scenario&, const Effort&)>;

    void attach(Workspace& workspace) override;
    void analyze();
    void show(const Verdict& verdict);
    void ask(Question question);
    void replace(QList<FixRow*>& rows, const std::vector<Fix>& fixes);

    QString verdict_;
    QString why_;
    bool alarming_ = false;
    bool searching_ = false;
    QString answerState_;
    QList<FixRow*> fixes_;
    QList<FixRow*> speedups_;
    QList<FixRow*> answers_;
    BackgroundJob analysis_;
    BackgroundJob question_;
};

} // namespace kanbanflow
