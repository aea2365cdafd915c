#include "authoring/step_edits.h"

#include "base/quantity.h"
#include "document/edits.h"
#include "document/patches.h"
#include "engine/text.h"
#include "lesson/step_timing.h"
#include "scenario/examples.h"

namespace kanbanflow {

namespace {

/// The keys that later steps inherit, with their values on a fresh flow.
std::map<LessonKey, std::string> getInheritedDefaults() {
    std::map<LessonKey, std::string> defaults;
    for (const LessonKeySpec& spec : getLessonKeys()) {
        if (spec.inheritedDefault != nullptr) {
            defaults.emplace(spec.key, spec.inheritedDefault);
        }
    }
    return defaults;
}

TableRef getStepRef(int table) { return {getKeyName(LessonKey::step), table}; }

/// The step at which this one's flow began.
int originOf(const TomlText& toml, int table) {
    while (table > 0 && !toml.valueAt(getKeyRef(LessonKey::scenario, table))) {
        --table;
    }
    return table;
}

void applyStepValues(TomlText& toml, int table, const StepValues& values) {
    std::vector<TomlPatch> patches;
    for (const auto& [key, value] : values) {
        patches.push_back({getKeyRef(key, table), value});
    }
    toml.apply(patches);
}

/// The keys of a new step that has no text yet.
TomlEntries createStepEntries(const std::string& title, bool isSlide) {
    TomlEntries entries{{getKeyName(LessonKey::title), tomlString(title)},
                        {getKeyName(LessonKey::text), tomlString("")}};
    if (isSlide) {
        entries.emplace_back(getKeyName(LessonKey::slide), "true");
    }
    return entries;
}

/// What a step shows, whatever stands before it.
struct Look {
    /// The keys that start its flow afresh.
    StepValues origin;
    std::map<LessonKey, std::string> held;
    /// Absent if any settings will do.
    std::optional<Scenario> flow;
};

/// One edit, which ends by giving each step the keys that it now needs to keep its look.
class StepEdit {
public:
    explicit StepEdit(const SourceFile& source) : source_(source), toml_(source.text) {
        const Lesson lesson = lessonIn(source);
        for (int table = 0; table < lesson.tableCount(); ++table) {
            Look look{{{LessonKey::scenario, getEffectiveValue(toml_, table, LessonKey::scenario)}},
                      getInheritedDefaults(),
                      lesson.beatsOf(table).front().present()};
            for (const LessonKey key : {LessonKey::cues, LessonKey::set}) {
                look.origin.emplace_back(key,
                                         toml_.valueAt(getKeyRef(key, originOf(toml_, table))));
            }
            for (auto& [key, value] : look.held) {
                value = getEffectiveValue(toml_, table, key).value_or(value);
            }
            looks_.push_back(std::move(look));
        }
    }

    Look& lookOf(int table) { return looks_.at(table); }
    void patch(int table, const StepValues& values) { applyStepValues(toml_, table, values); }
    void insertAfter(int table, const TomlEntries& entries) {
        const Look copy = lookOf(table);
        looks_.push_back(copy);
        move(toml_.append(getKeyName(LessonKey::step), entries).index, table + 1);
    }
    void move(int table, int to) {
        toml_.move(getStepRef(table), to);
        Look moved = std::move(lookOf(table));
        looks_.erase(looks_.begin() + table);
        looks_.insert(looks_.begin() + to, std::move(moved));
    }
    void erase(int table) {
        toml_.erase(getStepRef(table));
        looks_.erase(looks_.begin() + table);
    }
    /// Returns whether any setting differs from what the step began with.
    bool show(int table, const ShownState& state) {
        Look& look = lookOf(table);
        const bool isChanged = look.flow && look.flow->liveValues() != state.flow.liveValues();
        look.flow = state.flow;
        look.held[LessonKey::speed] = exactNumber(state.speed);
        if (const auto& closeup = state.closeup) {
            patch(table,
                  {{LessonKey::zoom, exactNumber(closeup->zoom)},
                   {LessonKey::focus,
                    closeup->focus == NodeOrLink{}
                        ? std::nullopt
                        : std::optional(tomlString(closeup->focus.nameIn(state.flow.graph)))}});
        }
        return isChanged;
    }

    std::string finish() {
        for (int table = 0; table < std::ssize(looks_); ++table) {
            keepFlowAndPanels(table);
        }
        // Each step's settings build on those before it, so the lesson is read again after a
        // change.
        Lesson lesson = read();
        for (int table = 0; table < std::ssize(looks_); ++table) {
            const auto& wanted = lookOf(table).flow;
            if (wanted && !sameStructure(*lesson.beatsOf(table).front().scenario, *wanted)) {
                patch(table, lookOf(table).origin);
                keepFlowAndPanels(table);
                lesson = read();
            }
            const auto lacking =
                wanted ? settingsBetween(lesson.beatsOf(table).front().present(), *wanted)
                       : std::vector<Setting>{};
            if (wanted && !lacking.empty()) {
                patch(table,
                      {{LessonKey::set,
                        settingsTable(
                            lacking, *wanted,
                            toml_.valueAt(getKeyRef(LessonKey::set, table)).value_or("{}"))}});
                lesson = read();
                // Its numbers were true of a flow that had had these settings for long.
                if (!toml_.valueAt(getKeyRef(LessonKey::skip, table)) &&
                    !discrepanciesIn(lesson.beatsOf(table).front()).empty()) {
                    patch(table, {{LessonKey::skip, tomlString("settled")}});
                    lesson = read();
                }
            }
        }
        return toml_.text();
    }

private:
    Lesson read() const { return lessonIn(source_.withText(toml_.text())); }

