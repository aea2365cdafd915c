#include "ui/charts/plot_item.h"

#include "plot/paint_plot.h"

namespace kanbanflow {

PlotItem::PlotItem(QQuickItem* parent) : QQuickPaintedItem(parent) {
    connect(this, &PlotItem::changed, this, [this] {
        if (source_ != nullptr && colors_ != nullptr) {
            connect(source_, &PlotSource::changed, this, &PlotItem::repaint, Qt::UniqueConnection);
            connect(colors_, &Colors::changed, this, &PlotItem::repaint, Qt::UniqueConnection);
            repaint();
        }
    });
}

void PlotItem::paint(QPainter* painter) {
    if (source_ != nullptr && colors_ != nullptr) {
        constexpr double roomForButtons = 62;
        painter->scale(unit_, unit_);
        paintPlot(*painter, size() / unit_, colors_->palette(), source_->plot(), roomForButtons);
    }
}

QTransform PlotItem::plotToItem() const {
    return plotTransform(source_->plot(), size() / unit_) * QTransform::fromScale(unit_, unit_);
}

void PlotItem::click(QPointF point) const {
    emit source_->clicked(plotToItem().inverted().map(point));
}

} // namespace kanbanflow
