#pragma once

#include "import/table_cells.h"

namespace kanbanflow {

/// One stage of an imported table. Times are in nanoseconds.
struct TableStage {
    std::string name;
    /// One, or all its samples.
    std::vector<double> times;
    double sumOfTimes = 0;
    double cv = 0;
    bool lognormal = false;
    int workers = 1;
    std::optional<int> wip;
    std::optional<int> capacity;
    double failureRate = 0;
    int batch = 1;
    /// Of one worker.
    double cost = 1;
    /// Who does the work; stages with the same share them. It may be empty.
    std::string resource;
    // Of a load test
    double count = 0;
    std::optional<double> requestsPerSecond;

    bool hasLimitsOf(const TableStage& other) const {
        return workers == other.workers && wip == other.wip && capacity == other.capacity;
    }
};

/// Throws InputError.
std::vector<TableStage> readStages(TableCells& cells);

} // namespace kanbanflow
