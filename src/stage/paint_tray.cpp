#include "stage/paint_tray.h"

#include <QPainterPath>

namespace kanbanflow {
namespace {

constexpr QRectF productBox(-20, -12, 40, 24);
constexpr QRectF cardBox(-12, 6, 24, 19);

const QPolygonF& rim() {
    static const QPolygonF points({{-24.5, -12}, {-22, 3}, {22, 3}, {24.5, -12}});
    return points;
}

QPainterPath polygon(const QPolygonF& shares) {
    QPainterPath path;
    path.addPolygon(QTransform(productBox.width(), 0, 0, productBox.height(), productBox.left(),
                               productBox.top())
                        .map(shares));
    path.closeSubpath();
    return path;
}

/// Five shapes against six colours give thirty kinds a look of their own.
const QPainterPath& shapeOf(Kind kind) {
    thread_local const std::array shapes = [] {
        QPainterPath box;
        box.addRoundedRect(productBox, 5, 5);
        QPainterPath oval;
        oval.addEllipse(productBox.adjusted(-1, -1, 1, 1));
        return std::array{
            box, oval,
            polygon({{{-0.06, 0.5}, {0.2, 0}, {0.8, 0}, {1.06, 0.5}, {0.8, 1}, {0.2, 1}}}),
            polygon({{{0, 0.2}, {0.5, -0.16}, {1, 0.2}, {1, 1}, {0, 1}}}),
            polygon({{{0.2, 0}, {0.8, 0}, {1.04, 1}, {-0.04, 1}}})};
    }();
    return shapes.at(static_cast<std::size_t>(std::max(kind, 0)) % shapes.size());
}

/// The last digits, which are the ones that tell neighbours apart.
QString shortNumber(std::int64_t number) {
    const QString digits = QString::number(number);
    return digits.size() <= 3 ? digits : u'…' + digits.right(2);
}

void paintProduct(const Canvas& canvas, const TrayPicture& tray, bool hasNumber) {
    QPainter& painter = canvas.painter();
    const Palette& palette = canvas.palette();
    const QColor color = tray.isLost ? palette.danger : palette.seriesColor(tray.kind);
    for (int under = tray.isStack ? 2 : 0; under > 0; --under) {
        painter.fillPath(shapeOf(tray.kind).translated(0, 3.5 * under),
                         blend(color, palette.surface, 0.3 * under));
    }

    const bool whole = tray.level >= 1;
    if (whole) {
        painter.fillPath(shapeOf(tray.kind), color);
    } else {
        const double edge = std::clamp(1 - tray.level, 0.0, 0.998);
        const QColor pale = halfFilled(color, palette);
        QLinearGradient fill(productBox.topLeft(), productBox.bottomLeft());
        fill.setStops({{edge, palette.surface}, {edge + 0.001, pale}});
        painter.setBrush(fill);
        painter.setPen(QPen(color, 1.4));
        painter.drawPath(shapeOf(tray.kind));
    }
    if (hasNumber) {
        canvas.text(productBox, Qt::AlignHCenter, shortNumber(tray.item), TextStyle::number,
                    whole ? palette.onAccent : palette.text);
    }
}

} // namespace

void paintTray(const Canvas& canvas, const TrayPicture& tray, bool numbersItems) {
    if (tray.scale < 0.05 || !canvas.shows(tray.box())) {
        return;
    }
    QPainter& painter = canvas.painter();
    const Palette& palette = canvas.palette();
    const QTransform before = painter.transform();
    // Type never shrinks, so a tray that does loses its numbers.
    const bool hasNumbers = tray.isClose && tray.scale >= 1;
    painter.translate(tray.centre);
    painter.scale(tray.scale, tray.scale);
    if (tray.card != none) {
        painter.translate(0, tray.isClose ? 0 : productLift - 2);
        if (tray.isStack) {
            canvas.stroke(rim().translated(0, 5), palette.mutedText, 1.8);
        }
        canvas.stroke(rim(), palette.text, tray.isClose ? 2.6 : 3.4);
    }
    if (tray.card != none && tray.isClose) {
        const QString number = shortNumber(tray.card);
        const double wider = std::max(0.0, (textWidth(number, TextStyle::number) / 2) - 9);
        const QRectF label = cardBox.adjusted(-wider, 0, wider, 0);
        canvas.roundBox(label, 3, palette.card, QPen(palette.text, 1.2));
        if (hasNumbers) {
            canvas.text(label, Qt::AlignHCenter, number, TextStyle::number, palette.cardText);
        }
    }
    if (tray.item != 0) {
        painter.translate(0, tray.card != none ? -productLift : 0);
        paintProduct(canvas, tray, hasNumbers && numbersItems);
    }
    painter.setTransform(before);
}

void paintAwaitedTray(const Canvas& canvas, QPointF centre, double scale) {
    QPen pen(canvas.palette().starved, 2 * std::sqrt(scale));
    pen.setDashPattern({1.5, 2.2});
    canvas.painter().setPen(pen);
    canvas.painter().drawPolyline(
        QTransform(scale, 0, 0, scale, centre.x(), centre.y()).map(rim()));
}

} // namespace kanbanflow
