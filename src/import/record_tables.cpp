#include "import/record_tables.h"

#include "base/suggestion.h"
#include "base/toml_field.h"
#include "engine/text.h"
#include "import/outcomes.h"
#include "import/row_clock.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <map>
#include <set>

namespace kanbanflow {

namespace {

Records readBoard(TableCells& cells, RowClock& clock) {
    Records records{.includesWaiting = true};
    const std::vector<Column>& columns = cells.columns().stageDates;
    std::int32_t cards = 0;
    int leftOut = 0;
    // How many cards have the second column's date before the first's.
    std::map<std::pair<const Column*, const Column*>, int> backwards;
    cells.forEachRow([&] {
        std::vector<std::pair<const Column*, Nanos>> dates;
        for (const Column& column : columns) {
            if (const auto date = clock.at(column)) {
                dates.emplace_back(&column, *date);
            }
        }
        const auto early =
            std::ranges::is_sorted_until(dates, {}, [](const auto& date) { return date.second; });
        if (early != dates.end()) {
            ++backwards[{std::prev(early)->first, early->first}];
        }
        if (dates.size() < 2 || dates.back().first != &columns.back() || early != dates.end()) {
            ++leftOut;
            return;
        }
        for (const auto& [from, to] : std::views::pairwise(dates)) {
            records.spans.push_back({cards, records.stages.idOf(from.first->header), none, false,
                                     from.second, to.second, to.second - from.second});
        }
        ++cards;
    });
    for (const auto& [pair, count] : backwards) {
        if (count > cards) {
            cells.failAtHeader(
                pair.second->index,
                say("most cards have their date in %1 before that in %2; put the columns in the "
                    "order of the stages, and mark any other dates as unused",
                    inQuotes(pair.second->header), inQuotes(pair.first->header)));
        }
    }
    cells.assume(say("Each date is the day on which a card came to that column, and %1 ends it.",
                     inQuotes(columns.back().header)));
    if (leftOut > 0) {
        cells.assume(
            say("Cards that are not done, or whose dates go backwards, are left out: %1 of %2.",
                leftOut, leftOut + cards));
    }
    cells.noteUnusedBut({});
    return records;
}

/// Numbers names that people have typed, so that "Pay" and "pay" are one.
class Spellings {
public:
    explicit Spellings(NameTable& names) : names_(names) {}

    std::int32_t idOf(std::string_view name) {
        const std::int32_t spelling = spellings_.idOf(name);
        if (spelling == std::ssize(ids_)) {
            ids_.push_back(
                folded_.idOf(boost::to_lower_copy(std::string(name), std::locale::classic())));
            if (ids_.back() == names_.size()) {
                names_.idOf(name);
            }
        }
        return ids_[spelling];
    }
    int slips() const { return spellings_.size() - names_.size(); }

private:
    NameTable& names_;
    NameTable spellings_;
    NameTable folded_;
    std::vector<std::int32_t> ids_;
};

class LogReader {
public:
    LogReader(TableCells& cells, RowClock& clock)
        : cells_(cells), clock_(clock), format_(cells.columns().format) {}

    Records read() {
        records_.hasClock = has(Role::start) || has(Role::end);
        records_.includesWaiting = format_ == TableFormat::jmeterSamples;
        records_.isOneBatch = format_ == TableFormat::nextflow;
        cells_.forEachRow([&] { readRow(); });
        if (records_.spans.empty()) {
            records_.spans = std::move(transactions_);
        } else if (!transactions_.empty()) {
            cells_.assume(say("The samples of transactions sum up others, and are left out."));
        }
        if (hasInstants_) {
            findStarts();
        }
        if (stages_.slips() + workers_.slips() > 0) {
            cells_.assume(say("Names of stages or workers that differ only in capitals are one."));
        }
        if (const std::string note = outcomes_.note();
            !note.empty() && format_ == TableFormat::any) {
            cells_.assume(note);
        }
        if (unfinished_ > 0) {
            cells_.assume(say("Rows of work that has not ended are left out: %1.", unfinished_));
        }
        if (!has(Role::item) && format_ == TableFormat::any) {
            cells_.assume(say(
                "No column says which rows belong to one case, so each is an item of its own."));
        }
        cells_.noteUnusedBut(std::array{Role::name, Role::item, Role::start, Role::end, Role::mean,
                                        Role::unit, Role::resource, Role::transition, Role::outcome,
                                        Role::day});
        return std::move(records_);
    }

private:
    /// In place of a start that the row does not give.
    static constexpr Nanos unknown = never;

