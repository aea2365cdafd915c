#include "import/table_cells.h"

#include "base/csv.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "base/toml_field.h"

#include "engine/text.h"
#include "import/timestamps.h"

#include <boost/algorithm/string.hpp>

#include <cmath>
#include <regex>

namespace kanbanflow {
namespace {

using Row = TableCells::Row;
using Header = TableCells::Header;

constexpr std::size_t mostRowsAboveHeader = 50;

/// Markdown's fences, and the rule under its header, count as blank too.
bool isBlank(const std::string& cell) {
    return trimmed(cell).find_first_not_of("-:`") == std::string_view::npos;
}

/// As in "All times in minutes"; empty if there is none.
std::string unitAfterIn(const std::string& title) {
    std::vector<std::string> words;
    boost::split(words, title.substr(0, 200), boost::is_any_of(" .,;:()\t|"),
                 boost::token_compress_on);
    for (const auto& [first, second] : std::views::pairwise(words)) {
        if (sameWord(first, "in") && parseTimeUnit(second)) {
            return second;
        }
    }
    return {};
}

/// The rows that could be the header, or could tell what it is.
std::vector<Row> topRowsOf(std::string_view text, char delimiter) {
    std::vector<Row> rows;
    forEachCsvRow(text.substr(0, 65'536), delimiter, [&](const Row& row, std::size_t number) {
        rows.push_back(row);
        return number < 2 * mostRowsAboveHeader;
    });
    return rows;
}

bool hasDatesIn(std::size_t column, std::span<const Row> rows) {
    return std::ranges::any_of(rows, [&](const Row& row) {
        return column < row.size() && looksLikeDate(trimmed(row[column]));
    });
}

/// A board's export also has dates of its bookkeeping, and of cards that were given up.
bool isStage(const std::string& header) {
    static const std::regex other(
        R"(\b(due|deadline|updated|modified|viewed|cancell?ed|rejected|abandoned|dropped|archived)\b)",
        std::regex::icase);
    return !std::regex_search(header.substr(0, 80), other);
}

/// What only the cells below a header can tell.
void findDates(Columns& columns, std::span<const Row> below, const ColumnChoices& choices) {
    if (auto& time = columns[Role::mean];
        time && !columns[Role::end] && hasDatesIn(time->index, below)) {
        std::swap(time, columns[Role::end]);
    }
    // In a log, "Date" alone is when work ended, and so is "Time" beside it.
    if (auto& time = columns[Role::mean];
        columns[Role::day] && columns[Role::item] && !columns[Role::start] && !columns[Role::end]) {
        if (!time) {
            std::swap(columns[Role::day], columns[Role::end]);
        } else if (sameWord(time->header, "time") && !below.empty() &&
                   time->index < below.front().size() &&
                   isTimeOfDay(trimmed(below.front()[time->index]))) {
            std::swap(time, columns[Role::end]);
        }
    }
    const bool namesCards =
        !columns[Role::name] || sameWord(columns[Role::name].value_or(Column{}).header, "name");
    if (columns.isHeader() && !(namesCards && !columns[Role::mean] && !columns[Role::item] &&
                                !columns[Role::p50] && !columns[Role::rate])) {
        return;
    }
    std::vector<Column> dates;
    for (const auto [index, header] : std::views::enumerate(columns.headers)) {
        if (!header.empty() && !looksLikeDate(header) && !choices.contains(header) &&
            isStage(header) && hasDatesIn(index, below)) {
            dates.push_back({static_cast<std::size_t>(index), header});
        }
    }
    // A name with a start and an end is a log.
    if (namesCards && columns.stageDates.empty() && dates.size() > (columns.isHeader() ? 2 : 1)) {
        columns.stageDates = std::move(dates);
    }
}

bool hasAll(const Columns& columns, const ColumnChoices& choices) {
    return std::ranges::all_of(choices | std::views::keys, [&](const std::string& chosen) {
        return std::ranges::any_of(columns.headers, [&](const std::string& header) {
            return sameWord(header, trimmed(chosen));
        });
    });
}

Header findHeader(std::string_view text, const ImportRequest& request) {
    Header header = likeliestHeaderOf(text, request.columns);
    const Columns& columns = header.columns;
    for (const auto& choice : request.columns) {
        if (!hasAll(columns, {choice})) {
            throw InputError(
                request.origin,
                say("no column has the header %1", inQuotes(choice.first)) +
                    didYouMean(choice.first, {columns.headers.begin(), columns.headers.end()}));
        }
    }
    if (columns.isHeader()) {
        return header;
    }
    const std::string advice =
        say("; or say what each column holds, in the preview or with --column");
    const std::vector<std::string> others = columns.headersBut(std::array{Role::name});
    if (columns[Role::name] && !others.empty()) {
        throw InputError(
            request.origin,
            say("row %1 names the stages, but %2 is not known as a time; write a header "
                "such as \"Mean (ms)\", with ns, us, ms, s, min, h or d",
                header.row, inQuotes(joinWith(others, "\", \""))) +
                advice);
    }
    throw InputError(request.origin,
                     say("no header row was found; it needs a column \"Stage\", and "
                         "one such as \"Mean (ms)\", \"p50\" or \"Duration\"") +
                         advice);
}

} // namespace

/// The delimiter is the one with which some row near the top names a stage and a time.
Header likeliestHeaderOf(std::string_view text, const ColumnChoices& choices) {
    Header best{{{}, {}}};
    std::tuple<bool, bool, std::ptrdiff_t> bestRank;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        const std::vector<Row> rows = topRowsOf(text, delimiter);
        std::string unitInTitle;
        for (std::size_t at = 0; at < std::min(rows.size(), mostRowsAboveHeader); ++at) {
            Header header{{rows[at], choices}, rows[at], at + 1, delimiter, unitInTitle};
            Columns& columns = header.columns;
            const auto filled = std::ranges::count_if(rows[at], std::not_fn(isBlank));
            // A row with dates of its own is no header of dates.
            if (std::ranges::none_of(columns.headers, looksLikeDate)) {
                findDates(columns, std::span(rows).subspan(at + 1), choices);
            }
            if (columns.isHeader() && hasAll(columns, choices)) {
                return header;
            }
            if (const std::tuple rank{!choices.empty() && hasAll(columns, choices),
                                      columns[Role::name] && filled > 1, filled};
                rank > bestRank) {
                bestRank = rank;
                best = std::move(header);
            }
            unitInTitle = unitInTitle.empty() ? unitAfterIn(joinWith(rows[at], " ")) : unitInTitle;
        }
    }
    return best;
}

