#include "stage/frame.h"

#include "engine/text.h"

namespace kanbanflow {

namespace {

/// By what a box could be multiplied about its centre before it touched one that stays as it is.
double roomBeside(const QRectF& box, const QRectF& other) {
    const QPointF apart = box.center() - other.center();
    return std::max(((2 * std::abs(apart.x())) - other.width()) / box.width(),
                    ((2 * std::abs(apart.y())) - other.height()) / box.height());
}

/// The same, if the other were multiplied too.
double roomBetween(const QRectF& box, const QRectF& other) {
    const QPointF apart = box.center() - other.center();
    return 2 * std::max(std::abs(apart.x()) / (box.width() + other.width()),
                        std::abs(apart.y()) / (box.height() + other.height()));
}

} // namespace

QRectF TrayPicture::box() const {
    QRectF area({}, (card == none ? QSizeF(42, 26) : QSizeF(52, isClose ? 52 : 32)) * scale);
    area.moveCenter(centre);
    return area;
}

void keepApart(Frame& frame) {
    const auto boxes = mapped(frame.trays, &TrayPicture::box);
    for (const auto& [tray, box] : std::views::zip(frame.trays, boxes)) {
        if (tray.state != TrayPicture::State::moving || tray.scale <= 0) {
            continue;
        }
        double factor = 1;
        for (const auto& [other, otherBox] : std::views::zip(frame.trays, boxes)) {
            if (&other != &tray && box.intersects(otherBox)) {
                factor = std::min(factor, other.state == TrayPicture::State::moving
                                              ? roomBetween(box, otherBox)
                                              : roomBeside(box, otherBox));
            }
        }
        for (const Label& label : frame.labels) {
            if (box.intersects(label.box)) {
                factor = std::min(factor, roomBeside(box, label.box));
            }
        }
        tray.scale *= std::max(0.0, factor);
    }
}

} // namespace kanbanflow
