#include "lesson/judge.h"

#include "analysis/parallel.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "scenario/setting_address.h"

#include "analysis/limit_text.h"
#include "engine/text.h"
#include "lesson/step_timing.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>

namespace kanbanflow {
namespace {

using enum Judgement::Grade;

/// For a stated number: its rounding, and the noise of a run.
constexpr double statedMargin = 0.025;
constexpr double statedShareMargin = 0.01;
/// A goal that theory meets exactly must not fail by a run's rounding.
constexpr double goalMargin = 1e-4;
constexpr std::size_t mostRivalSolutions = 400;

double totalOf(const std::vector<Setting>& counted, const Scenario& scenario) {
    double total = 0;
    for (const Setting& setting : counted) {
        total += scenario.valueOf(setting);
    }
    return total;
}

std::string subjectOf(const Goal& goal) {
    const FigureKind* kind = goal.figure.kind;
    return kind != nullptr && kind->inPanel
               ? boost::to_lower_copy(say(kind->label), std::locale::classic())
               : goal.name;
}

std::string amountOf(const Goal& goal, std::optional<double> value, const Scenario& scenario) {
    return goal.ofCapacity
               ? say("%1% of capacity",
                     formatNumber(std::floor(1000 * value.value_or(0) * (1 + goalMargin)) / 10))
               : goal.figure.format(value, scenario);
}

/// Whether every goal is met, and the figures in words.
std::pair<bool, std::string> meetsGoals(const Challenge& challenge, const Scenario& attempt,
                                        const std::stop_token& stop) {
    const Estimate longRun = longRunOf(attempt, stop);
    bool all = true;
    std::vector<std::string> figures;
    for (const Goal& goal : challenge.goals) {
        std::optional<double> value = goal.figure.inLongRun(longRun, attempt);
        if (value && goal.ofCapacity) {
            const double capacity = longRun.capacity().value_or(0);
            value = capacity > 0 ? *value / capacity : 0;
        }
        const bool isMet = value && (goal.atLeast ? *value >= goal.value * (1 - goalMargin)
                                                  : *value <= goal.value * (1 + goalMargin));
        all = all && isMet;
        const std::string figure = subjectOf(goal) + ' ' + amountOf(goal, value, attempt);
        figures.push_back(isMet ? figure
                                : say("%1 (goal: %2)", figure,
                                      goal.ofCapacity ? formatPercent(goal.value)
                                                      : goal.figure.format(goal.value, attempt)));
    }
    return {all, joinWith(figures, ", ")};
}

/// Every way to share out `total` among the settings from `first` on, besides what each has.
void shareOut(std::vector<Setting> settings, std::size_t first, double total,
              std::vector<std::vector<Setting>>& ways) {
    if (first + 1 == settings.size()) {
        settings[first].value += total;
        ways.push_back(std::move(settings));
        return;
    }
    for (int share = 0; share <= total && ways.size() <= mostRivalSolutions; ++share) {
        shareOut(settings, first + 1, total - share, ways);
        ++settings[first].value;
    }
}

/// The least of each counted setting that will do, with plenty of all the others.
std::vector<Setting> leastOfEach(const Challenge& challenge, const Scenario& enough,
                                 const std::stop_token& stop) {
    std::vector<Setting> least = challenge.counted;
    forEachInParallel(least.size(), [&](std::size_t index) {
        std::vector<Setting> plenty = challenge.counted;
        std::ranges::for_each(plenty, [&](Setting& setting) {
            setting.value =
                std::min<double>(totalOf(challenge.counted, enough), limits::forksPerNode);
        });
        double& value = plenty[index].value = enough.valueOf(least[index]);
        const auto meets = [&] { return meetsGoals(challenge, with(enough, plenty), stop).first; };
        // If plenty of the others is too much, as trays can be for a lead time, that tells nothing.
        if (least.size() > 2 && meets()) {
            do {
                least[index].value = value--;
            } while (value >= 0 && meets());
        }
    });
    return least;
}

/// A way to meet the goals with one fewer than `enough` has. More of what is counted never hurts,
/// so no smaller total is tried. Throws InputError.
std::optional<std::vector<Setting>> wayWithFewer(const Challenge& challenge, const Scenario& enough,
                                                 const std::stop_token& stop) {
    const double total = totalOf(challenge.counted, enough);
    std::vector<std::vector<Setting>> rivals;
    if (total >= 1 && total != noLimit) {
        const std::vector<Setting> least = leastOfEach(challenge, enough, stop);
        if (const double spare = total - 1 - totalOf(least, with(enough, least)); spare >= 0) {
            shareOut(least, 0, spare, rivals);
        }
    }
    if (rivals.size() > mostRivalSolutions || total == noLimit) {
        throw InputError(
            challenge.place,
            say("there are more than %1 ways to do with fewer, which is too many to check; "
                "count fewer settings",
                mostRivalSolutions));
    }
    std::vector<char> met(rivals.size());
    forEachInParallel(rivals.size(), [&](std::size_t index) {
        met[index] = meetsGoals(challenge, with(enough, rivals[index]), stop).first ? 1 : 0;
    });
    const auto better = std::ranges::find(met, 1);
    return better == met.end() ? std::nullopt : std::optional(rivals[better - met.begin()]);
}

std::string flawIn(const Challenge& challenge, const Scenario& present,
                   const std::stop_token& stop) {
    const Scenario best = with(present, challenge.solution);
    if (const auto [met, figures] = meetsGoals(challenge, best, stop); !met) {
        return say("this solution misses the goal: it gives %1", figures);
    }
    const auto better = attempt(
        [&] { return wayWithFewer(challenge, best, stop).value_or(std::vector<Setting>{}); });
    if (!better || better->empty()) {
        return better ? "" : better.error().cause();
    }
    return say("the goal can be met with fewer: %1",
               joinWith(mapped(*better,
                               [&](const Setting& setting) {
                                   return settingName(setting, present.graph) + " = " +
                                          formatNumber(setting.value);
                               }),
                        ", "));
}

} // namespace

std::vector<Untruth> untruthsIn(const Step& step, const std::stop_token& stop) {
    std::vector<Untruth> untruths;
    const Scenario present = step.present();
    std::optional<Estimate> longRun;
    const auto valueOf = [&](const Figure& figure) {
        return figure.inLongRun(longRun ? *longRun : longRun.emplace(longRunOf(present, stop)),
                                present);
    };
    for (const LessonText* prose : {&step.text, &step.notes}) {
        for (const QuotedFigure& quote : prose->quotes) {
            if (quote.stated.empty() || prose->place.empty()) {
                continue;
            }
            const double stated = quote.figure.parse(quote.stated).value_or(0);
            const double margin =
                quote.figure.kind == nullptr
                    ? 1e-9 * stated
                    : std::max(statedMargin * stated,
                               quote.stated.ends_with('%') ? statedShareMargin : 0);
            if (const auto value = valueOf(quote.figure);
                !value || std::abs(*value - stated) > margin) {
                untruths.emplace_back(
                    prose->place, say("this text states %1, but the engine gives %2",
                                      inQuotes(quote.stated), quote.figure.format(value, present)));
            }
        }
    }
    if (const auto& prediction = step.prediction;
        prediction && prediction->figure && step.isAt(Prediction::Beat::answered)) {
        const Figure& figure = *prediction->figure;
        const auto value = valueOf(figure);
        const double stated = figure.parse(prediction->answer).value_or(0);
        if (!value ||
            (prediction->choices.empty() ? std::abs(*value - stated) > statedMargin * stated
                                         : prediction->nearestTo(*value) != prediction->answer)) {
            untruths.emplace_back(prediction->place,
                                  say("the answer is %1, but the engine gives %2",
                                      inQuotes(prediction->answer), figure.format(value, present)));
        }
    }
    if (step.challenge) {
        if (const std::string flaw = flawIn(*step.challenge, present, stop); !flaw.empty()) {
            untruths.emplace_back(step.challenge->place, flaw);
        }
    }
    return untruths;
}

std::vector<Setting> solutionOf(const Challenge& challenge, const Scenario& present,
                                const std::stop_token& stop) {
    constexpr double plenty = 64;
    std::vector<Setting> counted = challenge.counted;
    for (Setting& setting : counted) {
        setting.value = std::clamp(present.valueOf(setting), 1.0, plenty);
    }
    const auto outcome = [&] { return meetsGoals(challenge, with(present, counted), stop); };
    while (!outcome().first) {
        if (std::ranges::all_of(counted,
                                [](const Setting& setting) { return setting.value >= plenty; })) {
            throw InputError(challenge.place, say("No setting of this step's sliders was found to "
                                                  "meet the goal. The last try gave %1.",
                                                  outcome().second));
        }
        for (Setting& setting : counted) {
            setting.value = std::min(2 * setting.value, plenty);
        }
    }
    // One at a time first, since there are so many ways to share out a large total.
    for (Setting& setting : counted) {
        --setting.value;
        while (setting.value >= 1 && outcome().first) {
            --setting.value;
        }
        ++setting.value;
    }
    while (const auto fewer = wayWithFewer(challenge, with(present, counted), stop)) {
        counted = *fewer;
    }
    return counted;
}

std::string describeGoals(const Challenge& challenge, const Scenario& scenario) {
    return joinWith(mapped(challenge.goals,
                           [&](const Goal& goal) {
                               return say(goal.atLeast ? sayLater("%1 at least %2")
                                                       : sayLater("%1 at most %2"),
                                          subjectOf(goal), amountOf(goal, goal.value, scenario));
                           }),
                    ", ");
}

Judgement judge(const Step& step, const Scenario& attempt, const std::stop_token& stop) {
    if (!step.challenge) {
        return {};
    }
    const Challenge& challenge = *step.challenge;
    const Scenario present = step.present();
    std::vector<Setting> moved = challenge.allowed;
    std::ranges::for_each(moved,
                          [&](Setting& setting) { setting.value = attempt.valueOf(setting); });
    if (with(present, moved).liveValues() != with(attempt, moved).liveValues()) {
        return {notYet,
                say("Only this step's sliders may change. Go back to the step, and try again.")};
    }
    const auto [met, figures] = meetsGoals(challenge, attempt, stop);
    const double total = totalOf(challenge.counted, attempt);
    if (!met) {
        return {notYet, say("Not yet: %1.", figures)};
    }
    if (total > totalOf(challenge.counted, with(present, challenge.solution))) {
        return {reached, say("Enough, with %1. Can you do it with fewer?", figures)};
    }
    return {solved, say("Solved: %1.", figures)};
}

std::string contradictionOfAnswer(const Step& step, const std::stop_token& stop) {
    const Scenario present = step.present();
    const auto figure = step.prediction.value_or(Prediction{}).figure;
    // Random times forget how they began.
    if (!figure || !step.isAt(Prediction::Beat::answered) || isRandom(present)) {
        return {};
    }
    const Estimate longRun = longRunOf(present, stop);
    const auto value = longRun.totalTime ? std::nullopt : figure->inLongRun(longRun, present);
    const auto shown = value ? shownInsteadOf(*value, *figure, step) : std::nullopt;
    return shown ? say("a flow that starts so gives %1, but this one keeps items from before the "
                       "change, and its picture shows %2; ask about another figure, or make "
                       "another change",
                       figure->format(value, present), figure->format(shown, present))
                 : "";
}

std::vector<Untruth> prematureStatementsIn(const Step& step) {
    if (const std::string contradiction = contradictionOfAnswer(step); !contradiction.empty()) {
        return {{step.prediction.value_or(Prediction{}).place, contradiction}};
    }
    return mapped(discrepanciesIn(step), [&](const Discrepancy& found) {
        return Untruth{
            step.text.place,
            say(R"(this text states %1, but as the step appears the picture has %2; give the step skip = "settled")",
                inQuotes(found.quote.stated),
                found.shown ? found.quote.figure.format(found.shown, *step.scenario)
                            : say("no such figure yet"))};
    });
}

} // namespace kanbanflow
