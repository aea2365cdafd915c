#include "base/quantity.h"

#include "engine/text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <span>
#include <utility>

namespace kanbanflow {
namespace {

// Of several names for a size, the first is the one that is written.
constexpr auto timeUnits = std::to_array<Unit>({{"ns", 1},
                                                {"µs", 1e3},
                                                {"μs", 1e3}, // the Greek letter, not the micro sign
                                                {"us", 1e3},
                                                {"ms", 1e6},
                                                {"s", 1e9},
                                                {"", 1e9},
                                                {"min", 60e9},
                                                {"m", 60e9},
                                                {"h", 3600e9},
                                                {"d", 86400e9}});
// As people write them in tables.
constexpr auto timeWords = std::to_array<Unit>({{"nanosecond", 1},
                                                {"microsecond", 1e3},
                                                {"usec", 1e3},
                                                {"millisecond", 1e6},
                                                {"milli", 1e6},
                                                {"msec", 1e6},
                                                {"second", 1e9},
                                                {"sec", 1e9},
                                                {"minute", 60e9},
                                                {"min", 60e9},
                                                {"hour", 3600e9},
                                                {"hr", 3600e9},
                                                {"day", 86400e9}});
constexpr auto decimalSizeUnits =
    std::to_array<Unit>({{"B", 1}, {"", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}});
constexpr auto binarySizeUnits =
    std::to_array<Unit>({{"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}});

std::optional<double> parseQuantity(std::string_view written, std::span<const Unit> units) {
    const std::string_view text = trimmed(written);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || !std::isfinite(number)) {
        return {};
    }
    const std::string_view name = trimmed(text.substr(end - text.data()));
    const auto unit =
        std::ranges::find_if(units, [&](const Unit& known) { return sameWord(known.name, name); });
    if (unit == units.end() || !std::isfinite(number * unit->size)) {
        return {};
    }
    // Adding 0 turns -0 into 0.
    return (number * unit->size) + 0.0;
}

std::optional<double> parseTimeInOneUnit(std::string_view text) {
    if (const auto nanos = parseQuantity(text, timeUnits)) {
        return nanos;
    }
    text = trimmed(text);
    text.remove_suffix(text.ends_with('s') || text.ends_with('S') ? 1 : 0);
    return parseQuantity(text, timeWords);
}

/// Three digits, or two if the third is below the first of the margin.
std::string withKnownDigits(double value, double margin) {
    const double magnitude = value == 0 ? 0 : std::floor(std::log10(std::abs(value) / 0.9995));
    const double exact = std::min(magnitude - 2, 0.0);
    const double last = margin > 0 ? std::clamp(std::floor(std::log10(margin)), exact,
                                                std::max(exact, magnitude - 1))
                                   : exact;
    const double step = std::pow(10, last);
    return std::format("{:.{}f}", last > 0 ? std::round(value / step) * step : value,
                       static_cast<int>(std::clamp(-last, 0.0, 12.0)));
}

std::string withoutTrailingZeros(std::string text) {
    if (text.contains('.')) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    return text;
}

Unit largestUnitIn(double value, std::span<const Unit> units) {
    Unit best = units.front();
    for (const Unit& unit : units) {
        // "90 s" and "90 min" read better than "1.5 min" and "1.5 h".
        const double from = unit.size > oneSecond && !unit.name.ends_with('B') ? 2 : 0.9995;
        if (unit.size > best.size && value >= unit.size * from) {
            best = unit;
        }
    }
    return best;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    // Word processors and web pages put no-break spaces round numbers.
    constexpr std::array<std::string_view, 7> spaces{" ",      "\t",     "\r",    "\n",
                                                     "\u00a0", "\u202f", "\u3000"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

bool sameWord(std::string_view one, std::string_view other) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    return std::ranges::equal(one, other, {}, lower, lower);
}

std::optional<double> parseNumber(std::string_view text) {
    return parseQuantity(text, std::array{Unit{}});
}

std::optional<double> parseDuration(std::string_view text) {
    if (const auto nanos = parseTimeInOneUnit(text)) {
        return nanos;
    }
    // As in "1h 5m": each part ends where a digit follows a letter, and has a smaller unit.
    double sum = 0;
    double lastUnit = noLimit;
    for (text = trimmed(text); !text.empty();) {
        const std::size_t unitAt = std::min(text.find_first_not_of("0123456789."), text.size());
        const std::size_t end = std::min(text.find_first_of("0123456789", unitAt), text.size());
        const std::string_view name = trimmed(text.substr(unitAt, end - unitAt));
        const auto number = parseNumber(text.substr(0, unitAt));
        const auto unit = parseTimeUnit(name);
        if (!number || !unit || *unit >= std::exchange(lastUnit, *unit)) {
            return {};
        }
        sum += *number * *unit;
        text.remove_prefix(end);
    }
    return lastUnit == noLimit ? std::nullopt : std::optional(sum);
}

std::optional<double> parseTimeUnit(std::string_view name) {
    return trimmed(name).empty() ? std::nullopt : parseTimeInOneUnit("1 " + std::string(name));
}

std::optional<double> parseRate(std::string_view text) {
    for (const std::string_view per : {"/", "per"}) {
        if (const std::size_t at = text.find(per); at != std::string_view::npos) {
            const auto count = parseNumber(text.substr(0, at));
            const auto unit = parseTimeUnit(text.substr(at + per.size()));
            return count && unit ? std::optional(*count * oneSecond / *unit) : std::nullopt;
        }
    }
    return {};
}

std::optional<double> parseWorkTime(std::string_view text) {
    const auto rate = parseRate(text);
    return rate && *rate > 0 ? std::optional(oneSecond / *rate) : parseDuration(text);
}

std::optional<double> parseSize(std::string_view text) {
    const auto decimal = parseQuantity(text, decimalSizeUnits);
    return decimal ? decimal : parseQuantity(text, binarySizeUnits);
}

Unit timeUnitFor(double nanos) { return largestUnitIn(nanos > 0 ? nanos : 1e9, timeUnits); }

std::string exactNumber(double value) {
    // Past these, the zeros could not be counted, and TOML would refuse the whole number.
    const bool isExtreme = value != 0 && (std::abs(value) < 1e-9 || std::abs(value) >= 1e16);
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value,
                          isExtreme ? std::chars_format::scientific : std::chars_format::fixed)
                .ptr};
}

std::string formatFigure(double value) { return withKnownDigits(value, 0); }

std::string formatNumber(double value) { return withoutTrailingZeros(formatFigure(value)); }

double roundedBy(double margin, double value) {
    return parseNumber(withKnownDigits(value, margin)).value_or(value);
}

std::string formatDurationLike(double nanos, double other, double margin) {
    const double count = nanos / timeUnitFor(other).size;
    const Unit unit = timeUnitFor(count == 0 || (count >= 0.01 && count < 10'000) ? other : nanos);
    return std::format("{} {}",
                       withoutTrailingZeros(withKnownDigits(nanos / unit.size, margin / unit.size)),
                       unit.name);
}

std::string formatRoughDuration(double nanos, double margin) {
    return formatDurationLike(nanos, nanos, margin);
}

std::string formatDuration(double nanos) { return formatRoughDuration(nanos, 0); }

std::string formatSize(double bytes) {
    const Unit unit = largestUnitIn(bytes, decimalSizeUnits);
    return std::format("{} {}", formatNumber(bytes / unit.size), unit.name);
}

Unit rateUnitFor(Nanos typicalTime) {
    if (typicalTime < 30 * oneSecond) {
        return {"s", 1e9};
    }
    if (typicalTime < 1800 * oneSecond) {
        return {"min", 60e9};
    }
    return typicalTime < 86400 * oneSecond ? Unit{"h", 3600e9} : Unit{"d", 86400e9};
}

std::string formatRoughRate(double perSecond, double margin, Nanos typicalTime) {
    const Unit unit = rateUnitFor(typicalTime);
    const double seconds = unit.size / oneSecond;
    return std::format("{} /{}", withKnownDigits(perSecond * seconds, margin * seconds), unit.name);
}

std::string formatRate(double perSecond, Nanos typicalTime) {
    return formatRoughRate(perSecond, 0, typicalTime);
}

} // namespace kanbanflow
