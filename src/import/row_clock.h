#pragma once

#include "import/records.h"
#include "import/table_cells.h"
#include "import/timestamps.h"

namespace kanbanflow {

/// Reads the cells that say when something happened.
class RowClock {
public:
    RowClock(TableCells& cells, std::vector<Column> columns)
        : cells_(cells), columns_(std::move(columns)) {}

    /// Absent for an empty cell.
    std::optional<Nanos> at(const Column& column);
    std::optional<Nanos> at(Role role);

    /// Calls `read`, and once more if the order of day and month had to be learnt first.
    Records readWith(const std::function<Records()>& read);

private:
    void learnOrder();
    /// That of the present row, for a time of day.
    Nanos midnight();
    Nanos inUnitOf(const Column& column, double number);

    TableCells& cells_;
    std::vector<Column> columns_;
    DateOrder order_ = DateOrder::unknown;
    std::optional<double> unit_;
};

} // namespace kanbanflow
