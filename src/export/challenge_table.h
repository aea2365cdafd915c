#pragma once

#include "lesson/lesson.h"

#include <QJsonObject>

namespace kanbanflow {

/// A challenge's sliders, and how each combination of their stops turns out, with the last slider
/// counting fastest. `goOn` is called now and then, and may throw. Throws InputError.
QJsonObject challengeTable(const Step& step, const Challenge& challenge, bool withSolution,
                           const std::function<void()>& goOn);

} // namespace kanbanflow
