#pragma once

#include "stage/frame.h"

namespace kanbanflow {

/// In the stage's own units; the painter's transform zooms and pans.
void paintFrame(const Canvas& canvas, const Frame& frame, const Layout& layout,
                const Overlay& overlay);

// Its layers, from the lowest.

void paintAisles(const Canvas& canvas, const NodeCard& card);
void paintFeeders(const Canvas& canvas, const LinkPicture& link, const Layout& layout);
void paintLanes(const Canvas& canvas, const LinkPicture& link, const LinkPlace& place, double time);
/// The card and its forks; not its trays or its words.
void paintNode(const Canvas& canvas, const NodePicture& node, const NodeCard& card);
void paintDial(const Canvas& canvas, const SlotPicture& slot, const QRectF& box);
void paintShares(const Canvas& canvas, const QRectF& bar, const NodePicture& node);
/// One arrow of a deadlock's circle of waiting.
void paintWait(const Canvas& canvas, const Wait& wait, const LinkPlace& place);
void paintPatch(const Canvas& canvas, const Patch& patch);
void paintLabel(const Canvas& canvas, const Label& label);

} // namespace kanbanflow
