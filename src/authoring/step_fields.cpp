#include "authoring/step_fields.h"

#include "authoring/exercise_edits.h"
#include "base/quantity.h"
#include "engine/text.h"
#include "scenario/examples.h"

#include <boost/algorithm/string/replace.hpp>

namespace kanbanflow {
namespace {

using Strings = std::vector<std::string>;

Strings parseTomlList(const std::optional<std::string>& value) {
    return value ? mapped(TomlValue(*value).members(), plainText) : Strings{};
}

std::string formatTomlList(const Strings& members) { return tomlList(mapped(members, tomlString)); }

Strings splitPhrases(const std::string& text) {
    Strings phrases;
    for (const auto piece : std::views::split(text, ';')) {
        if (const std::string_view phrase = trimmed(std::string_view(piece)); !phrase.empty()) {
            phrases.emplace_back(phrase);
        }
    }
    return phrases;
}

Strings listLongRunFigures(const Graph& graph) {
    std::vector<std::string> names;
    for (const FigureKind& kind : allFigureKinds()) {
        const auto owners = kind.scope == Scope::node   ? mapped(graph.nodes, &NodeSpec::name)
                            : kind.scope == Scope::link ? mapped(graph.links, &LinkSpec::name)
                            : kind.scope == Scope::pool ? mapped(graph.pools, &PoolSpec::name)
                                                        : std::vector<std::string>{""};
        for (const std::string& owner :
             kind.count == nullptr ? owners : std::vector<std::string>{}) {
            names.push_back(owner + (owner.empty() ? "" : ".") + std::string(kind.name));
        }
    }
    return names;
}

/// The values that a key of type `choice` or `list` can take in this step.
Strings listOptions(LessonKey key, const Step& step, const TomlText& toml,
                    const Strings& sliderNames) {
    const Graph& graph = step.scenario->graph;
    Strings options;
    switch (key) {
    case LessonKey::figure:
        return listLongRunFigures(graph);
    case LessonKey::answer:
        return step.prediction && !step.prediction->figure ? step.prediction->choices : Strings{};
    case LessonKey::fewest:
        return parseTomlList(countedAmong(step.panels.sliders, *step.scenario));
    case LessonKey::sliders:
        return sliderNames;
    case LessonKey::charts:
        options.assign(chartNames.begin(), chartNames.end());
        options.insert(options.end(), exploreChartNames.begin(), exploreChartNames.end());
        return options;
    case LessonKey::figures:
        for (const FigureKind& kind : allFigureKinds()) {
            if (kind.inPanel) {
                options.emplace_back(kind.name);
            }
        }
        return options;
    case LessonKey::highlight:
        options = mapped(graph.nodes, &NodeSpec::name);
        options.append_range(mapped(graph.links, &LinkSpec::name));
        return options;
    case LessonKey::show:
        return {showNames.begin(), showNames.end()};
    case LessonKey::scenario:
        if (toml.count("node") > 0) {
            options.emplace_back("this");
        }
        for (const Example& example : builtInExamples()) {
            options.emplace_back(example.name);
        }
        return options;
    default:
        return options;
    }
}

bool hasField(const LessonKeySpec& spec, const Step& step) {
    if (spec.label == nullptr) {
        return false;
    }
    return spec.scope == LessonScope::predict     ? step.prediction.has_value()
           : spec.scope == LessonScope::challenge ? step.challenge.has_value()
                                                  : spec.appliesToSlide || !step.isSlide;
}

std::string getPlaceholder(const LessonKeySpec& spec, const Step& step) {
    switch (spec.key) {
    case LessonKey::figure:
        return say("something in words");
    case LessonKey::choices:
        return say("an estimate");
    case LessonKey::skip:
        return formatDuration(0);
    case LessonKey::lasts:
        return formatDuration(step.lasts * oneSecond);
    default:
        return spec.type == LessonValueType::list ? say("none") : "";
    }
}

StepField createField(const LessonKeySpec& spec, const Step& step, const TomlText& toml,
                      const Strings& sliderNames) {
    const auto value = getEffectiveValue(toml, step.table, spec.key);
    StepField field{spec.key, value ? plainText(*value) : "", getPlaceholder(spec, step)};
    const Strings options = listOptions(spec.key, step, toml, sliderNames);
    if (spec.type == LessonValueType::flag) {
        const bool isSet = value == "true";
        field.choices = {{"false", say("no"), !isSet}, {"true", say("yes"), isSet}};
        field.text = field.choices[isSet ? 1 : 0].label;
    } else if (spec.type == LessonValueType::phrases) {
        field.text = joinWith(parseTomlList(value), "; ");
    } else if (spec.type == LessonValueType::list) {
        const Strings selected = parseTomlList(value);
        field.text = joinWith(selected, ", ");
        for (const std::string& member : selected) {
            field.choices.push_back({member, member, true});
        }
        for (const std::string& option : options) {
            if (!std::ranges::contains(selected, option)) {
                field.choices.push_back({option, option});
            }
        }
    } else {
        for (const std::string& option : options) {
            field.choices.push_back({option, option, option == field.text});
        }
    }
    if (spec.key == LessonKey::figure) {
        field.choices.push_back({"", field.placeholder, !value});
    }
    return field;
}

/// An empty `figure` asks for a phrase. The answer for any other is a placeholder, to be computed.
StepValues createFigurePatch(const Prediction& prediction, const std::string& figure) {
    if (figure.empty()) {
        const Strings choices{say("It gets better"), say("It stays the same"),
                              say("It gets worse")};
        return {{LessonKey::figure, {}},
                {LessonKey::choices, formatTomlList(choices)},
                {LessonKey::answer, tomlString(choices[1])}};
    }
    return {{LessonKey::figure, tomlString(figure)},
            {LessonKey::choices,
             prediction.choices.empty() ? std::nullopt : std::optional(formatTomlList({"0"}))},
            {LessonKey::answer, tomlString("0")}};
}

StepValues createChoicesPatch(const Prediction& prediction, const std::string& input) {
    // A phrase may contain a comma, but a value has none before a space.
    const Strings choices =
        splitPhrases(prediction.figure ? boost::replace_all_copy(input, ", ", ";") : input);
    const bool keepsAnswer = choices.empty() || std::ranges::contains(choices, prediction.answer);
    return {{LessonKey::choices,
             choices.empty() ? std::nullopt : std::optional(formatTomlList(choices))},
            {LessonKey::answer, tomlString(keepsAnswer ? prediction.answer : choices.front())}};
}

/// The TOML value that `input` gives the key, or none to remove it.
std::optional<std::string> convertInput(const LessonKeySpec& spec, const std::string& input,
                                        const Step& step, const std::string& lessonText) {
    if (spec.type == LessonValueType::flag) {
        return input == "true" ? std::optional(input) : std::nullopt;
    }
    if (spec.type == LessonValueType::phrases) {
        return formatTomlList(splitPhrases(input));
    }
    if (spec.type == LessonValueType::list) {
        Strings members =
            parseTomlList(getEffectiveValue(TomlText(lessonText), step.table, spec.key));
        if (std::erase(members, input) == 0) {
            members.push_back(input);
        }
        return members.empty() && spec.affectsAnswer ? std::nullopt
                                                     : std::optional(formatTomlList(members));
    }
    // The keys that are typed on the slide itself have no field, and are required.
    if (spec.label != nullptr && trimmed(input).empty()) {
        return {};
    }
    // One misspelt figure must not cost all that was typed.
    return spec.type == LessonValueType::prose
               ? tomlString(escapeInvalidQuotes(input, *step.scenario))
               : tomlString(trimmed(input));
}

StepValues createFieldPatch(const std::string& lessonText, const Step& step, LessonKey key,
                            const std::string& input) {
    if (step.prediction && key == LessonKey::figure) {
        return createFigurePatch(*step.prediction, input);
    }
    if (step.prediction && key == LessonKey::choices) {
        return createChoicesPatch(*step.prediction, input);
    }
    return {{key, convertInput(getKeySpec(key), input, step, lessonText)}};
}

} // namespace

std::vector<StepField> getStepFields(const SourceFile& lesson, const Step& step,
                                     const Strings& sliderNames) {
    const TomlText toml(lesson.text);
    std::vector<StepField> fields;
    for (const LessonKeySpec& spec : getLessonKeys()) {
        if (!hasField(spec, step)) {
            continue;
        }
        StepField field = createField(spec, step, toml, sliderNames);
        const bool needsChoices =
            spec.type == LessonValueType::choice || spec.type == LessonValueType::list;
        if (!needsChoices || !field.choices.empty()) {
            fields.push_back(std::move(field));
        }
    }
    return fields;
}

std::string applyFieldInput(const SourceFile& lesson, const Step& step, LessonKey key,
                            const std::string& input) {
    if (key == LessonKey::scenario) {
        return setFlowOfStep(lesson, step.table, input);
    }
    const std::string text =
        patchStep(lesson, step.table, createFieldPatch(lesson.text, step, key, input));
    return getKeySpec(key).affectsAnswer ? workOutAnswer(lesson.withText(text), step.table) : text;
}

std::string previewFieldInput(const std::string& lessonText, const Step& step, LessonKey key,
                              const std::string& input) {
    return patchStepUnchecked(lessonText, step.table,
                              createFieldPatch(lessonText, step, key, input));
}

LessonKey getTextKey(const Step& step) {
    return step.isAt(Prediction::Beat::watched)    ? LessonKey::watch
           : step.isAt(Prediction::Beat::answered) ? LessonKey::reveal
                                                   : LessonKey::text;
}

} // namespace kanbanflow
