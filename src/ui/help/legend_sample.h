#pragma once

#include "stage/legend.h"
#include "ui/colors.h"

#include <QQuickPaintedItem>

namespace kanbanflow {

/// The picture for one entry of the legend.
class LegendSample : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(kanbanflow::Colors* colors MEMBER colors_ NOTIFY changed REQUIRED)
    Q_PROPERTY(int entry MEMBER entry_ NOTIFY changed REQUIRED)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    void paint(QPainter* painter) override {
        const double scale = width() / legendSampleSize.width();
        painter->translate(boundingRect().center());
        painter->scale(scale, scale);
        legend()[entry_].paint(Canvas(*painter, colors_->palette()));
    }

signals:
    void changed();

private:
    Colors* colors_ = nullptr;
    int entry_ = 0;
};

} // namespace kanbanflow
