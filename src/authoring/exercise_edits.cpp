#include "authoring/exercise_edits.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "document/edits.h"
#include "document/patches.h"
#include "engine/text.h"
#include "lesson/judge.h"
#include "scenario/setting_address.h"

namespace kanbanflow {

namespace {

/// The answer, what the figure was before, and others that are well apart from both.
std::vector<double> choicesRound(double answer, std::optional<double> before, bool isShare) {
    constexpr std::size_t wanted = 3;
    std::vector<double> choices{answer};
    for (const double other :
         {before.value_or(answer), answer * answer / std::max(before.value_or(0), answer / 2),
          2 * answer, answer / 2, answer / 4, isShare ? 0.5 : 1.0, isShare ? 1.0 : 2.0}) {
        const auto isApart = [&](double taken) {
            return std::abs(other - taken) >
                   std::max(0.12 * std::max(other, taken), isShare ? 0.05 : 0);
        };
        if (choices.size() < wanted && (!isShare || other <= 1) &&
            std::ranges::all_of(choices, isApart)) {
            choices.push_back(other);
        }
    }
    std::ranges::sort(choices);
    return choices;
}

StepValues answerOf(std::span<const Step> beats, const Prediction& prediction,
                    const std::stop_token& stop) {
    if (!prediction.figure) {
        return {};
    }
    const Figure& figure = *prediction.figure;
    const auto valueIn = [&](const Step& step) {
        const Scenario flow = step.present();
        return figure.inLongRun(longRunOf(flow, stop), flow);
    };
    const auto answer = valueIn(beats.back());
    if (!answer) {
        refuseEdit(say("This figure does not settle in the changed flow, so there is no right "
                       "answer. Ask about another."));
    }
    if (const std::string contradiction = contradictionOfAnswer(beats.back(), stop);
        !contradiction.empty()) {
        refuseEdit(capitalised(contradiction) + '.');
    }
    const auto written = [&](double value) {
        return tomlString(figure.format(value, *beats.back().scenario));
    };
    StepValues values{{LessonKey::answer, written(*answer)}};
    if (prediction.choices.size() > 1) {
        // Choices that still fit may be the teacher's own.
        const std::string& nearest = prediction.nearestTo(*answer);
        if (std::abs(figure.parse(nearest).value_or(0) - *answer) <=
            Prediction::estimateMargin / 2 * *answer) {
            return {{LessonKey::answer, tomlString(nearest)}};
        }
    }
    if (!prediction.choices.empty()) {
        values.emplace_back(LessonKey::choices,
                            tomlList(mapped(choicesRound(*answer, valueIn(beats.front()),
                                                         figure.is(FigureKind::Unit::share)),
                                            written)));
    }
    return values;
}

/// Where the throughput does not tell the two flows apart, the lead time does.
std::string goalMetBy(const Scenario& solved, const Scenario& present,
                      const std::stop_token& stop) {
    constexpr double slack = 0.05;
    const Estimate before = longRunOf(present, stop);
    const Estimate after = longRunOf(solved, stop);
    const bool isQuicker = after.throughput.value > (1 + 2 * slack) * before.throughput.value;
    const std::string name = isQuicker ? "throughput" : "lead_time";
    const Figure figure = figureNamed(name, solved).value_or(Figure{});
    const auto reached = figure.inLongRun(after, solved);
    if (!reached) {
        refuseEdit(say("The flow does not settle with these sliders. Move them to where the "
                       "challenge is solved."));
    }
    return name + (isQuicker ? " >= " : " <= ") +
           figure.format(*reached * (isQuicker ? 1 - slack : 1 + slack), solved);
}

} // namespace

std::optional<std::string> countedAmong(const std::vector<std::string>& sliders,
                                        const Scenario& flow) {
    const Topology topology(flow.graph);
    std::vector<std::string> counted;
    for (const std::string& slider : sliders) {
        // One slider for several links could not share their trays out as the fewest need.
        if (const SettingAddress address = addressOf(slider, flow, topology);
            address.key != nullptr && address.targets.size() == 1 &&
            Challenge::canCount(address.key->knob.value_or(Knob::time))) {
            counted.push_back(tomlString(slider));
        }
    }
    return counted.empty() ? std::nullopt : std::optional(tomlList(counted));
}

std::string workOutAnswer(const SourceFile& lesson, int table, const std::stop_token& stop) {
    const Lesson read = lessonIn(lesson);
    const auto beats = read.beatsOf(table);
    const Step& step = beats.front();
    if (step.prediction) {
        return patchStep(lesson, table, answerOf(beats, *step.prediction, stop));
    }
    if (!step.challenge) {
        return lesson.text;
    }
    const Scenario present = step.present();
    const Scenario tried = with(present, step.challenge->solution);
    Challenge solved = *step.challenge;
    solved.solution = settingsBetween(present, with(tried, solutionOf(solved, tried, stop)));
    Step judged = step;
    judged.challenge = solved;
    if (judge(judged, present, stop).grade == Judgement::Grade::solved) {
        refuseEdit(say("The step meets this goal as it begins, so there is nothing to solve. Move "
                       "the sliders to a flow that does clearly better."));
    }
    return patchStep(lesson, table,
                     {{LessonKey::solution, settingsTable(solved.solution, present)}});
}

std::string predictChange(const SourceFile& lesson, int table, const Scenario& changed,
                          const std::stop_token& stop) {
    const Step step = lessonIn(lesson).beatsOf(table).front();
    const auto settings = settingsBetween(step.present(), changed);
    if (settings.empty()) {
        refuseEdit(say("First move a slider to the change that the class is to predict."));
    }
    const std::string set = settingsTable(settings, changed);
    if (step.prediction) {
        return workOutAnswer(
            lesson.withText(patchStep(lesson, table, {{LessonKey::predictSet, set}})), table, stop);
    }
    // In a flow that keeps up with its arrivals, only the lead time changes.
    const Estimate after = longRunOf(changed, stop);
    const bool asksLeadTime =
        !after.unstable &&
        std::abs((after.throughput.value / longRunOf(step.present(), stop).throughput.value) - 1) <
            0.05;
    const std::string prediction = tomlTable(
        {{getKeyName(LessonKey::predictSet), set},
         {getKeyName(LessonKey::figure), tomlString(asksLeadTime ? "lead_time" : "throughput")},
         {getKeyName(LessonKey::choices), R"(["0"])"},
         {getKeyName(LessonKey::answer), tomlString("0")},
         {getKeyName(LessonKey::reveal), tomlString("")}});
    return workOutAnswer(
        lesson.withText(patchStep(lesson, table, {{LessonKey::predict, prediction}})), table, stop);
}

std::string addChallenge(const SourceFile& lesson, int table, const Scenario& solved,
                         const std::stop_token& stop) {
    const Step step = lessonIn(lesson).beatsOf(table).front();
    const Scenario present = step.present();
    const auto settings = settingsBetween(present, solved);
    if (settings.empty()) {
        refuseEdit(say("First move the sliders to where the challenge is solved."));
    }
    std::vector<std::string> sliders = step.panels.sliders;
    const Topology topology(present.graph);
    // "wip" and a link's own are one slider, where there is one link.
    const auto meaningOf = [&](const std::string& slider) {
        const SettingAddress address = addressOf(slider, present, topology);
        return std::pair(address.key, address.targets);
    };
    for (const NamedSetting& moved : withNames(settings, present, topology)) {
        if (!std::ranges::contains(sliders, meaningOf(moved.name), meaningOf)) {
            sliders.push_back(moved.name);
        }
    }
    TomlEntries challenge{
        {getKeyName(LessonKey::goal), tomlString(goalMetBy(solved, present, stop))},
        {getKeyName(LessonKey::solution), settingsTable(settings, present)}};
    if (const auto counted = countedAmong(sliders, present)) {
        challenge.emplace_back(getKeyName(LessonKey::fewest), *counted);
    }
    return workOutAnswer(
        lesson.withText(patchStep(lesson, table,
                                  {{LessonKey::sliders, tomlList(mapped(sliders, tomlString))},
                                   {LessonKey::challenge, tomlTable(challenge)}})),
        table, stop);
}

std::string removeExercise(const SourceFile& lesson, int table) {
    return patchStep(lesson, table, {{LessonKey::predict, {}}, {LessonKey::challenge, {}}});
}

} // namespace kanbanflow
