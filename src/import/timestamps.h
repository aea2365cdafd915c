#pragma once

#include "engine/types.h"

#include <optional>
#include <string_view>

namespace kanbanflow {

/// Of the day and the month, in a date such as 03/04/2025.
enum class DateOrder : std::uint8_t { unknown, dayFirst, monthFirst };

/// A date with a time of day or without, as nanoseconds since 1970. It reads
/// 2025-03-04T09:00:00.5+01:00, 2025/03/04 9:00, 04.03.2025, 4/Mar/25 9:00 AM and, if the order is
/// known, 3/4/2025. A time of day alone is one of the first day.
std::optional<Nanos> parseTimestamp(std::string_view text, DateOrder order);

/// It has a day, in either order.
bool looksLikeDate(std::string_view text);

/// Whether it begins as "9:30" does, with no date.
bool isTimeOfDay(std::string_view text);

} // namespace kanbanflow
