#include "stage/node_card.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kanbanflow {

namespace {

constexpr double padding = 10;
constexpr double widestText = 460;
constexpr double placeWidth = 55;
constexpr double slotTextWidth = 110;
constexpr double slotHeight = 60;
constexpr double slotPitch = 65;
constexpr double dialPitch = 31;
constexpr int mostOutputPlaces = 3;
/// Of a name on a small card, against one on a close card.
constexpr double smallName = 0.86;

/// Between the edge of a slot and its text.
double marginFor(int places) { return places > 0 ? places * placeWidth : 9; }

struct CardStyle {
    double narrowest;
    /// The tops of the lines of text, and the bottom of the last.
    std::array<double, 4> lines;
    double footerHeight;
    /// By Shelf.
    std::array<double, 5> shelfHeights;
    std::array<double, 5> shelfPitches;
};

const CardStyle& styleOf(Detail detail) {
    static constexpr std::array styles{
        CardStyle{228, {8, 34, 65, 85}, 40, {32, 26, 58, 26, 34}, {44, 1, 54, 1, 1}},
        CardStyle{114, {8, 30, 49, 49}, 17, {22, 14, 22, 16, 18}, {24, 1, 30, 1, 1}},
        CardStyle{64, {3, 25, 25, 25}, 15, {7, 7, 7, 9, 10}, {1, 1, 1, 1, 1}}};
    return styles.at(static_cast<std::size_t>(detail));
}

/// With the gap above it.
double heightOf(Shelf shelf, Detail detail) {
    return styleOf(detail).shelfHeights.at(std::to_underlying(shelf)) + 4;
}

} // namespace

NodeCard::NodeCard(const Topology& topology, NodeId id, const CardNeeds& needs, const Level& level)
    : detail(level.detail), forkCount(std::max(needs.forks, 1)),
      inputPlaces(topology.linksAt(id, Direction::upstream).empty() ? 0 : 1),
      shelves(needs.shelves), pillWidth_(needs.forksPill + (2 * stepperWidth)) {
    const CardStyle& style = styleOf(detail);
    const bool sends = !topology.linksAt(id, Direction::downstream).empty();
    outputPlaces = std::max(static_cast<int>(topology.wiring(id).kanbanOutputs.size()),
                            sends || inputPlaces == 0 ? 1 : 0);
    hasSlots = forkCount <= level.mostSlots && outputPlaces <= mostOutputPlaces;
    headerHeight_ = style.lines.at(needs.traits > 0 ? 3 : 2) + (detail == Detail::far ? 0 : 3);

    const std::array texts{std::max({needs.name, pillWidth_ + padding + needs.time, needs.traits}),
                           std::max(smallName * needs.name, needs.summary), smallName * needs.name};
    double inner = std::max(style.narrowest - (2 * padding),
                            std::min(widestText, texts.at(static_cast<std::size_t>(detail)) + 4));
    double forksHeight = 0;
    if (hasSlots) {
        inner = std::max(inner, std::max(slotTextWidth, std::min(widestText, needs.reason)) +
                                    marginFor(inputPlaces) + marginFor(outputPlaces));
        forksHeight = forkCount * slotPitch;
        inputAisle = inputPlaces * aisleWidth;
        outputAisle = sends ? aisleWidth : 0;
    } else if (detail != Detail::far) {
        // A grid that is wider than it is high suits a wide screen.
        columns = std::max(static_cast<int>(inner / dialPitch),
                           static_cast<int>(std::ceil(std::sqrt(2.5 * forkCount))));
        inner = std::max(inner, std::min(columns, forkCount) * dialPitch);
        forksHeight = std::ceil(static_cast<double>(forkCount) / columns) * dialPitch;
    }
    const double shelvesHeight = std::ranges::fold_left(
        shelves, 0.0, [&](double sum, Shelf shelf) { return sum + heightOf(shelf, detail); });
    rect.setSize({inner + (2 * padding) + inputAisle + outputAisle,
                  headerHeight_ + forksHeight + shelvesHeight + style.footerHeight});
}

QRectF NodeCard::body() const {
    return rect.adjusted(facing > 0 ? inputAisle : outputAisle, 0,
                         facing > 0 ? -outputAisle : -inputAisle, 0);
}

QRectF NodeCard::line(int index) const {
    const auto& lines = styleOf(detail).lines;
    return {body().left() + padding + 2, rect.top() + lines.at(index),
            body().width() - (2 * padding) - 2, lines.at(index + 1) - lines.at(index)};
}

QRectF NodeCard::forksPill() const {
    return detail == Detail::close
               ? QRectF(body().left() + padding, line(1).top() + 2, pillWidth_, 28)
               : QRectF(rect.center().x() - (pillWidth_ / 2), rect.bottom() - 11, pillWidth_, 23);
}

QRectF NodeCard::footer() const {
    const double height = styleOf(detail).footerHeight;
    return {body().left() + padding, rect.bottom() - height, body().width() - (2 * padding),
            height};
}

QRectF NodeCard::shareBar() const {
    return {footer().topLeft() + QPointF(0, detail == Detail::close ? 4 : 1),
            QSizeF(footer().width(), 7)};
}

QRectF NodeCard::shelf(Shelf which) const {
    double top = footer().top() + 1;
    for (const Shelf each : shelves) {
        top -= heightOf(each, detail);
        if (each == which) {
            return {footer().left(), top, footer().width(), heightOf(each, detail) - 4};
        }
    }
    return {};
}

int NodeCard::shelfPlaces(Shelf which) const {
    return static_cast<int>(footer().width() /
                            styleOf(detail).shelfPitches.at(std::to_underlying(which)));
}

QPointF NodeCard::shelfPlace(Shelf which, int index) const {
    return {footer().left() +
                ((index + 0.5) * styleOf(detail).shelfPitches.at(std::to_underlying(which))),
            shelf(which).center().y()};
}

QRectF NodeCard::slot(int fork) const {
    if (detail == Detail::far) {
        return rect;
    }
    const auto [row, column] = std::div(std::clamp(fork, 0, forkCount - 1), columns);
    const QPointF first(footer().left(), rect.top() + headerHeight_);
    return hasSlots
               ? QRectF(first + QPointF(0, row * slotPitch), QSizeF(footer().width(), slotHeight))
               : QRectF(first + (QPointF(column, row) * dialPitch),
                        QSizeF(dialPitch - 3, dialPitch - 3));
}

QRectF NodeCard::slotText(int fork) const {

    return slot(fork).adjusted(marginFor(facing > 0 ? inputPlaces : outputPlaces), 0,
                               -marginFor(facing > 0 ? outputPlaces : inputPlaces), 0);
}

QPointF NodeCard::inputPlace(int fork) const {
    const QRectF box = slot(fork);
    return box.center() - QPointF(facing * (box.width() - placeWidth) / 2, 0);
}

QPointF NodeCard::outputPlace(int fork, int index) const {
    return (2 * slot(fork).center()) - inputPlace(fork) -
           QPointF(facing * (outputPlaces - 1 - index) * placeWidth, 0);
}

} // namespace kanbanflow
