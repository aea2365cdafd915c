#pragma once

#include "ui/charts/plot_source.h"
#include "ui/colors.h"

#include <QQuickPaintedItem>

namespace kanbanflow {

/// Shows a plot with the routine that also exports it.
class PlotItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(kanbanflow::PlotSource* source MEMBER source_ NOTIFY changed REQUIRED)
    Q_PROPERTY(kanbanflow::Colors* colors MEMBER colors_ NOTIFY changed REQUIRED)
    Q_PROPERTY(double unit MEMBER unit_ NOTIFY changed)

public:
    explicit PlotItem(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;
    Q_INVOKABLE void click(QPointF point) const;
    /// From the plot's numbers to the item.
    QTransform plotToItem() const;

signals:
    void changed();

private:
    void repaint() { update(); }

    PlotSource* source_ = nullptr;
    Colors* colors_ = nullptr;
    double unit_ = 1;
};

} // namespace kanbanflow
