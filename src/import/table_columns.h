#pragma once

#include "import/table_import.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kanbanflow {

/// What a column of an imported table can hold.
enum class Role : std::uint8_t {
    name,
    mean,
    p50,
    p75,
    p90,
    p95,
    p99,
    p999,
    deviation,
    unit,
    cv,
    scv,
    workers,
    wip,
    capacity,
    rate,
    uptime,
    failing,
    yield,
    batch,
    changeover,
    cost,
    /// Who or what does the work.
    resource,
    // Of a load test
    method,
    count,
    failures,
    requestRate,
    // Of records
    item,
    start,
    end,
    /// The date, where a start or an end is only a time of day.
    day,

    /// "start" or "complete", where each has a row.
    transition,
    outcome,
    /// A Nextflow task's time from its submission, and JMeter's remark on a sample.
    turnaround,
    remark,
    /// On a board: the day on which a card came to the stage that the header names.
    stageDate,
};
inline constexpr std::size_t roleCount = std::to_underlying(Role::stageDate) + 1;

/// The tools whose tables are known by their headers.
enum class TableFormat : std::uint8_t { any, loadTest, jmeterSamples, nextflow };

/// The percentiles above the median.
inline constexpr auto tailRoles = std::to_array<std::pair<Role, double>>(
    {{Role::p75, 75}, {Role::p90, 90}, {Role::p95, 95}, {Role::p99, 99}, {Role::p999, 99.9}});
inline constexpr std::array timeRoles{Role::mean, Role::p50, Role::p75,  Role::p90,
                                      Role::p95,  Role::p99, Role::p999, Role::deviation};

struct Column {
    std::size_t index = 0;
    std::string header;
    /// Of time, from the header; empty if it gives none.
    std::string unit;
};

/// What a header row says.
struct Columns {
    struct Doubt {
        std::size_t index = 0;
        std::string question;
    };

    /// `choices` go before what the headers say. Throws InputError for a meaning that is not known.
    Columns(const std::vector<std::string>& row, const ColumnChoices& choices);

    auto& operator[](this auto& self, Role role) {
        return self.byRole.at(static_cast<std::size_t>(role));
    }
    /// It has a name and a time or a rate, at the least; or a board's dates.
    bool isHeader() const {
        return ((*this)[Role::name] &&
                ((*this)[Role::mean] || (*this)[Role::p50] || (*this)[Role::rate] ||
                 (*this)[Role::end] || ((*this)[Role::start] && (*this)[Role::item]))) ||
               stageDates.size() > 1;
    }
    /// Its rows say what happened to single items.
    bool areRecords() const;
    /// The headers of all columns but those with these roles.
    std::vector<std::string> headersBut(std::span<const Role> used) const;
    /// Each header, with one of `columnMeanings`.
    std::vector<std::pair<std::string, std::string>> meanings() const;

    TableFormat format = TableFormat::any;
    std::vector<std::string> headers;
    std::vector<Column> stageDates;
    std::array<std::optional<Column>, roleCount> byRole;

    /// The first column that could mean two things, or that would change the flow in a way that
    /// the import does not know.
    std::optional<Doubt> doubt;

private:
    void takeChoices(const ColumnChoices& choices, std::vector<bool>& isTaken);
    void takeKnownFormat(std::vector<bool>& isTaken);
    void guess(const std::vector<bool>& isTaken);
};

} // namespace kanbanflow
