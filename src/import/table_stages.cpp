#include "import/table_stages.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "import/table_labels.h"
#include "import/table_work.h"

#include "engine/text.h"

#include <boost/algorithm/string.hpp>

#include <cmath>
#include <unordered_map>

namespace kanbanflow {
namespace {

/// Of the columns or rows that one assumption is about.
constexpr std::size_t mostNamed = 12;

class StageReader {
public:
    explicit StageReader(TableCells& cells) : cells_(cells) {}

    std::vector<TableStage> read() {
        cells_.forEachRow([&] { readRow(); });
        if (stages_.empty()) {
            throw InputError(cells_.origin(), say("there is no row below the header"));
        }
        refuseRatesAsQueues();
        // JMeter gives each row's rate over the time in which that row had requests.
        for (TableStage& stage : stages_) {
            if (total_.requestsPerSecond > 0 && total_.count > 0) {
                stage.requestsPerSecond =
                    total_.requestsPerSecond.value_or(0) * stage.count / total_.count;
            }
        }

        const std::vector<std::string> remarks = reconcileSpellings(stages_);
        for (const std::string& remark :
             std::span(remarks).first(std::min(mostNamed, remarks.size()))) {
            cells_.assume(remark);
        }
        const auto isSampled = [](const TableStage& stage) { return stage.times.size() > 1; };
        // Beside single jobs, a resource is only who happened to do one.
        const Role last = std::ranges::any_of(stages_, isSampled) ? Role::cost : Role::requestRate;
        for (TableStage& stage : stages_) {
            stage.resource.resize(last == Role::cost ? 0 : stage.resource.size());
        }
        cells_.noteUnusedBut(mapped(std::views::iota(0, std::to_underlying(last) + 1),
                                    [](int role) { return static_cast<Role>(role); }));
        return std::move(stages_);
    }

private:
    bool skipSummary(const std::string& name) {
        const auto sumsUp = [&](std::string_view label) {
            return isSummary(trimmed(label), stages_, [&] { return cells_.time(Role::mean); });
        };
        // With no name, the label may be in another column, such as a first one of dates.
        const std::span<const std::string> labels =
            name.empty() ? std::span(cells_.row()) : std::span(&name, 1);
        const auto label =
            indexOf_.contains(name) ? labels.end() : std::ranges::find_if(labels, sumsUp);
        if (label != labels.end()) {
            cells_.assume(
                ++summaries_ <= mostNamed
                    ? say("The row %1 sums up the others, and is not a stage.", inQuotes(*label))
                    : say("More such rows are left out too."));
        }
        return label != labels.end();
    }

    void readRow() {
        if (stages_.empty() && cells_.readUnits()) {
            return;
        }
        TableStage stage{std::string(cells_.cell(Role::name))};
        if (skipSummary(stage.name)) {
            if (cells_.columns().format == TableFormat::loadTest &&
                !cells_.cell(Role::count).empty()) {
                readRequests(cells_, total_);
            }

            return;
        }
        refuseGroups();
        if (stage.name.empty()) {
            cells_.expected(Role::name, say("a name"));
        }
        if (cells_.columns().format == TableFormat::loadTest && !readRequests(cells_, stage)) {
            return;
        }
        readWork(cells_, stage);
        stage.sumOfTimes = stage.times.front();
        readLosses(cells_, stage);
        stage.cost = cells_.number(Role::cost).value_or(1);
        stage.resource = cells_.cell(Role::resource);
        stage.wip = cells_.whole(Role::wip, limits::traysPerLink);
        stage.capacity = cells_.whole(Role::capacity, limits::traysPerLink);
        if (stage.wip && stage.capacity) {
            cells_.expected(Role::capacity, say("empty where the row has a WIP"));
        }
        add(std::move(stage));
    }

    /// A pivot table with groups indents their members, and gives each group a row of its own.
    void refuseGroups() {
        const Column column = cells_.columns()[Role::name].value_or(Column{});
        if (!sameWord(column.header, "Row Labels") || column.index >= cells_.row().size()) {
            return;
        }
        const std::size_t indent = cells_.row()[column.index].find_first_not_of(' ');
        if (!stages_.empty() && indent != indent_) {
            cells_.fail(column.index, say("the rows are indented in groups; remove the rows of the "
                                          "groups, and keep those of the stages"));
        }
        indent_ = indent;
    }

    void refuseRatesAsQueues() {
        const Column column = cells_.columns()[Role::capacity].value_or(Column{});
        for (const char* unit : {"s", "min", "h", "d"}) {
            const auto isRate = [&](const TableStage& stage) {
                const double rate =
                    stage.workers * parseTimeUnit(unit).value_or(0) / stage.times.front();
                return stage.capacity &&
                       std::abs(*stage.capacity - rate) < std::min(1.0, 0.1 * rate);
            };
            if (sameWord(column.header, "capacity") && std::ranges::all_of(stages_, isRate)) {
                cells_.failAtHeader(column.index,
                                    say("%1 could be the size of a queue or a rate; call it "
                                        "\"Queue\", or \"Capacity (per %2)\"",
                                        inQuotes(column.header), unit));
            }
        }
    }

    void add(TableStage stage) {
        const auto [known, isNew] = indexOf_.try_emplace(stage.name, stages_.size());
        if (isNew) {
            if (std::ssize(stages_) == limits::nodes - 1) {
                cells_.expected(Role::name, say("one of at most 499 stages, which is the limit"));
            }
            stages_.push_back(std::move(stage));
            return;
        }
        // A name that comes again is another sample, but only in a table of single jobs.
        TableStage& first = stages_[known->second];
        if (ofMeans_ || cells_.columns()[Role::p50] || cells_.columns()[Role::rate] ||
            cells_.columns()[Role::cv] || first.cv > 0 || stage.cv > 0 ||
            first.failureRate != stage.failureRate || first.batch != stage.batch ||
            stage.count > 0 || !first.hasLimitsOf(stage)) {
            cells_.fail(
                cells_.columns()[Role::name].value_or(Column{}).index,
                say("%1 has a row already; rename one or, for raw samples, keep just the columns "
                    "\"Stage\" and \"Duration\"",
                    inQuotes(stage.name)));
        }
        cells_.assume(say("Rows with the same name are samples of one stage's time."));
        first.times.push_back(stage.times.front());
        first.sumOfTimes += stage.sumOfTimes;
    }

    TableCells& cells_;
    bool ofMeans_ = std::ranges::any_of(std::array{"mean", "av"}, [&](const char* word) {
        return boost::icontains(cells_.columns()[Role::mean].value_or(Column{}).header, word);
    });
    std::size_t summaries_ = 0;
    std::size_t indent_ = 0;

    std::vector<TableStage> stages_;
    /// A load test's row for all requests.
    TableStage total_;
    std::unordered_map<std::string, std::size_t> indexOf_;
};

} // namespace

std::vector<TableStage> readStages(TableCells& cells) { return StageReader(cells).read(); }

} // namespace kanbanflow
