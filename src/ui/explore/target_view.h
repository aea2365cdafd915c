#pragma once

#include "analysis/target.h"
#include "background/background_job.h"
#include "ui/explore/advisor.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// Finds the cheapest forks, pool sizes and trays that meet what the user asks for.
class TargetView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// What can be asked for, in words that a value completes.
    Q_PROPERTY(QStringList figures MEMBER figures_ NOTIFY figuresChanged)
    /// A value for each, to show how one is written.
    Q_PROPERTY(QStringList examples MEMBER examples_ NOTIFY figuresChanged)
    Q_PROPERTY(QVariantList answers READ answers NOTIFY changed)
    Q_PROPERTY(QString status MEMBER status_ NOTIFY changed)

public:
    using WorkspaceView::WorkspaceView;

    QVariantList answers() const { return asModel(answers_); }

    /// A target for each value that is not empty, with the index of its figure.
    Q_INVOKABLE void search(const QList<int>& figures, const QStringList& values);

signals:
    void figuresChanged();
    void changed();

private:
    void attach(Workspace& workspace) override;
    void listFigures();
    void show(const QString& status, FixRow* answer = nullptr);

    QStringList figures_;
    QStringList examples_;
    /// For each figure, as in "throughput>=".
    std::vector<std::string> conditions_;
    QString status_;
    QList<FixRow*> answers_;
    BackgroundJob search_;
};

} // namespace kanbanflow
