#pragma once

#include <QPainter>
#include <QQuickPaintedItem>

namespace kanbanflow {

/// What has been drawn with the pen. It is visible only while there is any.
class PenStrokes : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QColor color MEMBER color_ NOTIFY penChanged)
    Q_PROPERTY(double penWidth MEMBER penWidth_ NOTIFY penChanged)

public:
    explicit PenStrokes(QQuickItem* parent = nullptr) : QQuickPaintedItem(parent) {
        setVisible(false);
    }

    Q_INVOKABLE void begin(QPointF point) {
        strokes_.emplace_back();
        setVisible(true);
        extend(point);
    }
    Q_INVOKABLE void extend(QPointF point) {
        if (!strokes_.empty()) {
            strokes_.back() << point;
            update();
        }
    }
    Q_INVOKABLE void wipe() {
        strokes_.clear();
        setVisible(false);
    }

    void paint(QPainter* painter) override {
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(color_, penWidth_, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const QPolygonF& stroke : strokes_) {
            painter->drawPoint(stroke.front());
            painter->drawPolyline(stroke);
        }
    }

signals:
    void penChanged();

private:
    QColor color_;
    double penWidth_ = 1;
    std::vector<QPolygonF> strokes_;
};

} // namespace kanbanflow
