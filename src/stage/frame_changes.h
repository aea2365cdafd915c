#pragma once

#include "stage/stage.h"

#include <QRegion>

namespace kanbanflow {

/// Tells where each frame looks different from the one before, so that the rest can stay as it is.
class FrameChanges {
public:
    /// In pixels. None if it may be anywhere.
    std::optional<QRegion> upTo(const Frame& frame, const Stage& stage, const QTransform& toPixels);

private:
    Frame last_;
    QTransform toPixels_;
    std::int64_t layoutRevision_ = none;
};

} // namespace kanbanflow
