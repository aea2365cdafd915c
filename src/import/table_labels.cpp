#include "import/table_labels.h"

#include "base/quantity.h"
#include "base/suggestion.h"

#include "engine/text.h"

#include <cmath>
#include <span>

namespace kanbanflow {
namespace {

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view known) { return sameWord(word, known); });
}

/// Without Markdown's emphasis, and without a remark as in "Total (ms)".
std::string_view coreOf(std::string_view label) {
    label.remove_prefix(std::min(label.find_first_not_of("*_"), label.size()));
    return trimmed(label.substr(0, label.find_first_of("(:*")));
}

/// A stage may well be called "sum" or "order total", so the time must say so too.
bool agrees(std::string_view word, std::span<const TableStage> stages,
            const std::function<std::optional<double>()>& time) {
    const bool isSum = isAnyOf(word, {"sum", "total"});
    if (!isSum && !isAnyOf(word, {"average", "avg", "mean"})) {
        return false;
    }
    double sum = 0;
    std::size_t count = 0;
    for (const TableStage& stage : stages) {
        sum += stage.sumOfTimes;
        count += stage.times.size();
    }
    if (count < 2) {
        return false;
    }
    const double expected = isSum ? sum : sum / static_cast<double>(count);
    return std::abs(time().value_or(expected) - expected) <= 0.02 * expected;
}

/// A figure of the kind that stands under a table.
bool isFootnote(std::string_view label, std::span<const TableStage> stages,
                const std::function<std::optional<double>()>& time) {
    if (stages.size() < 2) {
        return false;
    }
    if (isAnyOf(label, {"median", "std", "stdev", "std dev", "standard deviation", "bottleneck",
                        "takt", "takt time", "lead time", "throughput"})) {
        return true;
    }
    if (!isAnyOf(label, {"min", "minimum", "max", "maximum"})) {
        return false;
    }
    const auto [least, most] =
        std::ranges::minmax(stages | std::views::transform(&TableStage::times) | std::views::join);
    return time() == least || time() == most;
}

} // namespace

bool isSummary(std::string_view label, const std::vector<TableStage>& stages,
               const std::function<std::optional<double>()>& time) {
    const std::string_view core = coreOf(label);
    if (isAnyOf(core, {"total",         "totals",        "total time",   "subtotal",
                       "grand total",   "grand average", "overall",      "end-to-end",
                       "end to end",    "e2e",           "total result", "all",
                       "all stages",    "all steps",     "aggregated",   "overall average",
                       "total général", "total general", "gesamt",       "gesamtergebnis",
                       "summe",         "合计",          "总计"})) {
        return true;
    }
    if (isFootnote(core, stages, time)) {
        return true;
    }
    const std::size_t space = core.rfind(' ');
    if (space == std::string_view::npos) {
        return agrees(core, stages, time);
    }
    if (isAnyOf(core.substr(0, core.find(' ')), {"total", "sum", "overall", "average"}) &&
        (agrees("sum", stages, time) || agrees("mean", stages, time))) {
        return true;
    }
    // A spreadsheet calls its subtotal of the stage "read" "read Total".
    const auto stage = std::ranges::find(stages, core.substr(0, space), &TableStage::name);
    return stage != stages.end() && agrees(core.substr(space + 1), {&*stage, 1}, time);
}

std::vector<std::string> reconcileSpellings(std::vector<TableStage>& stages) {
    const auto isSampled = [](const TableStage& stage) { return stage.times.size() > 1; };
    if (std::ranges::none_of(stages, isSampled)) {
        return {};
    }
    std::vector<std::string> remarks;
    std::vector<TableStage> joined;
    for (TableStage& stage : stages) {
        const auto twin = std::ranges::find_if(joined, [&](const TableStage& other) {
            return sameWord(other.name, stage.name) && other.hasLimitsOf(stage) && other.cv == 0 &&
                   stage.cv == 0;
        });
        if (twin == joined.end()) {
            joined.push_back(std::move(stage));
            continue;
        }
        remarks.push_back(
            say("%1 and %2 are one stage.", inQuotes(twin->name), inQuotes(stage.name)));
        twin->times.append_range(stage.times);
        twin->sumOfTimes += stage.sumOfTimes;
    }
    stages = std::move(joined);
    for (const TableStage& stage : stages) {
        if (!isSampled(stage)) {
            remarks.push_back(
                say("%1, which has just one row, is a stage of its own; check its spelling.",
                    inQuotes(stage.name)));
        }
    }
    return remarks;
}

} // namespace kanbanflow
