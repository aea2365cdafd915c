#pragma once

#include "background/background_job.h"
#include "plot/step_plots.h"
#include "ui/charts/plot_source.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// The charts of the lesson's step.
class StepCharts : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// The names of those that run over time, with commas between.
    Q_PROPERTY(QString overTime MEMBER overTime_ NOTIFY changed)
    /// A PlotSource for each of the others.
    Q_PROPERTY(QVariantList others READ others NOTIFY changed)

public:
    using WorkspaceView::WorkspaceView;

    QVariantList others() const { return asModel(sources_); }

signals:
    void changed();

private:
    void attach(Workspace& workspace) override;
    void begin();
    void refresh();

    QString overTime_;
    std::vector<std::string> names_;
    QList<PlotSource*> sources_;
    /// They are kept for later steps, since the cards that show them go only afterwards.
    QList<PlotSource*> spare_;
    std::optional<StepPlots> plots_;
    BackgroundJob measuring_;
};

} // namespace kanbanflow
