#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kanbanflow {

/// How a table writes its numbers: 1,234.5 or 1.234,5.
class NumberStyle {
public:
    /// Only where commas separate the cells is a point plainly the decimal mark.
    explicit NumberStyle(bool pointIsUsual) : pointIsUsual_(pointIsUsual) {}

    /// Learns from a cell that can be read in only one way.
    void learn(std::string_view cell);
    /// The cell with a decimal point and no grouping; absent if it could mean two things.
    std::optional<std::string> plain(std::string_view written) const;

private:
    bool pointIsUsual_;
    bool sawDecimalPoint_ = false;
    bool sawDecimalComma_ = false;
    bool sawWholeNumber_ = false;
};

/// A duration as spreadsheets show it, such as 0:01:30.5, in nanoseconds.
std::optional<double> parseClockTime(std::string_view cell);

} // namespace kanbanflow
