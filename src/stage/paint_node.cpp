#include "stage/paint_frame.h"
#include "stage/paint_tray.h"

namespace kanbanflow {

namespace {

QColor colorOf(const SlotPicture& slot, const Palette& palette) {
    const std::array colors{palette.working, palette.starved, palette.blocked,
                            palette.edge,    palette.working, palette.outline};
    return slot.hangs ? palette.danger : colors.at(static_cast<std::size_t>(slot.state));
}

/// Play, a ring, pause, or a cross for a fork that hangs.
void paintGlyph(const Canvas& canvas, const SlotPicture& slot) {
    QPainter& painter = canvas.painter();
    const QColor color = colorOf(slot, canvas.palette());
    if (slot.stalled) {
        for (const QPointF arm : {QPointF(4, 4), QPointF(4, -4)}) {
            canvas.stroke(QPolygonF({slot.glyph - arm, slot.glyph + arm}), canvas.palette().danger,
                          2.6);
        }
    } else if (slot.state == ForkState::working) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawConvexPolygon(
            QPolygonF({{-4, -5.5}, {5.5, 0}, {-4, 5.5}}).translated(slot.glyph));
    } else if (slot.state == ForkState::blocked) {
        painter.fillRect(QRectF(-4.5, -5.5, 3.4, 11).translated(slot.glyph), color);
        painter.fillRect(QRectF(1.1, -5.5, 3.4, 11).translated(slot.glyph), color);
    } else if (slot.state == ForkState::starved) {
        painter.setPen(QPen(color, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(slot.glyph, 4.4, 4.4);
    }
}

/// Solid while it has a job, dashed if it is blocked, and dotted if it is starved.
void paintOutline(const Canvas& canvas, const SlotPicture& slot, const QRectF& box, double radius) {
    const Palette& palette = canvas.palette();
    // Under a pixel wide, Qt draws dashes unevenly.
    QPen outline(colorOf(slot, palette), std::max(1.5, 1.05 / canvas.zoom()));
    QColor fill = slot.state == ForkState::working ? palette.workingTint : palette.surface;
    if (slot.state == ForkState::blocked) {
        outline.setDashPattern({4, 3});
        fill = slot.hangs ? palette.dangerTint : palette.blockedTint;
    } else if (slot.state == ForkState::starved) {
        outline.setDashPattern({0.6, 2.6});
    }
    canvas.roundBox(box, radius, fill, outline);
}

QColor barColorOf(const SlotPicture& slot, const Palette& palette) {
    return blend(palette.workingTint, palette.working, slot.progress ? 0.25 : 0.6);
}

void paintSlot(const Canvas& canvas, const SlotPicture& slot, const QRectF& box) {
    paintOutline(canvas, slot, box, 9);
    paintGlyph(canvas, slot);
    for (const QPointF place : slot.awaited) {
        paintAwaitedTray(canvas, place);
    }
    if (const QRectF& bar = slot.bar; !bar.isEmpty()) {
        canvas.roundBox(bar, bar.height() / 2, barColorOf(slot, canvas.palette()));
        if (slot.progress) {
            canvas.roundBox(
                {bar.topLeft(),
                 QSizeF(std::lerp(bar.height(), bar.width(), *slot.progress), bar.height())},
                bar.height() / 2, canvas.palette().working);
        }
    }
}

} // namespace

void paintDial(const Canvas& canvas, const SlotPicture& slot, const QRectF& box) {
    QPainter& painter = canvas.painter();
    const Palette& palette = canvas.palette();
    if (slot.state == ForkState::working) {
        // Filled shapes are several times quicker to draw than wide arcs.
        constexpr int fullCircle = 360 * 16;
        painter.setPen(Qt::NoPen);
        painter.setBrush(barColorOf(slot, palette));
        painter.drawEllipse(box);
        painter.setBrush(palette.working);
        painter.drawPie(box, fullCircle / 4,
                        -static_cast<int>(fullCircle * slot.progress.value_or(0)));
        painter.setBrush(palette.workingTint);
        painter.drawEllipse(box.adjusted(4, 4, -4, -4));
    } else {
        paintOutline(canvas, slot, box.adjusted(1, 1, -1, -1), box.width() / 2);
    }
    if (slot.stalled || slot.state == ForkState::blocked) {
        paintGlyph(canvas, slot);
    } else if (slot.state == ForkState::awaiting) {
        paintAwaitedTray(canvas, box.center() + QPointF(0, 2), 0.32);
    } else if (slot.item != 0) {
        paintTray(canvas, {.centre = box.center(),
                           .scale = 0.36,
                           .item = slot.item,
                           .kind = slot.kind,
                           .isStack = slot.isBatch});
    }
}

void paintShares(const Canvas& canvas, const QRectF& bar, const NodePicture& node) {
    const Palette& palette = canvas.palette();
    const auto part = [&](double share, const QColor& color) {
        if (share * bar.width() >= 1) {
            canvas.roundBox({bar.topLeft(), QSizeF(bar.width() * share, bar.height())},
                            bar.height() / 2, color);
        }
    };
    part(1, palette.upstreamLane);
    if (node.shares) {
        part(node.shares->working + node.shares->blocked,
             blend(palette.surface, palette.blocked, 0.5));
        part(node.shares->working, palette.working);
    }
    if (node.heading) {
        canvas.painter().fillRect(QRectF(std::lerp(bar.left(), bar.right() - 2, *node.heading),
                                         bar.top() - 2, 2, bar.height() + 4),
                                  palette.text);
    }
}

void paintAisles(const Canvas& canvas, const NodeCard& card) {
    if (card.hasSlots) {
        const Palette& palette = canvas.palette();
        canvas.roundBox(card.rect.adjusted(0, 12, 0, -12), 14,
                        blend(palette.background, palette.upstreamLane, 0.5));
    }
}

void paintNode(const Canvas& canvas, const NodePicture& node, const NodeCard& card) {
    const Palette& palette = canvas.palette();
    const double width = node.outline == &Palette::edge ? 1.3 : std::max(2.5, 2.5 / canvas.zoom());
    canvas.roundBox(card.body(), card.detail == Detail::close ? 14 : 9, palette.surface,
                    QPen(palette.*node.outline, width));
    for (const SlotPicture& slot : node.forks) {
        if (const QRectF box = card.slot(slot.fork); canvas.shows(box)) {
            (card.hasSlots ? paintSlot : paintDial)(canvas, slot, box);
        }
    }

    paintShares(canvas, card.shareBar(), node);
}

} // namespace kanbanflow