    void keepFlowAndPanels(int table) {
        const Look& look = lookOf(table);
        if (getEffectiveValue(toml_, table, LessonKey::scenario) != look.origin.front().second) {
            patch(table, look.origin);
        }
        for (const auto& [key, value] : look.held) {
            if (!sameMeaning(getEffectiveValue(toml_, table, key).value_or(""), value)) {
                patch(table, {{key, value}});
            }
        }
    }

    const SourceFile& source_;
    TomlText toml_;
    std::vector<Look> looks_;
};

} // namespace

Lesson lessonIn(const SourceFile& source) {
    auto lesson = loadLesson(source);
    if (!lesson) {
        refuseEdit(say("a lesson needs at least one step"));
    }
    return std::move(*lesson);
}

KeyRef getKeyRef(LessonKey key, int table) {
    const LessonKeySpec& spec = getKeySpec(key);
    switch (spec.scope) {
    case LessonScope::lesson:
        return {{}, {spec.name}};
    case LessonScope::step:
        return {getStepRef(table), {spec.name}};
    case LessonScope::predict:
        return {getStepRef(table), {getKeyName(LessonKey::predict), spec.name}};
    case LessonScope::challenge:
        return {getStepRef(table), {getKeyName(LessonKey::challenge), spec.name}};
    }
    std::unreachable();
}

std::optional<std::string> getEffectiveValue(const TomlText& toml, int table, LessonKey key) {
    const int origin = originOf(toml, table);
    if (key == LessonKey::scenario) {
        return tomlString(plainText(toml.valueAt(getKeyRef(key, origin)).value_or("'this'")));
    }
    const char* inheritedDefault = getKeySpec(key).inheritedDefault;
    if (inheritedDefault == nullptr) {
        return toml.valueAt(getKeyRef(key, table));
    }
    for (int earlier = table; earlier >= origin; --earlier) {
        if (auto value = toml.valueAt(getKeyRef(key, earlier))) {
            return value;
        }
    }
    return inheritedDefault;
}

std::string newLesson(const SourceFile& flow, const Scenario& present) {
    const bool isNamed = flow.builtIn != nullptr && sameStructure(flow.builtIn->load(), present);
    TomlText toml(isNamed ? std::string(newScenarioText) : flow.text);
    // They were made for a video, and would upset what the steps say.
    while (toml.count("cue") > 0) {
        toml.erase({"cue", 0});
    }
    toml.set({}, getKeyName(LessonKey::lessonTitle), tomlString(present.title));
    TomlEntries slide = createStepEntries(present.title, true);
    if (isNamed) {
        slide.emplace_back(getKeyName(LessonKey::scenario), tomlString(flow.name));
    }
    toml.append(getKeyName(LessonKey::step), slide);
    const SourceFile lesson{.text = toml.text()};
    return captureStep({.text = updateStep(lesson, 0, {present})}, 0, {present});
}

std::string captureStep(const SourceFile& lesson, int after, const ShownState& state) {
    StepEdit edit(lesson);
    edit.insertAfter(after, createStepEntries(say("New step"), false));
    edit.lookOf(after + 1).flow = lessonIn(lesson).beatsOf(after).back().present();
    if (edit.show(after + 1, state)) {
        edit.patch(after + 1, {{LessonKey::skip, tomlString("settled")}});
    }
    return edit.finish();
}

std::string addSlide(const SourceFile& lesson, int after) {
    StepEdit edit(lesson);
    edit.insertAfter(after, createStepEntries(say("New slide"), true));
    edit.lookOf(after + 1).flow.reset();
    return edit.finish();
}

std::string updateStep(const SourceFile& lesson, int table, const ShownState& state) {
    StepEdit edit(lesson);
    edit.show(table, state);
    return edit.finish();
}

std::string moveStep(const SourceFile& lesson, int table, int to) {
    StepEdit edit(lesson);
    edit.move(table, to);
    return edit.finish();
}

std::string eraseStep(const SourceFile& lesson, int table) {
    StepEdit edit(lesson);
    edit.erase(table);
    return edit.finish();
}

std::string setFlowOfStep(const SourceFile& lesson, int table, const std::string& name) {
    StepEdit edit(lesson);
    edit.lookOf(table) = {{{LessonKey::scenario, tomlString(name)}}, getInheritedDefaults()};
    StepValues values{{LessonKey::scenario, tomlString(name)}};
    for (const LessonKeySpec& spec : getLessonKeys()) {
        if (spec.refersToFlow) {
            values.emplace_back(spec.key, std::nullopt);
        }
    }
    edit.patch(table, values);
    return edit.finish();
}

std::string patchStepUnchecked(const std::string& text, int table, const StepValues& values) {
    TomlText toml(text);
    applyStepValues(toml, table, values);
    return toml.text();
}

std::string patchStep(const SourceFile& lesson, int table, const StepValues& values) {
    StepEdit edit(lesson);
    edit.patch(table, values);
    for (const auto& [key, value] : values) {
        if (auto& held = edit.lookOf(table).held; held.contains(key)) {
            held[key] = value.value_or(getKeySpec(key).inheritedDefault);
        }
    }
    return edit.finish();
}

} // namespace kanbanflow