    struct Begun {
        Nanos start = 0;
        Nanos paused = 0;
        std::optional<Nanos> pausedSince;
    };

    /// 0 if the start is not known, or is not one that a row may have.
    static Nanos lengthOf(const Span& span) {
        const double length = static_cast<double>(span.end) - static_cast<double>(span.start);
        return span.start != unknown && std::abs(length) <= longestDuration ? span.end - span.start
                                                                            : 0;
    }

    bool has(Role role) const { return cells_.columns()[role].has_value(); }

    void readRow() {
        std::string_view stage = cells_.cell(Role::name);
        std::string_view item = cells_.cell(Role::item);
        if (format_ == TableFormat::nextflow) {
            // As in "RNASEQ:ALIGN (sample 1)".
            const std::size_t tag =
                stage.ends_with(')') ? stage.find(" (") : std::string_view::npos;
            item = tag == std::string_view::npos ? item : stage.substr(tag);
            stage = stage.substr(0, tag);
            stage.remove_prefix(stage.rfind(':') + 1);
        }
        if (stage.empty() || (item.empty() && has(Role::item) && format_ == TableFormat::any)) {
            cells_.expected(stage.empty() ? Role::name : Role::item, say("a name"));
        }
        if (format_ == TableFormat::jmeterSamples && isSubResult(stage)) {
            cells_.assume(
                say("Samples such as \"Home-0\" are parts of another, and are left out."));
            return;
        }
        const std::string_view worker = cells_.cell(Role::resource);
        const std::string_view outcome = cells_.cell(Role::outcome);
        Span span{item.empty() ? --loneItems_ : items_.idOf(item), stages_.idOf(stage),
                  worker.empty() ? none : workers_.idOf(worker), outcomes_.isFailure(outcome)};
        // Nextflow aborts the tasks that are running when it stops.
        if ((format_ == TableFormat::nextflow && sameWord(outcome, "aborted")) ||
            !(has(Role::transition) ? pairUp(span) : readTimes(span))) {
            return;
        }
        if (span.start != unknown &&
            (span.end < span.start ||
             static_cast<double>(span.end) - static_cast<double>(span.start) > longestDuration)) {
            cells_.expected(Role::end, say("from the start to 10000 h after it"));
        }

        hasInstants_ = hasInstants_ || span.start == unknown;
        (cells_.cell(Role::remark).starts_with("Number of samples in transaction") ? transactions_
                                                                                   : records_.spans)
            .push_back(span);
    }

    /// JMeter numbers a sample's redirects and embedded requests after it, from 0.
    bool isSubResult(std::string_view label) {
        const std::size_t dash = label.find_last_not_of("0123456789");
        if (dash != std::string_view::npos && label[dash] == '-') {
            const std::string_view parent = label.substr(0, dash);
            if (label.ends_with("-0") && labels_.contains(parent)) {
                parents_.emplace(parent);
            }
            if (parents_.contains(parent)) {
                labels_.emplace(label);
                return true;
            }
        }
        if (!labels_.contains(label)) {
            labels_.emplace(label);
        }
        return false;
    }

    /// Returns whether the row is of work that has ended.
    bool readTimes(Span& span) {
        auto start = clock_.at(Role::start);
        auto end = clock_.at(Role::end);
        // Work that went on past midnight.
        if (start && end && *end < *start && has(Role::day) &&
            isTimeOfDay(cells_.cell(Role::end))) {
            *end += 24 * 3'600 * oneSecond;
        }
        const auto work =
            cells_.time(Role::mean).transform([](double nanos) { return std::llround(nanos); });
        if (const auto turnaround = cells_.time(Role::turnaround);
            format_ == TableFormat::nextflow && start && (end || turnaround)) {
            // From its submission on, a task also waits in the executor's queue.
            end = end.value_or(*start + std::llround(turnaround.value_or(0)));
            start.reset();
        }
        if (has(Role::mean) ? !work || (records_.hasClock && !start && !end)
                            : !(has(Role::end) ? end : start)) {
            ++unfinished_;
            return false;
        }
        span.work = work.value_or(0);
        if (work) {
            span.start = start.value_or(end.value_or(*work) - *work);
            span.end = records_.hasClock ? end.value_or(span.start + *work) : 0;
        } else {
            span.start = start && end ? *start : unknown;
            span.end = end.value_or(start.value_or(0));
            span.work = lengthOf(span);
            stampsAreStarts_ = !has(Role::end);
        }
        return true;
    }

