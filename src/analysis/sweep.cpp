#include "analysis/sweep.h"

#include "analysis/parallel.h"
#include "analysis/theory.h"
#include "base/quantity.h"
#include "scenario/override.h"
#include "scenario/setting_address.h"

#include "engine/text.h"

#include <boost/algorithm/string.hpp>

#include <cmath>
#include <format>

namespace kanbanflow {
namespace {

constexpr double mostPoints = 10'000;
constexpr const char* tooManyPoints = sayLater("more than 10000 points, which is the limit");

void addRange(SweepAxis& axis, const std::string& range, const std::string& origin) {
    const std::size_t dots = range.find("..");
    const std::size_t colon = range.find(':', dots);
    const auto parse = axis.isTime ? parseDuration : parseNumber;
    const auto first = parse(range.substr(0, dots));
    const auto last = parse(range.substr(dots + 2, colon - dots - 2));
    const auto step = parse(colon == std::string::npos ? "1" : range.substr(colon + 1));
    if (!first || !last || !step || *step <= 0 || *last < *first) {
        throw InputError(origin, say("write a range as FIRST..LAST or FIRST..LAST:STEP, rising"));
    }
    const double steps = std::floor(((*last - *first) / *step) + 1e-9);
    if (steps >= mostPoints) {
        throw InputError(origin, say(tooManyPoints));
    }
    if (colon == std::string::npos && *first + (steps * *step) != *last) {
        throw InputError(origin, say("this range needs a step, as in FIRST..LAST:STEP"));
    }
    for (int at = 0; at <= steps; ++at) {
        const double number = *first + (at * *step);
        axis.values.push_back(
            {std::format("{:.12g}", axis.isTime ? number / oneSecond : number), number});
    }
}

} // namespace

SweepAxis parseSweepAxis(const std::string& text, const Scenario& scenario) {
    const std::string origin = "--vary " + text;
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos) {
        throw InputError(origin, say("write it as SETTING=1..12 or SETTING=a,b,c"));
    }
    SweepAxis axis{boost::trim_copy(text.substr(0, equals))};
    const SettingAddress address = addressOf(axis.setting, scenario, Topology(scenario.graph));
    if (address.key == nullptr) {
        throw InputError(origin, address.problem);
    }
    axis.isTime = address.key->type == ValueType::duration;
    std::vector<std::string> pieces;
    boost::split(pieces, text.substr(equals + 1), boost::is_any_of(","));
    for (const std::string& piece : pieces) {
        if (piece.contains("..")) {
            addRange(axis, piece, origin);
        } else {
            axis.values.push_back(
                {boost::trim_copy(piece), axis.isTime ? parseWorkTime(piece) : parseNumber(piece)});
        }
    }
    return axis;
}

Sweep::Sweep(Scenario scenario, std::vector<SweepAxis> axes)
    : scenario_(std::move(scenario)), axes_(std::move(axes)) {
    double count = 1;
    for (const SweepAxis& axis : axes_) {
        count *= static_cast<double>(axis.values.size());
        if (count > mostPoints ||
            std::ranges::count(axes_, axis.setting, &SweepAxis::setting) > 1) {
            throw InputError("--vary " + axis.setting, count > mostPoints
                                                           ? say(tooManyPoints)
                                                           : say("this setting is varied twice"));
        }
        for (const SweepAxis::Value& value : axis.values) {
            try {
                Scenario trial = scenario_;
                applyOverride(trial, axis.setting + '=' + value.text);
            } catch (const InputError& error) {
                throw InputError("--vary " + axis.setting, error.cause());
            }
        }
    }
    points_.resize(static_cast<std::size_t>(count));
}

const SweepAxis::Value& Sweep::valueAt(std::size_t point, std::size_t axis) const {
    for (std::size_t later = axes_.size() - 1; later > axis; --later) {
        point /= axes_[later].values.size();
    }
    return axes_[axis].values[point % axes_[axis].values.size()];
}

Scenario Sweep::scenarioAt(std::size_t point) const {
    Scenario scenario = scenario_;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        applyOverride(scenario, axes_[axis].setting + '=' + valueAt(point, axis).text);
    }
    return scenario;
}

void Sweep::measure(const Effort& effort, const std::function<void()>& onPoint) {
    forEachInParallel(points_.size(), [&](std::size_t point) {
        const Scenario scenario = scenarioAt(point);
        Effort withWaits = effort;
        withWaits.notesWaits = true;
        const Estimate measured = estimate(scenario, withWaits);
        const Ending& ending =
            measured.ending.end != End::running ? measured.ending : measured.standstill;
        points_[point] = {ending.end == End::fault ? std::nullopt
                                                   : std::optional(measured.throughput),
                          measured.leadTime,
                          ending.cause.empty() ? measured.leadTime.whyAbsent : ending.cause,
                          exactThroughput(scenario),
                          measured.figures.failedShare,
                          measured.figures.poolsBusy,
                          mapped(measured.figures.links, &LinkFigures::meanWait),
                          true};
        onPoint();
    });
}

double Sweep::precision() const {
    double widest = 0;
    for (const SweepPoint& point : points_) {
        widest = std::max(widest, point.throughput.value_or(Measured{}).relativeMargin());
    }
    return widest;
}

Table Sweep::table() const {
    Table table(1);
    std::ranges::transform(axes_, std::back_inserter(table.front()), &SweepAxis::setting);
    table.front().insert(table.front().end(),
                         {"throughput_per_s", "throughput_ci95_low", "throughput_ci95_high",
                          "lead_time_mean_s", "lead_time_p95_s", "lead_time_p99_s",
                          "lead_time_mean_ci95_low", "lead_time_mean_ci95_high",
                          "lead_time_p95_ci95_low", "lead_time_p95_ci95_high", "note",
                          "failed_share"});
    for (const PoolSpec& pool : scenario_.graph.pools) {
        table.front().emplace_back(pool.name + ".busy");
    }
    for (const LinkSpec& link : scenario_.graph.links) {
        table.front().emplace_back(link.name + ".wait_s");
    }
    for (std::size_t at = 0; at < points_.size(); ++at) {
        if (!points_[at].isMeasured) {
            continue;
        }
        auto& row = table.emplace_back();
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            const SweepAxis::Value& value = valueAt(at, axis);
            row.push_back(value.number ? cellOf(value.number, axes_[axis].isTime ? oneSecond : 1)
                                       : Cell(value.text));
        }
        const SweepPoint& point = points_[at];
        const auto& [mean, p95, p99, whyAbsent, wantsLongerRun] = point.leadTime;
        const auto rate = [&](double Measured::* part) {
            return cellOf(partOf(point.throughput, part), 1);
        };
        const auto time = [](const std::optional<Measured>& figure, double Measured::* part) {
            return cellOf(partOf(figure, part), oneSecond);
        };
        row.insert(row.end(),
                   {rate(&Measured::value), rate(&Measured::low), rate(&Measured::high),
                    time(mean, &Measured::value), time(p95, &Measured::value),
                    time(p99, &Measured::value), time(mean, &Measured::low),
                    time(mean, &Measured::high), time(p95, &Measured::low),
                    time(p95, &Measured::high), point.note, cellOf(point.failedShare, 1)});
        for (const auto& busy : point.poolsBusy) {
            row.push_back(cellOf(busy, 1));
        }
        // A wait that grows for ever has no mean, like the lead time that it is a part of.
        for (const auto& wait : point.waits) {
            row.push_back(cellOf(mean ? wait : std::nullopt, oneSecond));
        }
        row.resize(table.front().size(), cellOf({}, 1));
    }
    return table;
}

} // namespace kanbanflow
