#pragma once

#include "stage/stage.h"

#include <QTransform>

namespace kanbanflow {

/// The place in which a stage is shown.
struct Viewport {
    QSizeF size;
    /// Keeps a small flow from filling the view with one giant card.
    double largestFit = 1;
    /// In the view's units. Detail gives way before text gets smaller than this.
    double smallestText = 11;
    double margin = 12;
};

/// The smallest text, in pixels, that a picture of this height may have: 18 at 1080p, so that it
/// reads from the back row, and 11 on a desk.
inline double smallestTextFor(double pixels) {
    return std::max(std::min(11.0, pixels / 40), pixels / 60);
}

/// Which part of the stage a view shows, and in how much detail. It keeps the whole flow in view,
/// or the closeup that a cue asks for, until the user takes over.
class Camera {
public:
    /// Gives the stage the most detail that can be read at the present zoom. Call it again after
    /// the camera has moved.
    void frame(Stage& stage, const Viewport& viewport);
    /// Glides towards its aim, and returns whether it moved.
    bool advance(double seconds);
    void snapToAim();

    /// It takes effect with the next `frame`.
    void aimAt(const Closeup& closeup) { aim_ = closeup; }
    bool fits() const { return aim_ == Closeup{}; }
    bool isAimed() const { return aim_.has_value(); }
    bool isGliding() const;
    void zoomBy(double factor, QPointF about);
    void panBy(QPointF pixels);
    /// The closeup that comes nearest to what it shows, or is about to.
    Closeup closeupOf(const Stage& stage) const;

    /// From the stage to the view.
    QTransform transform() const;

private:
    void keepContentInSight();

    void aim(const Stage& stage, double margin);
    double zoom() const { return fit_ * magnification_; }

    QRectF content_;
    QSizeF view_;
    std::optional<Closeup> aim_ = Closeup{};
    // The zoom that fits the flow, and the multiple of it that is shown.
    double fit_ = 1;
    double aimedFit_ = 1;
    double magnification_ = 1;
    double aimedMagnification_ = 1;
    double largestMagnification_ = 1;
    QPointF centre_;
    QPointF aimedCentre_;
};

} // namespace kanbanflow
