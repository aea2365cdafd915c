#include "analysis/fixes.h"
#include "base/quantity.h"
#include "scenario/setting_text.h"

#include "base/suggestion.h"
#include "engine/text.h"
#include "scenario/keys.h"

#include <cmath>
#include <format>

namespace kanbanflow {
namespace {

constexpr std::size_t mostChanges = 6;

std::string inPercent(double ratio) {
    const double change = 100 * (ratio - 1);
    const int decimals = std::abs(change) < 0.95 ? 1 : 0;
    return std::abs(change) < 0.05
               ? "±0%"
               : std::format("{}{:.{}f}%", change > 0 ? "+" : "−", std::abs(change), decimals);
}

/// What to do, with the setting in brackets.
std::string adviceFor(const Setting& setting, const Scenario& before) {
    const double from = before.valueOf(setting);
    const std::string count = formatNumber(std::abs(setting.value - from));
    const auto counted = [&](const char* one, const char* many, const std::string& name) {
        return say("%1 (%2 %3)", say(count == "1" ? one : many, name, count),
                   say(keyOf(setting, before.graph).label), formatFromTo(setting, from));
    };
    if (setting.knob == Knob::maxForks && setting.value > from) {
        return say("add %1 %2 to %3 (maxForks %4)",
                   count == "1" && before.models[setting.target].worker.empty() ? say("a") : count,
                   before.workerWord(setting.target, count != "1"),
                   before.graph.nodes[setting.target].name, formatFromTo(setting, from));
    }
    if (setting.knob == Knob::poolSize && setting.value > from) {
        return counted(sayLater("add 1 to the pool %1"), sayLater("add %2 to the pool %1"),
                       before.graph.pools[setting.target].name);
    }
    if (setting.knob == Knob::trays &&
        before.graph.links[setting.target].policy == Policy::kanban) {
        const std::string& name = before.graph.links[setting.target].name;
        return setting.value > from
                   ? counted(sayLater("add a tray to %1"), sayLater("add %2 trays to %1"), name)
                   : counted(sayLater("take a tray from %1"), sayLater("take %2 trays from %1"),
                             name);
    }
    if (setting.knob == Knob::time && setting.detail == none) {
        return say("make %1 quicker (%2)", before.graph.nodes[setting.target].name,
                   formatFromTo(setting, from));
    }
    return say("change %1", describeChange(setting, from, before.graph));
}

/// Both in one unit.
std::string fromTo(const Measured& from, const Measured& to) {
    const double longer = std::max(from.value, to.value);
    return formatDurationLike(from.value, longer, from.margin()) + " → " +
           formatDurationLike(to.value, longer, to.margin());
}

} // namespace

std::string describe(const Fix& fix, const Scenario& before) {
    std::vector<std::string> changes;
    for (const Setting& setting : fix.settings) {
        if (before.valueOf(setting) != setting.value) {
            changes.push_back(adviceFor(setting, before));
        }
    }
    if (const std::size_t count = changes.size(); count > mostChanges) {
        changes.resize(mostChanges);
        changes.back() = say("and %1 more", count - mostChanges + 1);
    }
    return changes.empty() ? say("As it is now") : capitalised(joinWith(changes, ", "));
}

std::string gainOf(const Fix& fix) {
    if (fix.steadies()) {
        return say("stable");
    }
    if (fix.before.throughput.value == 0) {
        return say("resume");
    }
    const std::array words{"%1", sayLater("p95 %1"), sayLater("time %1"), sayLater("load %1")};
    return say(words.at(static_cast<std::size_t>(fix.change.figure)),
               inPercent(fix.change.ratio.value));
}

std::string benefitOf(const Fix& fix) {
    if (fix.steadies()) {
        return say("the queue stops growing");
    }
    if (fix.before.throughput.value == 0) {
        return say("the flow runs again");
    }
    const double ratio = fix.change.ratio.value;
    const std::string amount = formatPercent(std::abs(ratio - 1));
    if (amount == formatPercent(0)) {
        return say("the flow does as well as before");
    }
    const std::array better{
        sayLater("%1 more gets done"), sayLater("the slowest items get %1 quicker"),
        sayLater("all is done %1 sooner"), sayLater("the overload eases by %1")};
    const std::array worse{sayLater("%1 less gets done"),
                           sayLater("the slowest items get %1 slower"),
                           sayLater("all is done %1 later"), sayLater("the load grows by %1")};
    return say((fix.change.gain().value > 1 ? better : worse)
                   .at(static_cast<std::size_t>(fix.change.figure)),
               amount);
}

std::string effectOf(const Fix& fix, const Scenario& scenario) {
    const std::string throughput = say("%1; throughput %2", benefitOf(fix),
                                       formatRate(fix.after.throughput, scenario.rateBasis()));
    if (fix.change.figure == Change::Figure::totalTime) {
        return say("%1; total time %2", throughput,
                   fromTo(fix.before.totalTime.value_or(Measured{}),
                          fix.after.totalTime.value_or(Measured{})));
    }
    const bool p95 = scenario.hasArrivals();
    const auto timeOf = [&](const Estimate& estimate) {
        return p95 ? estimate.leadTime.p95 : estimate.leadTime.mean;
    };
    const auto inWords = [&](const Estimate& estimate) -> std::string {
        if (const auto time = timeOf(estimate)) {
            return knownDuration(*time);
        }
        if (estimate.unstable) {
            return say("growing");
        }
        return estimate.throughput.value > 0 ? say("unknown") : say("none");
    };
    const auto before = timeOf(fix.before);
    const auto after = timeOf(fix.after);
    return say(p95 ? sayLater("%1; 95% of items take under %2") : sayLater("%1; lead time %2"),
               throughput,
               before && after ? fromTo(*before, *after)
                               : inWords(fix.before) + " → " + inWords(fix.after));
}

} // namespace kanbanflow
