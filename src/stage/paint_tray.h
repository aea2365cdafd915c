#pragma once

#include "stage/frame.h"

namespace kanbanflow {

void paintTray(const Canvas& canvas, const TrayPicture& tray, bool numbersItems = true);
/// The dashed outline of a tray that is still to come.
void paintAwaitedTray(const Canvas& canvas, QPointF centre, double scale = 1);

} // namespace kanbanflow
