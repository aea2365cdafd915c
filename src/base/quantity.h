#pragma once

#include "engine/graph.h"

#include <optional>
#include <string>
#include <string_view>

namespace kanbanflow {

// These read and write the same text in every locale.

/// Without spaces at its ends, of any kind.
std::string_view trimmed(std::string_view text);
/// Equal but for the case of ASCII letters.
bool sameWord(std::string_view one, std::string_view other);

std::optional<double> parseNumber(std::string_view text);
/// "200ms", "1.5 s" or "1m 30s", in nanoseconds. A bare number is seconds.
std::optional<double> parseDuration(std::string_view text);
/// The nanoseconds in "ms" or "hours".
std::optional<double> parseTimeUnit(std::string_view name);
/// "6/h" or "6 per hour", for each second.
std::optional<double> parseRate(std::string_view text);
/// A duration, or a rate, which stands for the time from one job to the next.
std::optional<double> parseWorkTime(std::string_view text);
/// "2MB" or "4 KiB", in bytes.
std::optional<double> parseSize(std::string_view text);

struct Unit {
    std::string_view name;
    double size = 1;
};

/// The unit in which a time reads best.
Unit timeUnitFor(double nanos);

/// With just the digits that read back as this value: 100000, never 1e+05.
std::string exactNumber(double value);
/// Rounded to three digits, or to a whole number if it has more; without trailing zeros.
std::string formatNumber(double value);
/// As above, but with its trailing zeros, so that a live figure keeps its width.
std::string formatFigure(double value);
std::string formatDuration(double nanos);
/// In the unit of another time that stands beside it, unless the two are too far apart for that.
std::string formatDurationLike(double nanos, double other, double margin = 0);
std::string formatSize(double bytes);

/// The unit of time in which the rates of a flow with this typical work time read best.
Unit rateUnitFor(Nanos typicalTime);
/// As in "1.50 /s".
std::string formatRate(double perSecond, Nanos typicalTime);

/// These leave out the digits that an uncertainty of `margin` makes meaningless.
double roundedBy(double margin, double value);
std::string formatRoughDuration(double nanos, double margin);
std::string formatRoughRate(double perSecond, double margin, Nanos typicalTime);

} // namespace kanbanflow
