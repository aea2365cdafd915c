#pragma once

#include "base/quantity.h"
#include "import/assumptions.h"
#include "import/table_columns.h"
#include "import/table_numbers.h"

#include <functional>

namespace kanbanflow {

/// Goes through the rows of a table, and reads the present one's cells by their roles. Whatever
/// does not fit throws an InputError that names the cell.
class TableCells {
public:
    using Row = std::vector<std::string>;

    struct Header {
        Columns columns;
        Row cells;
        std::size_t row;
        char delimiter;
        /// A unit of time that a title above it names.
        std::string unitInTitle;
    };

    /// Finds the header, and how numbers are written. It adds to `assumptions` as it reads.
    TableCells(std::string_view text, const ImportRequest& request, Assumptions& assumptions);

    const Columns& columns() const { return columns_; }
    const std::string& origin() const { return origin_; }
    /// Of those below the header that are not blank.
    void forEachRow(const std::function<void()>& use);
    const Row& row() const { return *row_; }
    [[noreturn]] void failAtHeader(std::size_t column, const std::string& cause);
    [[noreturn]] void fail(std::size_t column, const std::string& cause) const;
    [[noreturn]] void expected(Role role, const std::string& what) const;
    void assume(std::string_view text) { assumptions_.add(text); }
    /// Says which columns there are besides those with these roles.
    void noteUnusedBut(std::span<const Role> used);
    std::string_view cell(Role role) const;
    std::string_view cellAt(std::size_t column) const {
        return column < row_->size() ? trimmed((*row_)[column]) : "";
    }
    /// Absent for an empty cell.
    std::optional<std::string> plainCell(Role role);
    std::optional<double> time(Role role);
    /// A time column whose header has no unit shares that of another, or of the title.
    const std::string& unitFor(Role role) const;
    std::optional<int> whole(Role role, int most);
    std::optional<double> number(Role role);
    /// From 0 to 1, written so or as a percentage.
    std::optional<double> share(Role role);
    /// Takes the units from a row of their own under the header, if this is one.
    bool readUnits();

private:
    std::string_view text_;
    const std::string& origin_;
    const std::function<void(double)>& progress_;
    Assumptions& assumptions_;
    Header header_;
    Columns& columns_;
    NumberStyle style_;
    const Row* row_ = nullptr;
    std::size_t number_ = 0;
    double lineCount_ = 0;
    double progressSoFar_ = 0;
};

/// The first row that will do as a header, or else the first with the most cells.
TableCells::Header likeliestHeaderOf(std::string_view text, const ColumnChoices& choices);

} // namespace kanbanflow