TableCells::TableCells(std::string_view text, const ImportRequest& request,
                       Assumptions& assumptions)
    : text_(text), origin_(request.origin), progress_(request.progress), assumptions_(assumptions),
      header_(findHeader(text, request)), columns_(header_.columns),
      style_(header_.delimiter == ','),
      lineCount_(static_cast<double>(std::ranges::count(text, '\n'))) {
    if (const auto& doubt = columns_.doubt) {
        failAtHeader(doubt->index, doubt->question);
    }
    std::vector<Role> decimals(timeRoles.begin(), timeRoles.end());
    decimals.insert(decimals.end(), {Role::cv, Role::scv, Role::rate, Role::requestRate, Role::cost,
                                     Role::changeover});
    std::erase_if(decimals, [&](Role role) { return !columns_[role]; });
    if (!decimals.empty()) {
        forEachRow(
            [&] { std::ranges::for_each(decimals, [&](Role role) { style_.learn(cell(role)); }); });
    }
}

void TableCells::forEachRow(const std::function<void()>& use) {
    const auto unclosed =
        forEachCsvRow(text_, header_.delimiter, [&](const Row& row, std::size_t number) {
            row_ = &row;
            number_ = number;
            if (number % 16'384 == 0) {
                // The rows are gone through up to three times.
                progress_(progressSoFar_ += (0.8 - progressSoFar_) *
                                            std::min(0.5, 2 * 16'384 / std::max(1.0, lineCount_)));
            }
            if (number > header_.row && row != header_.cells &&
                !std::ranges::all_of(row, isBlank)) {
                if (row.size() > columns_.headers.size() &&
                    !std::ranges::all_of(row | std::views::drop(columns_.headers.size()),
                                         isBlank)) {
                    fail(columns_.headers.size(),
                         say("this row has more cells than the header; put a "
                             "number with a decimal comma in quotes"));
                }
                use();
            }
            return true;
        });
    if (unclosed) {
        throw InputError(say("%1: row %2", origin_, *unclosed),
                         say("a quote is opened and never closed"));
    }
}

void TableCells::failAtHeader(std::size_t column, const std::string& cause) {
    number_ = header_.row;
    fail(column, cause);
}

void TableCells::fail(std::size_t column, const std::string& cause) const {
    std::string letters;
    for (std::size_t rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
        letters.insert(letters.begin(), static_cast<char>('A' + ((rest - 1) % 26)));
    }
    throw InputError(say("%1: cell %2", origin_, letters + std::to_string(number_)), cause);
}

void TableCells::expected(Role role, const std::string& what) const {
    const Column column = columns_[role].value_or(Column{});
    fail(column.index,
         cell(role).empty()
             ? say("%1 must be %2, not empty", inQuotes(column.header), what)
             : say("%1 must be %2, not %3", inQuotes(column.header), what, inQuotes(cell(role))));
}

void TableCells::noteUnusedBut(std::span<const Role> used) {
    constexpr std::size_t mostNamed = 12;
    if (const auto unused = columns_.headersBut(used);
        !unused.empty() && columns_.format == TableFormat::any) {
        assume(say("These columns are not used: %1.",
                   joinWith(unused | std::views::take(mostNamed), ", ")));
    }
}

std::string_view TableCells::cell(Role role) const {
    const auto& column = columns_[role];
    return column ? cellAt(column->index) : "";
}

std::optional<std::string> TableCells::plainCell(Role role) {
    const std::string_view text = cell(role);
    if (text.empty() || text == "-" || text == "–" ||
        (text == "N/A" && columns_.format != TableFormat::any)) {
        return {};
    }
    auto plain = style_.plain(text);
    if (!plain) {
        fail(columns_[role].value_or(Column{}).index,
             say("%1 could have decimals or thousands; write it without a thousands separator, "
                 "or with a fourth decimal",
                 inQuotes(text)));
    }
    return plain;
}

std::optional<double> TableCells::time(Role role) {
    auto text = plainCell(role);
    if (!text) {
        return {};
    }
    const auto onClock = parseClockTime(cell(role));
    if (onClock) {
        assume(say("A time such as 0:01:30 is hours, minutes and seconds of work."));
    } else if (parseNumber(*text)) {
        const std::string_view unit = cell(Role::unit).empty() ? unitFor(role) : cell(Role::unit);
        text->append(" ").append(unit);
        if (unit.empty()) {
            assume(say("Times that have no unit are taken as seconds."));
        }
    }
    const auto nanos = onClock ? onClock : parseDuration(*text);
    if (!nanos || *nanos < 0 || *nanos > longestDuration) {
        expected(role, say("a time such as 12, 12 ms or 0:01:30, from 0 to 10000 h"));
    }
    return nanos;
}

const std::string& TableCells::unitFor(Role role) const {
    for (const Role other : {role, Role::mean, Role::p50, Role::p95, Role::p99}) {
        if (const auto& column = columns_[other]; column && !column->unit.empty()) {
            return column->unit;
        }
    }
    return header_.unitInTitle;
}

std::optional<int> TableCells::whole(Role role, int most) {
    const auto text = plainCell(role);
    const auto number = text ? parseNumber(*text) : std::nullopt;
    if (text && (!number || *number < 0 || *number > most || *number != std::floor(*number))) {
        expected(role, say("a whole number from %1 to the limit of %2", 0, most));
    }
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<double> TableCells::number(Role role) {
    const auto text = plainCell(role);
    const auto value = text ? parseNumber(*text) : std::nullopt;
    if (text && !(value >= 0 && value <= 1e12)) {
        expected(role, say("a number from %1 to %2", 0, "1000000000000"));
    }
    return value;
}

std::optional<double> TableCells::share(Role role) {
    std::string text = boost::replace_all_copy(std::string(cell(role)), ",", ".");
    if (text.empty() || text == "-") {
        return {};
    }
    const bool hasSign = text.ends_with('%');
    const double written =
        parseNumber(trimmed(text.substr(0, text.size() - (hasSign ? 1 : 0)))).value_or(-1);
    // Older versions of JMeter write a fraction under "Error %".
    const bool isUnderSign = columns_[role].value_or(Column{}).header.contains('%') &&
                             columns_.format == TableFormat::any;
    const bool isHigh = role != Role::failing;
    if (!hasSign && written > 0 &&
        (isUnderSign ? isHigh && written <= 1
                     : !isHigh && written == 1 && columns_.format == TableFormat::any)) {
        expected(role, say("plainly a percentage, as in 60%"));
    }
    const double value = written / (hasSign || isUnderSign || written > 1 ? 100 : 1);
    if (value < 0 || value > 1 || (isHigh && value == 0)) {
        expected(role, say("a share such as 0.6 or 60%"));
    }
    return value;
}

bool TableCells::readUnits() {
    bool any = false;
    for (const Role role : timeRoles) {
        const std::string unit =
            boost::trim_copy_if(std::string(cell(role)), boost::is_any_of("()[]"));
        auto& column = columns_[role];
        if (column && parseTimeUnit(unit)) {
            column->unit = unit;
            any = true;
        }
    }
    return any;
}

} // namespace kanbanflow
