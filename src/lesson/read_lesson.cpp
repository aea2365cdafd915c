#include "base/files.h"
#include "base/suggestion.h"
#include "lesson/read_exercise.h"
#include "scenario/examples.h"

#include "engine/text.h"
#include "lesson/step_timing.h"
#include "scenario/setting_text.h"

#include <locale>

namespace kanbanflow {
namespace {

constexpr std::size_t mostSteps = 200;
constexpr double usualSeconds = 20;
constexpr double watchingSeconds = 12;
constexpr double longestSeconds = 3'600;

/// TOML puts a key into the nearest table above it, which is easily overlooked.
void rejectStepKeys(const TomlField& table, LessonScope scope) {
    for (const TomlField& entry : table.entries()) {
        if (std::ranges::contains(getKeyNames(LessonScope::step), entry.key()) &&
            !std::ranges::contains(getKeyNames(scope), entry.key())) {
            entry.failAtKey(say("%1 is a key of the step; move it above [step.%2]",
                                inQuotes(entry.key()), table.key()));
        }
    }
}

/// An empty list is allowed, and shows none.
std::vector<TomlField> listIn(const TomlField& field) {
    return field.isEmptyList() ? std::vector<TomlField>{} : field.elements();
}

std::vector<std::string> readWords(const TomlField& field,
                                   const std::vector<std::string_view>& known) {
    std::vector<std::string> words;
    for (const TomlField& word : listIn(field)) {
        words.emplace_back(known[word.oneOf(known)]);
    }
    return words;
}

/// What a change does, as Markdown.
std::string changesInWords(const Step& before, const Step& after) {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> changes;
    if (after.changes.size() > before.changes.size()) {
        const Scenario was = before.present();
        for (const Setting& setting :
             after.changes.back()->settings | std::views::take(mostNamed)) {
            changes.push_back(describeChange(setting, was.valueOf(setting), was.graph));
        }
    }
    std::string markdown;
    for (const char letter : joinWith(changes, ", ")) {
        markdown.append(std::ispunct(letter, std::locale::classic()) ? "\\" : "").push_back(letter);
    }
    return changes.empty() ? say("Watch what happens.")
                           : say("Watch what happens: **%1**", markdown);
}

class LessonReader {
public:
    LessonReader(const SourceFile& source, const TomlFile& file)
        : source_(source), file_(file), top_(file.top()) {}

    Lesson read() {
        if (top_.entry("node")) {
            own_ =
                std::make_shared<Scenario>(readScenario(file_, getKeyNames(LessonScope::lesson)));
        } else {
            Scenario unused;
            if (const auto format = findField(top_, LessonKey::format)) {
                assign(*findKey(Scope::flow, "format"), *format, unused, none);
            }
            refuseUnknownKeys(top_, getKeyNames(LessonScope::lesson));
        }
        const auto title = findField(top_, LessonKey::lessonTitle);
        lesson_.title = title ? title->text() : source_.defaultTitle();
        readIfPresent(top_, LessonKey::homework,
                      [&](const TomlField& flag) { lesson_.isHomework = flag.flag(); });
        if (own_) {
            own_->title = own_->description.empty() ? lesson_.title : own_->description;
        }
        const TomlField steps = requireField(top_, LessonKey::step);
        std::size_t written = 0;
        for (const TomlField& table : steps.tables()) {
            if (++written > mostSteps) {
                table.fail(say("more than %1 steps, which is the limit", mostSteps));
            }
            if (!table.tryTo([&] { readStep(table); })) {
                break;
            }
        }
        file_.throwIfAnyErrors();
        if (lesson_.steps.empty()) {
            steps.fail(say("a lesson needs at least one [[step]]"));
        }
        lesson_.linkedFiles = std::make_shared<LinkedFiles>(std::move(linkedFiles_));
        return std::move(lesson_);
    }

private:
    /// A path is taken from the lesson's own folder, and "this" is the flow in the lesson's file.
    std::shared_ptr<const Scenario> scenarioNamed(const TomlField& field) {
        const std::string name = field.text();
        if (name == "this" && own_) {
            return own_;
        }
        auto& scenario = loaded_[name];
        if (!scenario) {
            const std::filesystem::path path = pathOf(source_.name).parent_path() / pathOf(name);
            const auto example = std::ranges::find(builtInExamples(), name, &Example::name);
            std::error_code ignored;
            const bool isPinned = source_.pinnedFiles && source_.pinnedFiles->contains(name);
            const bool isFile =
                isPinned || (source_.builtIn == nullptr && is_regular_file(path, ignored));
            if (!isFile && example == builtInExamples().end()) {
                std::vector<std::string_view> names(builtInExamples().size());
                std::ranges::transform(builtInExamples(), names.begin(), &Example::name);
                field.fail(say("there is no file %1 in the lesson's folder, and no such example",
                               inQuotes(name)) +
                           didYouMean(name, names));
            }
            if (isFile) {
                const SourceFile file =
                    isPinned ? SourceFile{nameOf(path), source_.pinnedFiles->at(name)}
                             : sourceNamed(nameOf(path));
                linkedFiles_[name] = file.text;
                scenario = std::make_shared<Scenario>(loadScenario(file));
            } else {
                scenario = std::make_shared<Scenario>(example->load());
            }
        }
        return scenario;
    }

