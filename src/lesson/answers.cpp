#include "lesson/answers.h"

#include "base/suggestion.h"
#include "engine/text.h"
#include "scenario/override.h"
#include "scenario/setting_text.h"

#include <format>
#include <nlohmann/json.hpp>

namespace kanbanflow {
namespace {

using Json = nlohmann::json;

constexpr const char* formatKey = "kanbanflow_answers";

bool isQuestion(const Step& step) { return step.challenge || step.isAt(Prediction::Beat::asked); }

/// With every digit, so that the same flow is simulated again.
std::string exactText(Knob knob, double value) {
    return value == noLimit ? "unlimited"
           : isTime(knob)   ? std::format("{} s", value / oneSecond)
                            : std::format("{}", value);
}

Answers answersIn(const Json& file, const std::string& origin) {
    if (file.at(formatKey).get<int>() > Answers::format) {
        throw InputError(origin, say("this file of answers is from a later version of KanbanFlow"));
    }
    Answers answers{file.at("lesson").get<std::string>(), file.at("student").get<std::string>()};
    for (const Json& answer : file.at("answers").get_ref<const Json::array_t&>()) {
        const int number = answer.at("question").get<int>();
        if (answers.predictions.contains(number) || answers.attempts.contains(number)) {
            throw InputError(origin, say("question %1 is answered twice", number));
        }
        if (answer.contains("sliders")) {
            answers.attempts[number] = answer.at("sliders").get<Attempt>();
        } else {
            answers.predictions[number] = answer.at("prediction").get<std::string>();
        }
    }
    return answers;
}

} // namespace

std::string toJson(const Answers& answers) {
    Json list = Json::array();
    for (const auto& [number, prediction] : answers.predictions) {
        list.push_back({{"question", number}, {"prediction", prediction}});
    }
    for (const auto& [number, attempt] : answers.attempts) {
        list.push_back({{"question", number}, {"sliders", attempt}});
    }
    const Json file{{formatKey, Answers::format},
                    {"lesson", answers.lesson},
                    {"student", answers.student},
                    {"answers", list}};
    return file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Answers readAnswers(std::string_view json, const std::string& origin) {
    if (json.size() > Answers::largestFile) {
        throw InputError(origin, say("this is no file of answers: it is over the limit of 1 MB"));
    }
    try {
        return answersIn(Json::parse(json), origin);
    } catch (const Json::parse_error& error) {
        throw InputError(origin, say("damaged: it cannot be read from byte %1 on", error.byte));
    } catch (const Json::exception&) {
        throw InputError(origin, say("damaged, or no file of answers: a part of it is missing"));
    }
}

std::vector<const Step*> questionsOf(const Lesson& lesson) {
    std::vector<const Step*> questions;
    for (const Step& step : lesson.steps) {
        if (isQuestion(step)) {
            questions.push_back(&step);
        }
    }
    return questions;
}

int questionNumberAt(const Lesson& lesson, int index) {
    return static_cast<int>(
        std::ranges::count_if(lesson.steps | std::views::take(index + 1), isQuestion));
}

Attempt attemptIn(const Scenario& scenario, const Challenge& challenge) {
    Attempt attempt;
    for (const Setting& setting : challenge.allowed) {
        attempt[settingName(setting, scenario.graph)] =
            exactText(setting.knob, scenario.valueOf(setting));
    }
    return attempt;
}

std::vector<Setting> settingsOf(const Attempt& attempt, const Challenge& challenge,
                                const Scenario& scenario) {
    const Attempt start = attemptIn(scenario, challenge);
    std::vector<Setting> settings;
    for (const auto& [name, text] : attempt) {
        const auto allowed =
            std::ranges::find(challenge.allowed, name, [&](const Setting& setting) {
                return settingName(setting, scenario.graph);
            });
        if (allowed == challenge.allowed.end()) {
            throw InputError(name, say("%1 is not among the sliders", inQuotes(name)));
        }
        if (text != start.at(name)) {
            settings.emplace_back(*allowed).value =
                readTypedValue(keyOf(*allowed, scenario.graph), text, scenario, allowed->target);
        }
    }
    return settings;
}

std::string describeSolution(const Challenge& challenge, const Scenario& scenario) {
    return joinWith(mapped(withNames(challenge.solution, scenario, Topology(scenario.graph)),
                           [](const NamedSetting& named) {
                               return named.name + " = " +
                                      formatValue(named.setting.knob, named.setting.value);
                           }),
                    ", ");
}

} // namespace kanbanflow