    /// Where a start and an end each have a row. Returns whether this one is an end.
    bool pairUp(Span& span) {
        const auto time = clock_.at(Role::end).or_else([&] { return clock_.at(Role::start); });
        const std::string_view transition = cells_.cell(Role::transition);
        if (!time || (has(Role::start) && has(Role::end))) {
            return readTimes(span);
        }
        const std::pair key{span.item, span.stage};
        if (sameWord(transition, "start")) {
            begun_.emplace(key, Begun{*time});
            return false;
        }
        const auto begun = begun_.lower_bound(key);
        const bool hasBegun =
            begun != begun_.end() && begun->first == key && begun->second.start <= *time;
        const bool completes = transition.empty() || sameWord(transition, "complete");
        if (hasBegun && (completes || sameWord(transition, "resume"))) {
            const Nanos since =
                std::exchange(begun->second.pausedSince, std::nullopt).value_or(*time);
            begun->second.paused += std::max<Nanos>(0, lengthOf({.start = since, .end = *time}));
        } else if (hasBegun && sameWord(transition, "suspend")) {
            begun->second.pausedSince = time;
        }
        span.end = *time;
        span.start = unknown;
        if (hasBegun && completes) {
            const Begun work = begun_.extract(begun).mapped();
            span.start = work.start;
            span.work = std::max<Nanos>(0, lengthOf(span) - work.paused);
        }
        return completes;
    }

    /// Work that has only an end began when both its item and its worker were free.
    void findStarts() {
        std::vector<Span>& spans = records_.spans;
        std::ranges::stable_sort(spans, {}, &Span::end);
        std::unordered_map<std::int32_t, Span*> lastOfItem;
        std::vector<Nanos> workerFreeAt(records_.workers.size(), std::numeric_limits<Nanos>::min());
        for (Span& span : spans) {
            Span* before = std::exchange(lastOfItem[span.item], &span);
            const Nanos workerFree = span.worker == none
                                         ? std::numeric_limits<Nanos>::min()
                                         : std::exchange(workerFreeAt[span.worker], span.end);
            if (span.start != unknown) {
                continue;
            }
            span.start = before == nullptr || stampsAreStarts_ ? span.end
                                                               : std::max(before->end, workerFree);
            span.work = span.end - span.start;
            if (stampsAreStarts_ && before != nullptr) {
                before->end = span.start;
                before->work = before->end - before->start;
            }
        }
        records_.includesWaiting = records_.workers.size() == 0 || stampsAreStarts_;
        cells_.assume(
            stampsAreStarts_
                ? say("The rows have no end, so work is taken to last until the case's next start.")
                : say("Work that has no start is taken to begin when the case's last work had "
                      "ended, and its worker's too. A case's first then takes no time."));
    }

    TableCells& cells_;
    RowClock& clock_;
    TableFormat format_;
    Records records_;
    Spellings stages_{records_.stages};
    Spellings workers_{records_.workers};
    NameTable items_;
    std::int32_t loneItems_ = none;
    std::multimap<std::pair<std::int32_t, std::int32_t>, Begun> begun_;
    Outcomes outcomes_;
    /// JMeter's labels so far, and those of them that have sub-results.
    std::set<std::string, std::less<>> labels_;
    std::set<std::string, std::less<>> parents_;
    std::vector<Span> transactions_;
    int unfinished_ = 0;
    bool hasInstants_ = false;
    bool stampsAreStarts_ = false;
};

} // namespace

Records readRecords(TableCells& cells) {
    std::vector<Column> dates = cells.columns().stageDates;
    const bool isBoard = dates.size() > 1;
    for (const Role role : {Role::day, Role::start, Role::end}) {
        if (const auto& column = cells.columns()[role]; column && !isBoard) {
            dates.push_back(*column);
        }
    }
    RowClock clock(cells, dates);
    return clock.readWith(
        [&] { return isBoard ? readBoard(cells, clock) : LogReader(cells, clock).read(); });
}

} // namespace kanbanflow
