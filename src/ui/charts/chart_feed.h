#pragma once

#include "ui/charts/plot_source.h"
#include "ui/workspace_view.h"

#include <QPointer>
#include <QXYSeries>

namespace kanbanflow {

/// Feeds a plot over time to Qt Charts. The points run from 0 to 1 on both
/// axes, so that the chart never has to lay itself out again.
class ChartFeed : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(Measure measure MEMBER measure_ NOTIFY changed)
    Q_PROPERTY(bool active MEMBER active_ NOTIFY activeChanged)
    Q_PROPERTY(kanbanflow::PlotSource* source READ source CONSTANT)
    Q_PROPERTY(QString excuse MEMBER excuse_ NOTIFY changed)
    Q_PROPERTY(QString top MEMBER top_ NOTIFY changed)
    Q_PROPERTY(QString middle MEMBER middle_ NOTIFY changed)
    Q_PROPERTY(QString start MEMBER start_ NOTIFY changed)
    Q_PROPERTY(QString end MEMBER end_ NOTIFY changed)
    Q_PROPERTY(QStringList legend MEMBER legend_ NOTIFY legendChanged)
    /// Where the changes are, from 0 to 1, and what each was; the latest first.
    Q_PROPERTY(QList<qreal> markPlaces MEMBER markPlaces_ NOTIFY changed)
    Q_PROPERTY(QStringList markLabels MEMBER markLabels_ NOTIFY changed)

public:
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum Measure { Throughput, LeadTime, Queues };
    Q_ENUM(Measure)

    using WorkspaceView::WorkspaceView;

    PlotSource* source() { return &source_; }
    /// Takes a LineSeries to draw with.
    Q_INVOKABLE void addLine(QObject* series);

signals:
    void changed();
    void activeChanged();
    void legendChanged();

private:
    void attach(Workspace& workspace) override;
    void refresh();

    Measure measure_ = Throughput;
    bool active_ = true;
    PlotSource source_{this};
    QString excuse_;
    QString top_;
    QString middle_;
    QString start_;
    QString end_;
    QStringList legend_;
    QList<qreal> markPlaces_;
    QStringList markLabels_;
    std::vector<QPointer<QXYSeries>> series_;
    bool stale_ = true;
    int ticks_ = 0;
};

} // namespace kanbanflow