    /// With the flow where the latest step leaves it.
    Step sequel() const {
        const Step& last = lesson_.steps.back();
        const double passed =
            last.paused ? 0
                        : last.lasts * last.panels.speed * last.scenario->timeScale() * oneSecond;
        return {.table = last.table,
                .title = last.title,
                .scenario = last.scenario,
                .changes = last.changes,
                .start = flowTimeAfter(last.start, passed),
                .lasts = usualSeconds,
                .panels = last.panels};
    }

    Step beginStep(const TomlField& table) {
        const auto name = findField(table, LessonKey::scenario);
        if (!name && !lesson_.steps.empty()) {
            if (const auto cues = findField(table, LessonKey::cues)) {
                cues->failAtKey(say(R"("cues" belongs to the step that names the "scenario")"));
            }
            return sequel();
        }
        if (!name && !own_) {
            table.fail(
                say("the first step needs a \"scenario\", unless the file has nodes of its own"));
        }
        Step step{.scenario = name ? scenarioNamed(*name) : own_, .lasts = usualSeconds};
        // Another file's cues were made for its video, and would upset what the step says.
        if (const auto cues = findField(table, LessonKey::cues);
            cues ? !cues->flag() : step.scenario != own_) {
            Scenario uncued = *step.scenario;
            uncued.cues.clear();
            step.scenario = std::make_shared<Scenario>(std::move(uncued));
        }
        return step;
    }

    static void readChange(const TomlField& table, Step& step) {
        if (const auto set = findField(table, LessonKey::set); set && step.start == 0) {
            step.scenario = std::make_shared<Scenario>(withOverrides(*step.scenario, *set));
        } else if (set) {
            step.changes.push_back(std::make_shared<Cue>(
                Cue{{step.start,
                     readSettingsTable(*set, *step.scenario, Topology(step.scenario->graph))}}));
        }
        if (const auto skip = findField(table, LessonKey::skip)) {
            step.start = flowTimeAfter(
                step.start, skip->is("settled") ? asValue(settlingTimeOf(step)) : skip->duration());
        }
    }

    void readPanels(const TomlField& table, Step& step) {
        Panels& panels = step.panels;
        readIfPresent(table, LessonKey::sliders, [&](const TomlField& sliders) {
            panels.sliders.clear();
            for (const TomlField& slider : listIn(sliders)) {
                readSlider(slider, *step.scenario);
                panels.sliders.push_back(slider.text());
            }
        });
        readIfPresent(table, LessonKey::charts, [&](const TomlField& charts) {
            std::vector<std::string_view> known(std::from_range, chartNames);
            known.append_range(exploreChartNames);
            panels.charts = readWords(charts, known);
        });
        for (const auto& [chart, sliders] : {std::pair{"sweep", 1U}, {"heat_map", 2U}}) {
            if (std::ranges::contains(panels.charts, chart) && panels.sliders.size() < sliders) {
                table.report(
                    say(R"(the chart "%1" varies the step's first "sliders", and needs %2 of them)",
                        chart, sliders),
                    TomlField::Code::missingKey);
            }
        }
        readIfPresent(table, LessonKey::figures, [&](const TomlField& figures) {
            panels.figures =
                readWords(figures, allFigureKinds() | std::views::filter(&FigureKind::inPanel) |
                                       std::views::transform(&FigureKind::name) |
                                       std::ranges::to<std::vector>());
        });
        readIfPresent(table, LessonKey::speed, [&](const TomlField& speed) {
            panels.speed = speed.number(slowestSpeed, fastestSpeed);
        });
        table.tryTo([&] {
            if (const auto closeup = readCloseup(table, step.scenario->graph)) {
                step.changes.push_back(std::make_shared<Cue>(Cue{.closeup = closeup}));
            }
        });
        readIfPresent(table, LessonKey::beside, [&](const TomlField& beside) {
            panels.beside = beside.is("") ? nullptr : scenarioNamed(beside);
        });
    }

