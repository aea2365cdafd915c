#pragma once

#include "lesson/lesson.h"

#include <optional>

namespace kanbanflow {

// When the figures in a step's picture come to be what its words say.

/// The flow time after which the picture's figures no longer show the step's change.
Nanos settlingTimeOf(const Step& step);

/// A number in a step's words, and what the picture has in its place.
struct Discrepancy {
    QuotedFigure quote;
    std::optional<double> shown;
};

/// The stated numbers that the picture does not bear out as the step appears.
std::vector<Discrepancy> discrepanciesIn(const Step& step);

/// What the picture has as the step appears, if that is not near this value of the figure.
std::optional<double> shownInsteadOf(double value, const Figure& figure, const Step& step);

/// With random times the figures wander. This is the first time from the step's start on at which
/// they are near all that it states, its answer too; or its start, if that is long in coming.
Nanos typicalMomentFor(const Step& step);

/// A speed at which the predicted figure comes near its answer while the class still watches.
double speedForWatching(const Step& step, const Prediction& prediction);

} // namespace kanbanflow
