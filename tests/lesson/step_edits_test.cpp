// What the lesson editor does to a lesson's text.

#include "authoring/exercise_edits.h"
#include "authoring/step_fields.h"
#include "engine/text.h"
#include "lesson/judge.h"
#include "scenario/examples.h"
#include "support/suite.h"

#include <QScopeGuard>

#include <random>

using namespace kanbanflow;

namespace {

/// Producer and consumer take 1 s each, with one tray.
SourceFile takingTurns() {
    const SourceFile flow = sourceNamed("one-to-one");
    return {.text = newLesson(flow, loadScenario(flow, {"wip=1"}))};
}

auto lookOf(const Step& step) {
    return std::tuple(step.title, step.present().liveValues(), step.panels.sliders,
                      step.panels.charts, step.panels.figures, step.panels.speed);
}

auto looksOf(const SourceFile& source) {
    const Lesson lesson = lessonIn(source);
    return mapped(std::views::iota(0, lesson.tableCount()),
                  [&](int table) { return lookOf(lesson.beatsOf(table).front()); });
}

} // namespace

class StepEditsTest : public QObject {
    Q_OBJECT

private slots:
    void eachStepKeepsItsLookWhenOthersAreMovedOrDeleted() {
        std::mt19937 random(7); // NOLINT(*-random-generator-seed, cert-*): a test must repeat.
        for (const Example& example : builtInLessons()) {
            SourceFile source{.text = std::string(example.text)};
            auto looks = looksOf(source);
            const auto any = [&] { return static_cast<int>(random() % looks.size()); };
            for (int round = 0; round < 3; ++round) {
                const int from = any();
                const int to = any();
                source.text = round < 2 ? moveStep(source, from, to) : eraseStep(source, from);
                const auto moved = looks[from];
                looks.erase(looks.begin() + from);
                looks.insert(looks.begin() + (round < 2 ? to : 0), round < 2 ? 1 : 0, moved);
                QVERIFY2(looksOf(source) == looks, source.text.c_str());
            }
        }
    }

    void aMovedStepTakesItsCommentsAndItsPredictionAlong() {
        const std::string first =
            "# one\r\n[[step]]\r\ntitle = 'a'\r\nscenario = 'one-to-one'\r\ntext = '' # "
            "why\r\n\r\n[step.predict]\r\nchoices = ['x']\r\nanswer = 'x'\r\nreveal = ''";
        const std::string second =
            "[[step]]\r\ntitle = 'b'\r\nscenario = 'one-to-one'\r\ntext = ''";
        QCOMPARE(moveStep({.text = first + "\r\n\r\n" + second + "\r\n"}, 0, 1),
                 second + "\r\n\r\n" + first + "\r\n");
    }

    void aPredictionsAnswerIsWorkedOut() {
        SourceFile source = takingTurns();
        source.text = predictChange(source, 1, loadScenario("one-to-one", {"wip=2"}));
        const Prediction asked = lessonIn(source).steps[1].prediction.value_or(Prediction{});
        const auto valueOf = [&](const std::string& text) {
            return asked.figure.value_or(Figure{}).parse(text).value_or(0);
        };
        // With a tray each, both work all the time. With one, they took turns.
        QCOMPARE(valueOf(asked.answer), 1);
        QCOMPARE(mapped(asked.choices, valueOf), (std::vector{0.5, 1.0, 2.0}));
    }

    void aChallengesSolutionHasTheFewest() {
        SourceFile source = takingTurns();
        source.text =
            updateStep(source, 1, {loadScenario("one-to-one", {"wip=1", "Consumer.time=3s"})});
        source.text = addChallenge(
            source, 1,
            loadScenario("one-to-one", {"wip=9", "Consumer.time=3s", "Consumer.max_forks=7"}));
        const Step step = lessonIn(source).steps[1];
        const Scenario solved = with(step.present(), step.challenge.value_or(Challenge{}).solution);
        // Three consumers keep up with one producer, and each of the four needs a tray.
        QCOMPARE(solved.graph.nodes[1].maxForks, 3);
        QCOMPARE(solved.graph.links[0].trays, 4);
        QVERIFY(untruthsIn(step).empty());
    }

