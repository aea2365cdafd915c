#include "stage/camera.h"

#include "stage/track.h"

#include <cmath>

namespace kanbanflow {
namespace {

constexpr double glideTime = 0.1;
constexpr double largestZoom = 6;

/// The point that lies by the same node in another layout.
QPointF samePlace(QPointF point, const Layout& from, const Layout& to) {
    const auto nearest = std::ranges::min_element(from.nodes, {}, [&](const NodeCard& card) {
        return QLineF(card.rect.center(), point).length();
    });
    return to.nodes[nearest - from.nodes.begin()].rect.center() +
           ((point - nearest->rect.center()) * to.bounds.width() / from.bounds.width());
}

} // namespace

void Camera::frame(Stage& stage, const Viewport& viewport) {
    view_ = viewport.size.expandedTo({1, 1});
    const auto fitAt = [&](std::size_t level) {
        const QSizeF size =
            stage.layoutAt(level).bounds.size() + (2 * QSizeF(viewport.margin, viewport.margin));
        return std::min(
            {viewport.largestFit, view_.width() / size.width(), view_.height() / size.height()});
    };
    largestMagnification_ =
        std::max(1.0, largestZoom * std::max(1.0, viewport.largestFit) / fitAt(0));
    std::size_t level = 0;
    while (level + 1 < levels.size() &&
           fitAt(level) * magnification_ * smallestStageText < viewport.smallestText) {
        ++level;
    }
    aimedFit_ = fitAt(level);
    const bool isOtherLevel = level != stage.level();
    if (isOtherLevel) {
        centre_ = samePlace(centre_, stage.layout(), stage.layoutAt(level));
        stage.setLevel(level);
    }
    content_ = stage.layout().bounds;
    aim(stage, viewport.margin);
    // A layout that has grown is not left to stick out, nor one of other detail to glide.
    if (isOtherLevel || !aim_ || fit_ > aimedFit_) {
        centre_ = fits() && magnification_ == 1 ? aimedCentre_ : centre_;
        fit_ = aimedFit_;
    }
}

void Camera::aim(const Stage& stage, double margin) {
    if (!aim_) {
        return;
    }
    aimedMagnification_ = std::min(largestMagnification_, aim_->zoom);
    const QPointF focus =
        (aim_->focus == NodeOrLink{} ? content_ : stage.areaOf(aim_->focus)).center();
    // No room is spent beyond the flow's edge while a part of it is out of sight.
    const QSizeF spare = ((content_.size() + QSizeF(2 * margin, 2 * margin) -
                           (view_ / aimedFit_ / aimedMagnification_)) /
                          2)
                             .expandedTo({0, 0});
    const QPointF middle = content_.center();
    aimedCentre_ = {
        std::clamp(focus.x(), middle.x() - spare.width(), middle.x() + spare.width()),
        std::clamp(focus.y(), middle.y() - spare.height(), middle.y() + spare.height())};
}

bool Camera::isGliding() const {
    return aim_ &&
           (fit_ != aimedFit_ || magnification_ != aimedMagnification_ || centre_ != aimedCentre_);
}

bool Camera::advance(double seconds) {
    if (!isGliding()) {
        return false;
    }
    const double share = 1 - std::exp(-seconds / glideTime);
    fit_ = std::lerp(fit_, aimedFit_, share);
    magnification_ = std::lerp(magnification_, aimedMagnification_, share);
    centre_ = between(centre_, aimedCentre_, share);
    if (std::abs((zoom() / aimedFit_ / aimedMagnification_) - 1) < 0.003 &&
        (centre_ - aimedCentre_).manhattanLength() * zoom() < 1) {
        snapToAim();
    }
    return true;
}

void Camera::snapToAim() {
    if (aim_) {
        fit_ = aimedFit_;
        magnification_ = aimedMagnification_;
        centre_ = aimedCentre_;
    }
}

Closeup Camera::closeupOf(const Stage& stage) const {
    if (aim_) {
        return *aim_;
    }
    std::vector<NodeOrLink> elements = stage.elements();
    elements.insert(elements.begin(), NodeOrLink{});
    const NodeOrLink nearest = std::ranges::min(elements, {}, [&](NodeOrLink element) {
        return QLineF(centre_,
                      (element == NodeOrLink{} ? content_ : stage.areaOf(element)).center())
            .length();
    });
    return {std::clamp(std::round(100 * magnification_) / 100, 0.5, closestZoom), nearest};
}

void Camera::zoomBy(double factor, QPointF about) {
    const QPointF fixed = transform().inverted().map(about);
    const double before = magnification_;
    aim_.reset();
    magnification_ = std::clamp(magnification_ * factor, 0.5, largestMagnification_);
    centre_ = between(fixed, centre_, before / magnification_);
    keepContentInSight();
}

void Camera::panBy(QPointF pixels) {
    aim_.reset();
    centre_ -= pixels / zoom();
    keepContentInSight();
}

void Camera::keepContentInSight() {
    centre_ = {std::clamp(centre_.x(), content_.left(), content_.right()),
               std::clamp(centre_.y(), content_.top(), content_.bottom())};
}

QTransform Camera::transform() const {
    const QPointF shift = QRectF({}, view_).center() - (centre_ * zoom());
    return {zoom(), 0, 0, zoom(), shift.x(), shift.y()};
}

} // namespace kanbanflow
