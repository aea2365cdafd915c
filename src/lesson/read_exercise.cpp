#include "lesson/read_exercise.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "scenario/setting_address.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

constexpr std::size_t longestText = 10'000;
constexpr std::size_t mostChoices = 6;

/// A value, or the reason why there is none.
template <class T>
using Parsed = std::expected<T, std::string>;

template <class T>
T getValueOrFail(const TomlField& field, const Parsed<T>& parsed) {
    if (!parsed) {
        field.fail(parsed.error());
    }
    return *parsed;
}

Parsed<Figure> parseLongRunFigure(std::string_view name, const Scenario& scenario) {
    Parsed<Figure> figure = figureNamed(std::string(trimmed(name)), scenario);
    if (figure && !figure->hasLongRun()) {
        return std::unexpected(say("%1 is a count at one moment, so it has no long-run value",
                                   inQuotes(trimmed(name))));
    }
    return figure;
}

Parsed<double> parseFigureValue(const Figure& figure, std::string_view text) {
    if (const auto value = figure.parse(text)) {
        return *value;
    }
    return std::unexpected(
        say("%1 is no value of this figure; write it as in \"1.5/s\", \"4 s\", \"50%\" or \"3\"",
            inQuotes(trimmed(text))));
}

/// `text` begins with a single opening brace.
Parsed<QuotedFigure> parseQuote(std::string_view text, const Scenario& scenario) {
    const std::string hint = say(" (for a plain brace, write two)");
    if (!text.contains('}')) {
        return std::unexpected(say("a \"{\" in this text is never closed") + hint);
    }
    const std::string_view inside = text.substr(1, text.find('}') - 1);
    const std::size_t equals = inside.rfind('=');
    if (equals == std::string_view::npos) {
        const auto figure = figureNamed(std::string(trimmed(inside)), scenario);
        return figure ? Parsed<QuotedFigure>({*figure}) : std::unexpected(figure.error() + hint);
    }
    const std::string stated(trimmed(inside.substr(equals + 1)));
    const auto figure = parseLongRunFigure(inside.substr(0, equals), scenario);
    if (!figure) {
        return std::unexpected(figure.error());
    }
    const auto value = parseFigureValue(*figure, stated);
    return value ? Parsed<QuotedFigure>({*figure, stated}) : std::unexpected(value.error());
}

/// The length of the literal character at the start of `text`: 2 for a doubled brace, and 0 if a
/// quote begins there.
std::size_t getLiteralLength(std::string_view text) {
    return text.starts_with("{{") || text.starts_with("}}") ? 2 : text.starts_with('{') ? 0 : 1;
}

Goal readGoal(const TomlField& field, const Scenario& scenario) {
    const std::string text = field.text();
    const std::size_t sign = text.find_last_of("<>");
    if (sign == std::string::npos || text[sign + 1] != '=') {
        field.fail(say("write a goal as in \"throughput >= 90%\" or \"lead_time <= 5s\""));
    }
    const std::string_view name = trimmed(std::string_view(text).substr(0, sign));
    const std::string_view value = trimmed(std::string_view(text).substr(sign + 2));
    Goal goal{getValueOrFail(field, parseLongRunFigure(name, scenario)), std::string(name),
              text[sign] == '>'};
    goal.ofCapacity = name == "throughput" && value.ends_with('%');
    goal.value =
        getValueOrFail(field, parseFigureValue(goal.ofCapacity ? Figure{} : goal.figure, value));
    return goal;
}

void refuseUnlessAllowed(const TomlField& field, const std::vector<Setting>& settings,
                         const Challenge& challenge, const Graph& graph) {
    for (const Setting& setting : settings) {
        if (!std::ranges::contains(challenge.allowed, Setting{setting.knob, setting.target})) {
            field.fail(say("%1 is not among this step's \"sliders\"",
                           inQuotes(settingName(setting, graph))));
        }
    }
}

std::vector<Setting> settingsAt(const SettingAddress& address) {
    std::vector<Setting> settings;
    for (const std::int32_t target : address.targets) {
        settings.push_back({address.key->knob.value_or(Knob::trays), target});
    }
    return settings;
}

} // namespace

