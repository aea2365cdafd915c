#include "stage/paint_frame.h"

#include "stage/paint_tray.h"

namespace kanbanflow {

void paintPatch(const Canvas& canvas, const Patch& patch) {
    const Palette& palette = canvas.palette();
    // The first colours are left to the kinds of item.
    const QColor fill =
        patch.pool != none ? palette.seriesColor(patch.pool + 3) : palette.*patch.fill;
    canvas.roundBox(patch.box,
                    std::min({patch.radius, patch.box.width() / 2, patch.box.height() / 2}), fill,
                    patch.edge == nullptr
                        ? QPen(Qt::NoPen)
                        : QPen(palette.*patch.edge, patch.edge == &Palette::blocked ? 2.5 : 1.2));
}

void paintLabel(const Canvas& canvas, const Label& label) {
    const Palette& palette = canvas.palette();
    if (label.fill != nullptr) {
        canvas.roundBox(label.box, std::min(label.box.width(), label.box.height()) / 2,
                        palette.*label.fill,
                        label.edge == nullptr
                            ? QPen(Qt::NoPen)
                            : QPen(palette.*label.edge, label.edge == &Palette::edge ? 1.3 : 2));
    }
    if (label.adjusts != NodeOrLink{}) {
        const double inset = (stepperWidth / 2) + 2;
        const QPointF minus(label.box.left() + inset, label.box.center().y());
        const QPointF plus(label.box.right() - inset, minus.y());
        for (const QRectF& bar : {QRectF(-5.5, -1.1, 11, 2.2).translated(minus),
                                  QRectF(-5.5, -1.1, 11, 2.2).translated(plus),
                                  QRectF(-1.1, -5.5, 2.2, 11).translated(plus)}) {
            canvas.painter().fillRect(bar, palette.accent);
        }
    }
    canvas.text(label.box, Qt::AlignHCenter, label.text, label.style, palette.*label.ink);
}

void paintFrame(const Canvas& canvas, const Frame& frame, const Layout& layout,
                const Overlay& overlay) {
    const Palette& palette = canvas.palette();
    for (const QRectF& area : frame.highlights) {
        canvas.roundBox(area.adjusted(-7, -7, 7, 7), 18, palette.highlightTint,
                        QPen(palette.highlight, 4));
    }
    for (const NodePicture& node : frame.nodes) {
        paintAisles(canvas, layout.nodes[node.id]);
    }
    for (const LinkPicture& link : frame.links) {
        paintFeeders(canvas, link, layout);
    }
    for (const LinkPicture& link : frame.links) {
        paintLanes(canvas, link, layout.links[link.id], frame.time);
    }
    for (const NodePicture& node : frame.nodes) {
        paintNode(canvas, node, layout.nodes[node.id]);
    }
    for (const Patch& patch : frame.patches) {
        paintPatch(canvas, patch);
    }
    for (const Wait& wait : frame.circle) {
        paintWait(canvas, wait, layout.links[wait.link]);
    }
    for (const TrayPicture& tray : frame.trays) {
        paintTray(canvas, tray, frame.numbersItems);
    }
    for (const QRectF& ring : frame.rings) {
        canvas.roundBox(ring.adjusted(-2, -2, 2, 2), 10, Qt::NoBrush,
                        QPen(palette.seriesColor(4), 3.5));
    }
    if (overlay) {
        overlay(canvas);
    }
    for (const Label& label : frame.labels) {
        paintLabel(canvas, label);
    }
}

} // namespace kanbanflow
