#pragma once

#include "base/diagnostic.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace kanbanflow {

inline constexpr std::size_t largestTable = std::size_t{256} << 20U;

/// By header, what the user says that a column holds: one of `columnMeanings`.
using ColumnChoices = std::map<std::string, std::string>;
std::vector<std::string> columnMeanings();

struct ImportRequest {
    /// Names the file in messages.
    std::string origin;
    /// A rate, or empty.
    std::string arrivals;
    ColumnChoices columns;
    /// Gets the share that is done, now and then. It may throw, to cancel.
    std::function<void(double)> progress = [](double) {};
};

struct Import {
    /// A scenario file.
    std::string toml;
    /// The model's figures beside those of the file, and what to make of that. Empty if it has
    /// none.
    std::vector<std::string> comparison;
    /// What the file left open, and what was taken for it.
    std::vector<std::string> assumptions;
};

/// Makes a flow of a table of stages, a load test's summary, or records of what happened, as CSV,
/// TSV or JSON. Throws InputError.
Import importTable(std::string_view text, const ImportRequest& request);

/// The headers of a table, each with what it is taken to hold, also if it cannot be imported so.
std::vector<std::pair<std::string, std::string>> columnsOf(std::string_view text,
                                                           const ImportRequest& request);

} // namespace kanbanflow
