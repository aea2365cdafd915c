#include "playback/moment.h"

namespace kanbanflow {

std::optional<double> Moment::headingOf(const Figure& figure) const {
    if (heading == nullptr || figure.kind == nullptr || figure.kind->mean == nullptr) {
        return {};
    }
    const auto present = figure.kind->mean(figures, figure.setting.target);
    const auto settled = figure.inLongRun(*heading, scenario);
    if (!present || !settled) {
        return settled;
    }
    const double tolerance = 0.02 * (figure.is(FigureKind::Unit::share) ? 1 : *settled);
    return std::abs(*present - *settled) > tolerance ? settled : std::nullopt;
}

} // namespace kanbanflow
