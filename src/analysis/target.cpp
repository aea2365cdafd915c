#include "analysis/target.h"

#include "analysis/trial.h"
#include "base/diagnostic.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "engine/simulator.h"
#include "engine/text.h"
#include "history/metrics.h"
#include "scenario/timed_work.h"

#include <cmath>

namespace kanbanflow {

namespace {

/// Beyond this, a run is taken to pile up.
constexpr std::int64_t mostInFlight = 200'000;

/// The least time that this share did not exceed, where those that were lost exceed any.
double percentileWithLosses(const LeadTimes& times, std::int64_t lost, double share) {
    const double among =
        share * asValue(times.count() + lost) / std::max(1.0, asValue(times.count()));
    return among > 1 ? noLimit : times.percentile(among).value_or(0);
}

/// Plays until this many more items have ended, and to the end of the period if there is one.
void playItems(Run& run, std::int64_t items, Nanos period, const std::stop_token& stop) {
    const auto ended = [&] { return run.rules().counts().completed + run.rules().counts().failed; };
    const std::int64_t last = ended() + items;
    const std::int64_t mostRounds = 100 * items * run.rules().graph().nodeCount();
    Simulator simulator(run);
    const auto goesOn = [&] {
        return run.nextDue() != never && run.rules().inFlight() < mostInFlight;
    };
    for (std::int64_t round = 0; goesOn() && ended() < last && round < mostRounds; ++round) {
        if (round % 1'024 == 0 && stop.stop_requested()) {
            throw Cancelled();
        }
        simulator.playNext();
    }
    for (const Nanos end = period > 0 ? ((run.now() / period) + 1) * period : 0;
         goesOn() && run.nextDue() <= end;) {
        simulator.playNext();
    }
}

} // namespace

std::string Target::text(const Scenario& scenario) const {
    return name + (isUpperLimit ? " ≤ " : " ≥ ") + figure.format(limit, scenario);
}

Target parseTarget(const std::string& text, const Scenario& scenario) {
    const std::string origin = "--target " + text;
    const std::size_t sign = std::min(text.rfind("<="), text.rfind(">="));
    if (sign == std::string::npos) {
        throw InputError(
            origin, say("write it as FIGURE<=VALUE or FIGURE>=VALUE, as in lead_time_p95<=2s"));
    }
    Target target{.name = std::string(trimmed(std::string_view(text).substr(0, sign))),
                  .isUpperLimit = text[sign] == '<'};
    std::string plain = target.name;
    if (const std::size_t at = plain.rfind("_p");
        at != std::string::npos && parseNumber(plain.substr(at + 2))) {
        target.percentile = parseNumber(plain.substr(at + 2)).value_or(0) / 100;
        plain.resize(at);
    }
    const auto figure = figureNamed(plain, scenario);
    if (!figure) {
        throw InputError(origin, figure.error());
    }
    target.figure = *figure;
    if (figure->kind == nullptr || figure->kind->mean == nullptr) {
        throw InputError(origin, say("%1 is no mean or rate of a long run", inQuotes(plain)));
    }
    if (target.percentile && (!figure->is(FigureKind::Unit::time) || *target.percentile <= 0 ||
                              *target.percentile >= 1)) {
        throw InputError(origin, say("only lead_time and a link's wait have percentiles, between 0 "
                                     "and 100, as in wait_p80"));
    }
    const auto limit = figure->parse(std::string_view(text).substr(sign + 2));
    if (!limit || *limit < 0) {
        throw InputError(origin, say("%1 is no value for %2",
                                     inQuotes(trimmed(std::string_view(text).substr(sign + 2))),
                                     inQuotes(plain)));
    }
    target.limit = *limit;
    return target;
}

Attainment attainmentOf(const Scenario& endless, const std::vector<Target>& targets,
                        const Effort& effort) {
    // A typical job takes 10 ms, so that neither nanoseconds nor years are a limit.
    const double scale =
        std::pow(10, std::round(std::log10(1e7 / static_cast<double>(endless.typicalTime()))));
    Scenario scaled = endless;
    scaled.scaleTimes(scale);
    Metrics metrics(scaled.graph, never, true);
    const auto run = makeRun(scaled, &metrics);
    const Rules& rules = run->rules();
    playItems(*run, effort.items / 10, std::llround(scaled.period()), effort.stop);
    metrics.endWarmup();
    const ItemCounts before = rules.counts();
    const std::int64_t inFlightBefore = rules.inFlight();
    const auto lostBefore = mapped(std::views::iota(0, scaled.graph.linkCount()),
                                   [&](LinkId id) { return rules.link(id).lost; });
    playItems(*run, effort.items, std::llround(scaled.period()), effort.stop);

    const Figures figures = metrics.figures(run->now());
    const double growth = asValue(rules.inFlight() - inFlightBefore) / asValue(effort.items);
    Attainment result{.isStable = growth < 0.02 && rules.inFlight() < mostInFlight &&
                                  run->nextDue() != never};
    result.shortfall = result.isStable ? 0 : 10 + std::log1p(std::max(0.0, growth));
    for (const Target& target : targets) {
        const std::int32_t id = target.figure.setting.target;
        const bool isTime = target.figure.is(FigureKind::Unit::time);
        double value =
            target.figure.kind->mean(figures, id).value_or(isTime && id == none ? noLimit : 0);
        if (target.percentile) {
            value = id == none ? percentileWithLosses(metrics.leadTimes(),
                                                      rules.counts().failed - before.failed,
                                                      *target.percentile)
                               : percentileWithLosses(metrics.waitsOn(id),
                                                      rules.link(id).lost - lostBefore[id],
                                                      *target.percentile);
        }
        value *= isTime ? 1 / scale : target.figure.is(FigureKind::Unit::rate) ? scale : 1;
        result.values.push_back(value);
        const double miss = (target.isUpperLimit ? value - target.limit : target.limit - value) /
                            std::max(target.limit, 1e-3);
        // Fixed times give exact figures, but for rounding.
        if (miss > 1e-4) {
            result.shortfall +=
                value == noLimit ? 8 + figures.failedShare.value_or(0) : std::log1p(miss);
        }
    }
    return result;
}

} // namespace kanbanflow
