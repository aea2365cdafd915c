#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace kanbanflow {

using Cell = std::variant<std::string, double>;
using Table = std::vector<std::vector<Cell>>;

/// The number in this unit, or an empty cell.
inline Cell cellOf(std::optional<double> number, double unit = 1) {
    return number ? Cell(*number / unit) : Cell(std::string());
}

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
std::string toCsv(const Table& table);

/// Calls `takeRow` with each row and its number from 1, blank rows counted, until it returns false.
/// Returns the number of the row whose quotes are wrong, if one's are.
std::optional<std::size_t>
forEachCsvRow(std::string_view text, char delimiter,
              const std::function<bool(const std::vector<std::string>&, std::size_t)>& takeRow);

} // namespace kanbanflow