    void readStep(const TomlField& table) {
        refuseUnknownKeys(table, getKeyNames(LessonScope::step));
        // With no flow, neither this step nor those after it can be read.
        Step step = beginStep(table);
        step.table = lesson_.tableCount();
        table.tryTo([&] { readChange(table, step); });
        readPanels(table, step);
        table.tryTo([&] { step.title = requireField(table, LessonKey::title).text(); });
        table.tryTo([&] {
            step.text = readLessonText(requireField(table, LessonKey::text), *step.scenario);
        });
        if (const auto skip = findField(table, LessonKey::skip); skip && skip->is("settled")) {
            step.start = typicalMomentFor(step);
        }
        readIfPresent(table, LessonKey::notes, [&](const TomlField& notes) {
            step.notes = readLessonText(notes, *step.scenario);
        });
        readIfPresent(table, LessonKey::lasts, [&](const TomlField& lasts) {
            step.lasts = lasts.duration() / oneSecond;
            if (step.lasts < 1 || step.lasts > longestSeconds) {
                lasts.fail(say("a step lasts from 1 s to 1 h"));
            }
        });
        readIfPresent(table, LessonKey::paused,
                      [&](const TomlField& paused) { step.paused = paused.flag(); });
        readIfPresent(table, LessonKey::slide, [&](const TomlField& slide) {
            step.isSlide = slide.flag();
            step.paused = step.paused || step.isSlide;
        });
        readIfPresent(table, LessonKey::highlight, [&](const TomlField& highlight) {
            for (const TomlField& name : listIn(highlight)) {
                step.highlight.push_back(readNodeOrLink(name, step.scenario->graph));
            }
        });
        readIfPresent(table, LessonKey::show, [&](const TomlField& show) {
            step.shows = readWords(show, {showNames.begin(), showNames.end()});
        });
        const auto predict = findField(table, LessonKey::predict);
        readIfPresent(table, LessonKey::challenge, [&](const TomlField& challenge) {
            if (predict) {
                challenge.failAtKey(say("a step takes a prediction or a challenge, not both"));
            }
            rejectStepKeys(challenge, LessonScope::challenge);
            step.challenge = readChallenge(challenge, step);
        });
        lesson_.steps.push_back(std::move(step));
        if (predict) {
            predict->tryTo([&] { addReveal(*predict); });
        }
    }

    /// The latest step again, at the next beat of its prediction.
    Step nextBeat(Prediction prediction, Prediction::Beat beat) const {
        const Step& before = lesson_.steps.back();
        Step step = sequel();
        step.notes = before.notes;
        // The notes' numbers speak of the flow before the change, and are checked there.
        step.notes.place.clear();
        step.highlight = before.highlight;
        step.shows = before.shows;
        prediction.beat = beat;
        step.prediction = std::move(prediction);
        return step;
    }

    void addWatching(const TomlField& table, const Prediction& prediction) {
        Step step = nextBeat(prediction, Prediction::Beat::watched);
        const Step before = step;
        readChange(table, step);
        step.lasts = watchingSeconds;
        step.text = {{changesInWords(before, step)}};
        readIfPresent(table, LessonKey::watch, [&](const TomlField& text) {
            step.text = readLessonText(text, *step.scenario);
        });
        const auto speed = findField(table, LessonKey::predictSpeed);
        step.panels.speed =
            speed ? speed->number(slowestSpeed, fastestSpeed) : speedForWatching(step, prediction);
        lesson_.steps.push_back(std::move(step));
    }

    void addReveal(const TomlField& table) {
        rejectStepKeys(table, LessonScope::predict);
        refuseUnknownKeys(table, getKeyNames(LessonScope::predict));
        const TomlField reveal = requireField(table, LessonKey::reveal);
        Prediction prediction = readPrediction(table, *lesson_.steps.back().scenario);
        lesson_.steps.back().prediction = prediction;
        const double speed = lesson_.steps.back().panels.speed;
        const bool isWatched =
            findField(table, LessonKey::predictSet) || findField(table, LessonKey::predictSkip);
        if (isWatched) {
            addWatching(table, prediction);
        }

        Step step = nextBeat(prediction, Prediction::Beat::answered);
        step.panels.speed = speed;
        step.text = readLessonText(reveal, *step.scenario);
        // A flow that comes to an end might have nothing left to show by then.
        if (isWatched && hasEndlessSource(Topology(step.scenario->graph))) {
            step.start = std::max(step.start,
                                  flowTimeAfter(lesson_.steps.back().start, settlingTimeOf(step)));
            step.start = typicalMomentFor(step);
        }
        lesson_.steps.push_back(std::move(step));
    }

    const SourceFile& source_;
    const TomlFile& file_;
    TomlField top_;
    std::shared_ptr<Scenario> own_;
    std::map<std::string, std::shared_ptr<const Scenario>> loaded_;
    LinkedFiles linkedFiles_;
    Lesson lesson_;
};

} // namespace

std::optional<Lesson> loadLesson(const SourceFile& source,
                                 const std::vector<std::string>& overrides) {
    if (source.builtIn != nullptr && source.builtIn->loader != nullptr) {
        return {};
    }
    const TomlFile file(source.text, source.name);
    if (!findField(file.top(), LessonKey::step)) {
        return {};
    }
    if (!overrides.empty()) {
        throw InputError(source.name,
                         say("a lesson sets its flows itself, so it takes no --set or --seed"));
    }
    return LessonReader(source, file).read();
}

} // namespace kanbanflow
