#include "stage/frame_builder.h"

namespace kanbanflow {

Frame FrameBuilder::build(const QRectF& visible) {
    frame_ = {.circle = moment_.ending.circle,
              .numbersItems = moment_.numbersItems,
              .time = motion_.screenTime()};
    const QRectF near = visible + (QMarginsF(1, 1, 1, 1) * level_.trayPitch);
    for (NodeId id = 0; id < std::ssize(layout_.nodes); ++id) {
        if (near.intersects(layout_.nodes[id].rect)) {
            addNode(id);
        }
    }
    for (LinkId id = 0; id < std::ssize(layout_.links); ++id) {
        if (layout_.links[id].isShown() && near.intersects(layout_.links[id].reach)) {
            addLink(id);
        }
    }
    addPools();
    addLegend();
    keepApart(frame_);
    addRings();
    return std::move(frame_);
}

bool FrameBuilder::hasSteppers(NodeOrLink element) const {
    return marks_.isAdjustable && (isClose() || std::ranges::contains(marks_.active, element)) &&
           marks_.isAdjustable(element);
}

void FrameBuilder::addText(const QRectF& room, Qt::Alignment alignment, Label label,
                           double padding) {
    if (label.text.isEmpty()) {
        return;
    }
    const double wanted = textWidth(label.text, label.style) + (2 * padding);
    const QSizeF size(std::min(wanted, room.width()),
                      label.fill != nullptr
                          ? room.height()
                          : std::min(room.height(), 1.2 * stageFont(label.style).pixelSize()));
    const double spare = alignment.testFlag(Qt::AlignLeft) ? 0 : room.width() - size.width();
    label.box = {{room.left() + (alignment.testFlag(Qt::AlignRight) ? spare : spare / 2),
                  room.center().y() - (size.height() / 2)},
                 size};
    label.isCropped = wanted > room.width() + 1;
    frame_.labels.push_back(std::move(label));
}

/// Where it is wider than a tray, it reaches out to the right (1) or left (-1).
void FrameBuilder::addBadge(QPointF centre, const QString& text, int awayFromQueue) {
    const double half = (level_.trayPitch / 2) - 2;
    const double width = std::max(2 * half, textWidth(text, TextStyle::number) + 8);
    QRectF box(0, 0, width, isClose() ? 30 : 22);
    box.moveCenter(centre + QPointF(awayFromQueue * ((width / 2) - half), 0));
    frame_.labels.push_back({box, text, TextStyle::number, &Palette::surface, &Palette::text});
}

void FrameBuilder::addTray(TrayPicture tray) {
    tray.scale *= level_.trayScale;
    tray.isClose = isClose();
    frame_.trays.push_back(tray);
}

void FrameBuilder::addLegend() {
    QRectF rest = layout_.legend;
    const auto& kinds = moment_.scenario.graph.kinds;
    for (Kind kind = 0; kind < std::ssize(kinds) && rest.width() > 2 * legendMarkWidth; ++kind) {
        frame_.trays.push_back({.centre = {rest.left() + 12, rest.center().y()},
                                .scale = 0.55,
                                .state = TrayPicture::State::inLegend,
                                .item = 1,
                                .kind = kind});
        addText(rest.adjusted(28, 0, 0, 0), Qt::AlignLeft,
                {.text = oneLine(kinds[kind]), .style = TextStyle::word, .ink = &Palette::text});
        rest.setLeft(rest.left() + textWidth(oneLine(kinds[kind]), TextStyle::word) +
                     legendMarkWidth);
    }
}

void FrameBuilder::addRings() {
    for (const NodeOrLink element : marks_.highlighted) {
        if (element.node != none || layout_.links[element.link].isShown()) {
            frame_.highlights.push_back(layout_.areaOf(element));
        }
    }
    const Followed& followed = marks_.followed;
    if (!followed.isAny()) {
        return;
    }
    const auto isFollowed = [&](std::int64_t item, Tray tray) {
        return followed.item != 0
                   ? item == followed.item
                   : tray.link == followed.tray.link && tray.card == followed.tray.card;
    };
    for (const TrayPicture& tray : frame_.trays) {
        if (tray.state != TrayPicture::State::inLegend &&
            isFollowed(tray.item, {tray.link, tray.card})) {
            frame_.rings.push_back(tray.box());
        }
    }
    for (const NodePicture& node : frame_.nodes) {
        for (const SlotPicture& slot : node.forks) {
            const bool holds =
                isFollowed(slot.item, {}) ||
                std::ranges::any_of(slot.trays, [&](Tray tray) { return isFollowed(0, tray); });
            if (holds && !layout_.nodes[node.id].hasSlots) {
                frame_.rings.push_back(layout_.nodes[node.id].slot(slot.fork));
            }
        }
    }
}

} // namespace kanbanflow
