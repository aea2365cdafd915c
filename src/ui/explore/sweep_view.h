#pragma once

#include "analysis/sweep.h"
#include "background/background_job.h"
#include "playback/slider_specs.h"
#include "ui/charts/plot_source.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// Throughput and lead time against one slider or two, kept up to date with the others.
class SweepView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool active MEMBER active_ NOTIFY choiceChanged)
    Q_PROPERTY(bool heatMap MEMBER heatMap_ NOTIFY choiceChanged)
    Q_PROPERTY(QStringList settings MEMBER titles_ NOTIFY settingsChanged)
    Q_PROPERTY(int first MEMBER first_ NOTIFY choiceChanged)
    Q_PROPERTY(int second MEMBER second_ NOTIFY choiceChanged)
    Q_PROPERTY(QString status MEMBER status_ NOTIFY statusChanged)
    Q_PROPERTY(bool busy READ isBusy NOTIFY statusChanged)
    Q_PROPERTY(kanbanflow::PlotSource* throughput READ throughput CONSTANT)
    Q_PROPERTY(kanbanflow::PlotSource* leadTime READ leadTime CONSTANT)

public:
    using WorkspaceView::WorkspaceView;

    bool isBusy() const { return background_.isBusy(); }
    PlotSource* throughput() { return &throughput_; }
    PlotSource* leadTime() { return &leadTime_; }
    /// Keeps what has been measured so far.
    Q_INVOKABLE void cancel() { background_.cancel(); }

signals:
    void choiceChanged();
    void settingsChanged();
    void statusChanged();

private:
    void attach(Workspace& workspace) override;
    void listSettings();
    void chooseLikelySettings();
    void refresh();
    void show();
    void showExcuse(const QString& excuse);
    void applyPoint(QPointF point);
    std::vector<int> chosen() const {
        return heatMap_ ? std::vector{first_, second_} : std::vector{first_};
    }

    bool active_ = false;
    bool heatMap_ = false;
    int first_ = 0;
    int second_ = 1;
    std::vector<SliderSpec> controls_;
    QStringList titles_;
    QString status_;
    /// All that the latest sweep depends on, so that moving a swept slider only moves the dot.
    std::vector<double> basis_;
    std::optional<Sweep> sweep_;
    PlotSource throughput_{this};
    PlotSource leadTime_{this};
    BackgroundJob background_;
};

} // namespace kanbanflow
