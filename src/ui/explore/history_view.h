#pragma once

#include "ui/charts/plot_source.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// One of the views of what the running flow has done.
class HistoryView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(Subject subject MEMBER subject_ NOTIFY subjectChanged)
    Q_PROPERTY(kanbanflow::PlotSource* plot READ plot CONSTANT)

public:
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum Subject { Hidden, CumulativeFlow, LeadTimes, States, Forks, Follow };
    Q_ENUM(Subject)

    using WorkspaceView::WorkspaceView;

    PlotSource* plot() { return &plot_; }
    Q_INVOKABLE void followNewestItem();

signals:
    void subjectChanged();

private:
    void attach(Workspace& workspace) override;
    void refresh();

    Subject subject_ = Hidden;
    PlotSource plot_{this};
};

} // namespace kanbanflow