    void aChallengeAddsNoSliderThatTheStepHas() {
        SourceFile source = takingTurns();
        source.text = patchStep(source, 1, {{LessonKey::sliders, "['wip']"}});
        source.text = addChallenge(source, 1, loadScenario("one-to-one", {"wip=5"}));
        QCOMPARE(lessonIn(source).steps[1].panels.sliders.size(), 1);
    }

    void noAnswerIsGivenThatItsPictureContradicts() {
        // Two consumers only just keep up, so the six trays stay full: 6 s, and 3 s from empty.
        const SourceFile source{.text = R"([[step]]
title = 'a'
scenario = 'slow-consumer'
set = { wip = 6 }
skip = 'settled'
text = ''
predict = { set = { 'Consumer.max_forks' = 2 }, figure = 'lead_time', answer = '3 s', reveal = '' }
)"};
        QVERIFY_THROWS_EXCEPTION(InputError, workOutAnswer(source, 0));
        QCOMPARE(prematureStatementsIn(lessonIn(source).steps.back()).size(), 1);
    }

    void theStepAfterANewPredictionStillShowsItsNumbers() {
        SourceFile source = takingTurns();
        source.text = captureStep(source, 1, {lessonIn(source).steps[1].present()});
        source.text = applyFieldInput(source, lessonIn(source).steps[2], LessonKey::text,
                                      "They take turns, for {throughput = 0.5/s}.");
        source.text = predictChange(source, 1, loadScenario("one-to-one", {"wip=2"}));
        QVERIFY(prematureStatementsIn(lessonIn(source).steps.back()).empty());
    }

    void anInheritedKeysDefaultIsWhatAStepWithoutItShows() {
        const std::string bare = "[[step]]\ntitle = 'a'\ntext = ''\nscenario = 'chain'\n";
        std::string explicitDefaults = bare;
        for (const LessonKeySpec& spec : getLessonKeys()) {
            if (spec.inheritedDefault != nullptr) {
                explicitDefaults =
                    patchStepUnchecked(explicitDefaults, 0, {{spec.key, spec.inheritedDefault}});
            }
        }
        QVERIFY(explicitDefaults != bare);
        QVERIFY(looksOf({.text = explicitDefaults}) == looksOf({.text = bare}));
    }

    void everyChoiceOfAFlagOrAListTogglesWhateverTheLanguage() {
        setTranslator([](const char* english) { return std::string("<") + english + '>'; });
        const auto restore = qScopeGuard([] { setTranslator(nullptr); });
        const SourceFile source = takingTurns();
        const Step step = lessonIn(source).steps[1];
        int choiceCount = 0;
        for (const StepField& field : getStepFields(source, step, {"wip"})) {
            const LessonValueType type = getKeySpec(field.key).type;
            if (type != LessonValueType::flag && type != LessonValueType::list) {
                continue;
            }
            for (const FieldChoice& choice : field.choices) {
                const SourceFile changed{
                    .text = previewFieldInput(source.text, step, field.key, choice.value)};
                const auto fields = getStepFields(changed, step, {"wip"});
                const auto choices = std::ranges::find(fields, field.key, &StepField::key)->choices;
                QCOMPARE(std::ranges::find(choices, choice.value, &FieldChoice::value)->isSelected,
                         type == LessonValueType::flag || !choice.isSelected);
                ++choiceCount;
            }
        }
        QVERIFY(choiceCount > 20);
    }

    void aQuestionNeedsAChange() {
        const SourceFile source = takingTurns();
        const Scenario same = lessonIn(source).steps[1].present();
        QVERIFY_THROWS_EXCEPTION(InputError, predictChange(source, 1, same));
        QVERIFY_THROWS_EXCEPTION(InputError, addChallenge(source, 1, same));
    }

    void aFlowOfOnesOwnGoesIntoTheLesson() {
        const SourceFile flow{"mine.toml", "[[node]]\nname = 'a'\n[[node]]\nname = 'b'\ntime = "
                                           "'7s'\n[[link]]\nfrom = 'a'\nto = 'b'\n"};
        const Lesson lesson =
            lessonIn({"/elsewhere/lesson.toml", newLesson(flow, loadScenario(flow))});
        QCOMPARE(lesson.steps.back().present().models[1].time.otherwise, 7.0 * oneSecond);
    }
};

TEST_SUITE(StepEditsTest)
#include "step_edits_test.moc"
