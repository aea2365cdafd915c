#pragma once

#include "ui/charts/plot_source.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// The formulas, with the present numbers in them.
class TheoryView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool active MEMBER active_ NOTIFY activeChanged)
    /// Styled text, in which all that came from a file is escaped.
    Q_PROPERTY(QString text MEMBER text_ NOTIFY changed)
    Q_PROPERTY(kanbanflow::PlotSource* limits READ limits CONSTANT)

public:
    using WorkspaceView::WorkspaceView;

    PlotSource* limits() { return &limits_; }

signals:
    void activeChanged();
    void changed();

private:
    void attach(Workspace& workspace) override;
    void refresh();

    bool active_ = false;
    QString text_;
    PlotSource limits_{this};
};

} // namespace kanbanflow
