#include "lesson/judge.h"
#include "scenario/examples.h"
#include "support/command.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

CommandResult check(const QString& toml) {
    return command({"check", fileWith(toml.toUtf8(), "lesson.toml")});
}

/// One producer and one consumer of 1 s each, with one tray: 0.5 items/s, each in 2 s.
QString stepWith(const QString& keys, const QString& text = "Hello") {
    return QString("[[step]]\ntitle='T'\nscenario='one-to-one'\nset={wip=1}\nsliders='wip'\ntext='%"
                   "1'\n%2\n")
        .arg(text, keys);
}

Lesson lessonOf(const SourceFile& source) { return loadLesson(source).value_or(Lesson{}); }

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT

private slots:
    void theEngineBearsOutAllThatTheCourseStates() {
        QCOMPARE(command({"lessons"}).out.count(u'\n'), 15);
        for (const Example& entry : builtInLessons()) {
            const CommandResult result = command({"check", QString::fromUtf8(entry.name)});
            QVERIFY2(result.status == 0 && result.err.isEmpty(), qPrintable(result.err));
        }
    }

    void theCourseStatesNoFigureThatGoesUnchecked() {
        const QRegularExpression code("`[^`]*`");
        for (const Example& entry : builtInLessons()) {
            for (const Step& step : lessonOf(entry.source()).steps) {
                for (const LessonText* prose : {&step.text, &step.notes}) {
                    // With no place, the program has written it.
                    for (const std::string& piece :
                         prose->place.empty() ? std::vector<std::string>{} : prose->pieces) {
                        QVERIFY2(!QString::fromStdString(piece).remove(code).contains(
                                     QRegularExpression("\\d")),
                                 piece.c_str());
                    }
                }
            }
        }
    }

    void checkNamesThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("message");
        const QString predict = "[step.predict]\nset={wip=2}\nfigure='throughput'\nchoices=['0.5/"
                                "s','1/s']\nreveal='R'\n";
        const QString challenge = "[step.challenge]\ngoal='throughput >= 1/s'\nfewest='wip'\n";
        QTest::newRow("stale number")
            << stepWith("", "{throughput = 1/s}")
            << R"(:6:6: this text states "1/s", but the engine gives 0.500 /s)";
        QTest::newRow("stale note") << stepWith("notes='{Consumer.starved = 60%}'")
                                    << R"(:7:7: this text states "60%", but the engine gives 50%)";
        QTest::newRow("wrong answer")
            << stepWith(predict + "answer='0.5/s'")
            << R"(:12:8: the answer is "0.5/s", but the engine gives 1.00 /s)";
        QTest::newRow("no such choice")
            << stepWith(predict + "answer='2/s'") << "not one of the choices";
        QTest::newRow("wrong estimate")
            << stepWith(
                   "[step.predict]\nset={wip=2}\nfigure='lead_time'\nanswer='2.2s'\nreveal='R'")
            << "but the engine gives 2 s";
        QTest::newRow("estimate of nothing")
            << stepWith("[step.predict]\nanswer='2'\nreveal='R'") << R"(needs "figure")";
        QTest::newRow("map of one slider") << stepWith("charts='heat_map'") << "needs 2 of them";
        QTest::newRow("weak solution")
            << stepWith(challenge + "solution={wip=1}") << "misses the goal";
        QTest::newRow("wasteful solution")
            << stepWith(challenge + "solution={wip=3}") << "with fewer: Producer-Consumer.wip = 2";
        QTest::newRow("solution by another slider")
            << stepWith(challenge + "solution={max_forks=3}") << "not among this step's";
        QTest::newRow("misspelt figure")
            << stepWith("", "{througput}") << R"(did you mean "throughput")";
        QTest::newRow("endless rate") << stepWith("", "{throughput = 1e308/ns}") << "is no value";
        QTest::newRow("count as a claim") << stepWith("", "{completed = 3}") << "no long-run value";
        QTest::newRow("open brace") << stepWith("", "a { b") << "never closed";
        QTest::newRow("misspelt node")
            << stepWith("highlight='Consumr'")
            << R"(:7:11: there is no node or link "Consumr"; did you mean "Consumer"?)";
        QTest::newRow("misspelt key")
            << stepWith("note='x'") << R"(:7:1: unknown key "note"; did you mean "notes"?)";
        QTest::newRow("key too low")
            << stepWith(predict + "notes='x'") << "move it above [step.predict]";
        QTest::newRow("no table") << stepWith("predict=3") << "must be a table";
        QTest::newRow("no scenario") << "[[step]]\ntitle='T'\ntext='x'" << R"(needs a "scenario")";
        QTest::newRow("missing file")
            << "[[step]]\nscenario='gone.toml'" << R"(:2:10: there is no file "gone.toml")";
        QTest::newRow("itself") << "[[step]]\nscenario='lesson.toml'" << "is a lesson";
        QTest::newRow("not live") << stepWith("[[step]]\nset={'Producer.items'=3}")
                                  << "cannot change while the flow runs";
        QTest::newRow("newer format")
            << "format=2\nwhatever=1\n" + stepWith("") << "use a newer KanbanFlow";
    }
    void checkNamesThePlaceAndTheCause() {
        QFETCH(QString, toml);
        QFETCH(QString, message);
        const CommandResult result = check(toml);
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, message);
    }

    void checkWarnsOfWhatThePictureDoesNotShowYet() {
        // Twelve trays at one item in 2 s give 24 s, once the queue has filled.
        const QString lesson =
            "[[step]]\ntitle='A'\ntext='a'\nscenario='slow-consumer'\nskip='settled'\n[[step]]"
            "\ntitle='B'\nset={wip=12}\ntext='{lead_time = 24 s}'\n";
        const CommandResult early = check(lesson);
        QCOMPARE(early.status, 0);
        VERIFY_CONTAINS(early.err, R"(:9:6: warning: this text states "24 s", but as the step)");
        QCOMPARE(check(lesson + "skip='settled'").err, "");
    }

    void aScenariosCuesFireOnlyIfTheStepAsks() {
        const auto cuesWith = [](const std::string& key) {
            return lessonOf({"test", "[[step]]\ntitle='A'\ntext='a'\nscenario='wip-tour'\n" + key})
                .steps.at(0)
                .script()
                .cues.size();
        };
        QCOMPARE(cuesWith(""), 0U);
        QCOMPARE(cuesWith("cues=true"), loadScenario("wip-tour").cues.size());
    }

    void aLessonMayUseItsOwnFlowAndFilesBesideIt() {
        fileWith(chain({"time=4", "time=1"}).toUtf8(), "beside it.toml");
        const CommandResult result =
            check(chain({"time=1", "time=2"}) +
                  "[[step]]\ntitle='A'\ntext='{throughput = 30/min} and {{braces}}'\n"
                  "[[step]]\ntitle='B'\nscenario='beside it.toml'\ntext='{throughput = 0.25/s} "
                  "{lead_time = 5 s}'\n");
        QVERIFY2(result.status == 0, qPrintable(result.err));
        VERIFY_CONTAINS(result.out, "a lesson of 2 steps");
    }

    void aChallengeGradesAnAttempt() {
        const Step step =
            lessonOf(
                {"test",
                 stepWith(
                     "[step.challenge]\ngoal='throughput >= 90%'\nfewest='wip'\nsolution={wip=2}")
                     .toStdString()})
                .steps.at(0);
        const auto gradeOf = [&](const std::vector<Setting>& settings) {
            return judge(step, with(step.present(), settings)).grade;
        };
        using enum Judgement::Grade;
        QCOMPARE(gradeOf({}), notYet);
        QCOMPARE(gradeOf({{Knob::trays, 0, 3}}), reached);
        QCOMPARE(gradeOf({{Knob::trays, 0, 2}}), solved);
        // One tray would do with a producer that takes no time, but that slider is not the step's.
        QCOMPARE(gradeOf({{Knob::time, 0, 0}}), notYet);
    }
};

TEST_SUITE(LessonFileTest)
#include "lesson_file_test.moc"
