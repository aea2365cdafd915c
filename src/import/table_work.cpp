#include "import/table_work.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "base/toml_field.h"
#include "import/table_variability.h"
#include "scenario/keys.h"

#include "engine/text.h"

#include <boost/algorithm/string/predicate.hpp>
#include <cmath>

namespace kanbanflow {
namespace {

double mostCvOfWork() {
    static const double most = findKey(Scope::node, "cv")->most;
    return most;
}

/// For each second.
std::optional<double> rate(TableCells& cells) {
    const auto text = cells.plainCell(Role::rate);
    if (!text) {
        return {};
    }
    const auto perSecond =
        parseRate(parseNumber(*text) ? *text + '/' + cells.unitFor(Role::rate) : *text);
    if (!(perSecond > oneSecond / longestDuration)) {
        cells.expected(Role::rate, say("a rate above 0"));
    }
    return perSecond;
}

/// A stage's capacity is its workers over its time, so any two tell the third.
void matchWorkers(TableCells& cells, TableStage& stage, double perSecond, bool areGiven) {
    const double needed = perSecond * stage.times.front() / oneSecond;
    stage.workers =
        areGiven
            ? stage.workers
            : static_cast<int>(std::clamp<double>(std::round(needed), 1, limits::forksPerNode));
    if (std::abs(needed - stage.workers) > 0.05 * stage.workers) {
        const double unit = parseTimeUnit(cells.unitFor(Role::rate)).value_or(oneSecond);
        cells.expected(Role::rate, say("the workers over the time, which is %1",
                                       formatNumber(stage.workers * unit / stage.times.front())));
    }
}

std::optional<double> givenCv(TableCells& cells, Role role) {
    const auto text = cells.plainCell(role);
    if (!text) {
        return {};
    }
    const bool hasSign = text->ends_with('%');
    const bool isPercent = hasSign || cells.columns()[role].value_or(Column{}).header.contains('%');
    const double number =
        parseNumber(text->substr(0, text->size() - (hasSign ? 1 : 0))).value_or(-1) /
        (isPercent ? 100 : 1);
    const double most = role == Role::scv ? mostCvOfWork() * mostCvOfWork() : mostCvOfWork();
    if (number < 0 || number > most) {
        cells.expected(role, say("a number from %1 to %2", 0, exactNumber(most)));
    }
    return role == Role::scv ? std::sqrt(number) : number;
}

void readVariability(TableCells& cells, TableStage& stage, std::optional<double> mean,
                     std::optional<double> p50) {
    std::vector<Percentile> tail;
    Role farthest = Role::mean;
    for (const auto& [role, percent] : tailRoles) {
        if (const auto nanos = cells.time(role)) {
            tail.push_back({percent, *nanos});
            farthest = role;
        }
    }
    const auto deviation = cells.time(Role::deviation);
    if (const auto cv =
            givenCv(cells, Role::cv).or_else([&] { return givenCv(cells, Role::scv); })) {
        stage.cv = *cv;
    } else if (deviation && (mean || tail.empty())) {
        // A lognormal time's deviation is its median times cv times the root of 1 + cv².
        const double ratio = *deviation > 0 ? *deviation / mean.value_or(p50.value_or(0)) : 0;
        stage.cv = mean ? ratio : std::sqrt((std::sqrt(1 + (4 * ratio * ratio)) - 1) / 2);
        if (stage.cv > mostCvOfWork()) {
            cells.expected(Role::deviation, say("at most 10 times the mean"));
        }
    } else {
        stage.cv = lognormalCv(mean, p50, tail).value_or(noLimit);
        if (stage.cv > mostCvOfWork()) {
            cells.expected(farthest, p50 ? say("from the p50 up to what a cv of 10 would give")
                                         : say("from the mean up to a few times as much, unless a "
                                               "p50 is given too"));
        }
        stage.lognormal = stage.cv > 0;
        if (mean && p50 &&
            std::abs((*p50 * std::sqrt(1 + (stage.cv * stage.cv))) - *mean) > 0.25 * *mean) {
            cells.assume(say("No lognormal time has both the mean and the percentiles of %1. Its "
                             "mean is kept.",
                             inQuotes(stage.name)));
        }
        if (stage.lognormal) {
            cells.assume(say("Times with percentiles are taken as lognormal."));
        }
        return;
    }
    if (!tail.empty()) {
        cells.assume(say("Beside a cv or a standard deviation, the percentiles are not used."));
    }
}

void readTimes(TableCells& cells, TableStage& stage) {
    const auto mean = cells.time(Role::mean);
    const auto p50 = cells.time(Role::p50);
    if (!mean && !p50) {
        cells.expected(cells.columns()[Role::mean]  ? Role::mean
                       : cells.columns()[Role::p50] ? Role::p50
                                                    : Role::rate,
                       say("a time"));
    }
    readVariability(cells, stage, mean, p50);
    stage.times = {mean.value_or(p50.value_or(0) * std::sqrt(1 + (stage.cv * stage.cv)))};
    if (mean) {
        return;
    }
    stage.lognormal = stage.cv > 0;
    if (stage.times.front() > longestDuration) {
        cells.expected(Role::p50, say("such that the mean is at most 10000 h"));
    }
    cells.assume(stage.cv > 0
                     ? say("Where there is no mean, it is that of a lognormal time with this p50.")
                     : say("A p50 on its own is taken as the mean."));
}

} // namespace

void readWork(TableCells& cells, TableStage& stage) {
    const auto workers = cells.whole(Role::workers, limits::forksPerNode);
    const auto perSecond = rate(cells);
    stage.workers = workers.value_or(1);
    if (perSecond && !cells.time(Role::mean) && !cells.time(Role::p50)) {
        stage.times = {stage.workers * (oneSecond / *perSecond)};
        readVariability(cells, stage, stage.times.front(), {});
    } else {
        readTimes(cells, stage);
    }
    if (perSecond) {
        matchWorkers(cells, stage, *perSecond, workers.has_value());
    } else if (cells.columns()[Role::workers] && !workers) {
        cells.assume(say("A stage with an empty cell for its workers has one."));
    }
}

void readLosses(TableCells& cells, TableStage& stage) {
    const double passing = (1 - cells.share(Role::failing).value_or(stage.failureRate)) *
                           cells.share(Role::yield).value_or(1);
    if (cells.columns()[Role::failing] && cells.columns()[Role::yield]) {
        cells.failAtHeader(cells.columns()[Role::yield].value_or(Column{}).index,
                           say("the yield and the share that fails say the same; remove one"));
    }
    stage.failureRate = 1 - passing;
    double& time = stage.times.front();
    stage.batch = std::max(1, cells.whole(Role::batch, limits::traysPerLink / 4).value_or(1));
    if (stage.batch > 1 &&
        !boost::icontains(cells.columns()[Role::mean].value_or(Column{}).header, "batch")) {
        cells.assume(say("A time is that of one item, so a batch takes as many times as long; for "
                         "that of a whole batch, write \"Time per batch\"."));
        time *= stage.batch;
    }
    if (cells.columns()[Role::batch] && cells.time(Role::changeover) > 0) {
        cells.assume(say("Each batch has one changeover."));
        time += cells.time(Role::changeover).value_or(0);
    } else if (cells.columns()[Role::changeover] && !cells.columns()[Role::batch]) {
        cells.assume(say("With no batch size, the table does not tell how often a changeover "
                         "comes, so it is left out."));
    }
    if (const double uptime = cells.share(Role::uptime).value_or(1); uptime < 1) {
        cells.assume(say("Downtime is spread over all jobs: 30 s at 60% uptime are 50 s."));
        time /= uptime;
    }
    if (time > longestDuration) {
        cells.expected(Role::mean, say("such that the mean is at most 10000 h"));
    }
}

bool readRequests(TableCells& cells, TableStage& stage) {
    if (!cells.cell(Role::method).empty()) {
        stage.name.insert(0, std::string(cells.cell(Role::method)) + ' ');
    }
    const auto count = cells.number(Role::count);
    const double failures = cells.number(Role::failures).value_or(0);
    if (!count || failures > *count) {
        cells.expected(Role::count, say("a number, and no lower than the failures"));
    }
    stage.count = *count;
    stage.failureRate = failures / std::max(1.0, stage.count);
    if (const auto text = cells.plainCell(Role::requestRate)) {
        const std::string unit = cells.columns()[Role::requestRate].value_or(Column{}).unit;
        stage.requestsPerSecond =
            parseNumber(*text) == 0
                ? 0
                : parseRate(parseNumber(*text) ? *text + '/' + (unit.empty() ? "s" : unit) : *text);
        if (!(stage.requestsPerSecond >= 0 && stage.requestsPerSecond <= 1e9)) {
            cells.expected(Role::requestRate, say("a rate such as 4 or 12/min"));
        }
    }
    return stage.count > 0;
}

} // namespace kanbanflow
