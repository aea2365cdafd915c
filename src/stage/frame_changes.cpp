#include "stage/frame_changes.h"

namespace kanbanflow {

namespace {

/// With more than this, finding the places costs more than painting everything.
constexpr std::size_t mostChanges = 150;
/// Whole tiles make a region of few rectangles.
constexpr int tile = 8;

using Areas = std::vector<QRectF>;

template <class Thing>
void addChanged(Areas& areas, const std::vector<Thing>& before, const std::vector<Thing>& after,
                auto boxOf) {
    for (std::size_t at = 0; at < std::max(before.size(), after.size()); ++at) {
        if (at < std::min(before.size(), after.size()) && before[at] == after[at]) {
            continue;
        }
        for (const auto* things : {&before, &after}) {
            if (at < things->size()) {
                areas.push_back(std::invoke(boxOf, (*things)[at]));
            }
        }
    }
}

void addChanged(Areas& areas, const NodePicture& before, const NodePicture& after,
                const NodeCard& card) {
    if (before.outline != after.outline || before.forks.size() != after.forks.size()) {
        areas.push_back(card.rect);
        return;
    }
    if (before.shares != after.shares || before.heading != after.heading) {
        areas.push_back(card.shareBar());
    }
    for (const auto& [was, is] : std::views::zip(before.forks, after.forks)) {
        SlotPicture further = was;
        further.progress = is.progress;
        if (card.hasSlots && further == is && was != is) {
            areas.push_back(is.bar);
        } else if (was != is) {
            areas.append_range(std::array{card.slot(was.fork), card.slot(is.fork)});
        }
    }
}

std::optional<Areas> changedAreas(const Frame& before, const Frame& after, const Layout& layout) {
    // A link's colour reaches along its feeders.
    const auto colorOf = [](const LinkPicture& link) {
        return std::tuple(link.id, link.look, link.overflow);
    };
    if (before.highlights != after.highlights || before.circle != after.circle ||
        before.numbersItems != after.numbersItems ||
        !std::ranges::equal(before.nodes, after.nodes, {}, &NodePicture::id, &NodePicture::id) ||
        !std::ranges::equal(before.links, after.links, {}, colorOf, colorOf)) {
        return std::nullopt;
    }
    Areas areas;
    addChanged(areas, before.trays, after.trays, &TrayPicture::box);
    addChanged(areas, before.labels, after.labels, &Label::box);
    addChanged(areas, before.patches, after.patches, &Patch::box);
    addChanged(areas, before.rings, after.rings, std::identity());
    for (const auto& [was, is] : std::views::zip(before.nodes, after.nodes)) {
        addChanged(areas, was, is, layout.nodes[is.id]);
    }
    for (const auto& [was, is] : std::views::zip(before.links, after.links)) {
        if (was != is || is.isFlowing) {
            for (const Side side : bothSides) {
                areas.push_back(layout.links[is.id].band(side));
            }
        }
    }
    return areas;
}

} // namespace

std::optional<QRegion> FrameChanges::upTo(const Frame& frame, const Stage& stage,
                                          const QTransform& toPixels) {
    const bool isInPlace = toPixels_ == toPixels && layoutRevision_ == stage.layoutRevision();
    const auto areas = isInPlace ? changedAreas(last_, frame, stage.layout()) : std::nullopt;
    last_ = frame;
    toPixels_ = toPixels;
    layoutRevision_ = stage.layoutRevision();
    if (!areas || areas->size() > mostChanges) {
        return std::nullopt;
    }
    QRegion tiles;
    for (const QRectF& area : *areas) {
        tiles += (toPixels * QTransform::fromScale(1.0 / tile, 1.0 / tile))
                     .mapRect(withOverhang(area, toPixels.m11()))
                     .toAlignedRect();
    }
    return QTransform::fromScale(tile, tile).map(tiles);
}

} // namespace kanbanflow