LessonText readLessonText(const TomlField& field, const Scenario& scenario) {
    const std::string text = field.text();
    if (text.size() > longestText) {
        field.fail(say("this text has more than %1 bytes, which is the limit", longestText));
    }
    LessonText prose{{""}, {}, field.place()};
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::size_t length = getLiteralLength(rest); length > 0) {
            prose.pieces.back() += rest.front();
            rest.remove_prefix(length);
        } else {
            prose.quotes.push_back(getValueOrFail(field, parseQuote(rest, scenario)));
            prose.pieces.emplace_back();
            rest.remove_prefix(rest.find('}') + 1);
        }
    }
    return prose;
}

std::string escapeInvalidQuotes(const std::string& text, const Scenario& scenario) {
    std::string escaped;
    bool isInEscapedQuote = false;
    for (std::string_view rest = text; !rest.empty();) {
        std::size_t length = getLiteralLength(rest);
        if (length == 0 && parseQuote(rest, scenario)) {
            length = rest.find('}') + 1;
        } else if (length == 0 || (isInEscapedQuote && length == 1 && rest.starts_with('}'))) {
            isInEscapedQuote = length == 0;
            escaped += rest.front();
            length = 1;
        }
        escaped += rest.substr(0, length);
        rest.remove_prefix(length);
    }
    return escaped;
}

Prediction readPrediction(const TomlField& table, const Scenario& scenario) {
    const TomlField answer = requireField(table, LessonKey::answer);
    Prediction prediction{.answer = answer.text(), .place = answer.place()};
    const auto choices = findField(table, LessonKey::choices);
    if (!choices || findField(table, LessonKey::figure)) {
        const TomlField figure = requireField(table, LessonKey::figure);
        prediction.figure = getValueOrFail(figure, parseLongRunFigure(figure.text(), scenario));
    }
    // "1/s" and "60/min" are the same choice.
    const auto meaningOf = [&](const TomlField& field) {
        return prediction.figure ? exactNumber(getValueOrFail(
                                       field, parseFigureValue(*prediction.figure, field.text())))
                                 : field.text();
    };
    const std::string right = meaningOf(answer);
    std::vector<std::string> meanings;
    for (const TomlField& choice : choices ? choices->elements() : std::vector<TomlField>{}) {
        if (std::ranges::contains(meanings, meaningOf(choice)) || meanings.size() == mostChoices) {
            choice.fail(
                say("a prediction takes up to %1 choices, and no two the same", mostChoices));
        }
        prediction.choices.push_back(choice.text());
        prediction.answer =
            meanings.emplace_back(meaningOf(choice)) == right ? choice.text() : prediction.answer;
    }
    if (choices && !std::ranges::contains(meanings, right)) {
        answer.fail(say("the answer is not one of the choices"));
    }
    return prediction;
}

std::vector<Setting> readSlider(const TomlField& field, const Scenario& scenario) {
    const SettingAddress address = addressOf(field.text(), scenario, Topology(scenario.graph));
    if (address.key == nullptr) {
        field.fail(address.problem);
    }
    if (!address.key->knob) {
        field.fail(say("%1 cannot change while the flow runs", inQuotes(address.key->name)));
    }
    return settingsAt(address);
}

Challenge readChallenge(const TomlField& table, const Step& step) {
    const Scenario& scenario = *step.scenario;
    const Topology topology(scenario.graph);
    const TomlField solution = requireField(table, LessonKey::solution);
    refuseUnknownKeys(table, getKeyNames(LessonScope::challenge));
    Challenge challenge{.solution = readSettingsTable(solution, scenario, topology),
                        .place = solution.place()};
    for (const std::string& slider : step.panels.sliders) {
        challenge.allowed.append_range(settingsAt(addressOf(slider, scenario, topology)));
    }
    refuseUnlessAllowed(solution, challenge.solution, challenge, scenario.graph);
    for (const TomlField& goal : requireField(table, LessonKey::goal).elements()) {
        challenge.goals.push_back(readGoal(goal, scenario));
    }
    const auto fewest = findField(table, LessonKey::fewest);
    for (const TomlField& name : fewest ? fewest->elements() : std::vector<TomlField>{}) {
        const std::vector<Setting> settings = readSlider(name, scenario);
        refuseUnlessAllowed(name, settings, challenge, scenario.graph);
        for (const Setting& setting : settings) {
            if (!Challenge::canCount(setting.knob)) {
                name.fail(
                    say("\"fewest\" counts trays, places, forks, threads or units of a pool"));
            }
            if (!std::ranges::contains(challenge.counted, setting)) {
                challenge.counted.push_back(setting);
            }
        }
    }
    return challenge;
}

} // namespace kanbanflow
