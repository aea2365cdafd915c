#include "import/row_clock.h"

#include "base/suggestion.h"
#include "engine/text.h"

#include <cmath>

namespace kanbanflow {

namespace {

struct OrderIsNeeded : std::exception {};

/// Reads 20250304 and 20250304093000.
std::optional<Nanos> stampWithoutMarks(std::string_view digits) {
    if ((digits.size() != 8 && digits.size() != 14) || !digits.starts_with("20")) {
        return {};
    }
    std::string text(digits);
    for (const auto& [place, mark] :
         {std::pair{12U, ':'}, {10U, ':'}, {8U, ' '}, {6U, '-'}, {4U, '-'}}) {
        if (place < digits.size()) {
            text.insert(place, 1, mark);
        }
    }
    return parseTimestamp(text, DateOrder::unknown);
}

} // namespace

std::optional<Nanos> RowClock::at(const Column& column) {
    const std::string_view text = cells_.cellAt(column.index);
    if (text.empty() || text == "-") {
        return {};
    }
    if (const auto stamp = parseTimestamp(text, order_)) {
        return *stamp + (isTimeOfDay(text) ? midnight() : 0);
    }
    if (const auto stamp = unit_ || !column.unit.empty() ? std::nullopt : stampWithoutMarks(text)) {
        return stamp;
    }
    if (const auto number = parseNumber(text)) {
        return inUnitOf(column, *number);
    }
    if (order_ == DateOrder::unknown && looksLikeDate(text)) {
        throw OrderIsNeeded{};
    }
    cells_.fail(column.index,
                say("%1 must be a date and time such as 2025-03-04 09:30:00, or a number, not %2",
                    inQuotes(column.header), inQuotes(text)));
}

std::optional<Nanos> RowClock::at(Role role) {
    const auto& column = cells_.columns()[role];
    return column ? at(*column) : std::nullopt;
}

Nanos RowClock::midnight() {
    if (!cells_.columns()[Role::day]) {
        cells_.assume(say("Times of day that have no date are all taken to be of one day."));
        return 0;
    }
    const auto day = isTimeOfDay(cells_.cell(Role::day)) ? std::nullopt : at(Role::day);
    if (!day) {
        cells_.expected(Role::day, say("a date such as 2025-03-04"));
    }
    return *day;
}

Records RowClock::readWith(const std::function<Records()>& read) {
    try {
        return read();
    } catch (const OrderIsNeeded&) {
        learnOrder();
        return read();
    }
}

void RowClock::learnOrder() {
    cells_.forEachRow([&] {
        for (const Column& column : columns_) {
            const bool dayFirst =
                parseTimestamp(cells_.cellAt(column.index), DateOrder::dayFirst).has_value();
            if (order_ == DateOrder::unknown &&
                dayFirst != parseTimestamp(cells_.cellAt(column.index), DateOrder::monthFirst)
                                .has_value()) {
                order_ = dayFirst ? DateOrder::dayFirst : DateOrder::monthFirst;
            }
        }
    });
    if (order_ == DateOrder::unknown) {
        cells_.failAtHeader(columns_.front().index,
                            say("in these dates, either the day or the month could come first; "
                                "write them as in 2025-03-04"));
    }
}

Nanos RowClock::inUnitOf(const Column& column, double number) {
    if (!unit_) {
        unit_ = parseTimeUnit(column.unit);
    }
    if (!unit_) {
        if (number > 40'000 && number < 50'000) {
            cells_.fail(column.index,
                        say("%1 could be a spreadsheet's day or a number of seconds; format "
                            "the cells as dates, or add (d) or (s) to the header",
                            inQuotes(cells_.cellAt(column.index))));
        }
        // Since 1970, the number of digits tells the unit.
        unit_ = number >= 1e17 ? 1 : number >= 1e14 ? 1e3 : number >= 1e11 ? 1e6 : 1e9;
        if (const std::string& shared = cells_.unitFor(Role::start); number < 1e9) {
            unit_ = parseTimeUnit(shared).value_or(1e9);
            cells_.assume(shared.empty() ? say("Times that have no unit are taken as seconds.")
                                         : say("Starts and ends are taken to be in %1.", shared));
        }
    }
    const double nanos =
        number * (column.unit.empty() ? *unit_ : parseTimeUnit(column.unit).value_or(*unit_));
    if (nanos < 0 || nanos > 5.6e18) {
        cells_.fail(
            column.index,
            say("%1 must be a date and time such as 2025-03-04 09:30:00, or from 0 to 177 years",
                inQuotes(column.header)));
    }
    return std::llround(nanos);
}

} // namespace kanbanflow
