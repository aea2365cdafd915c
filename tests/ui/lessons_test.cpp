// Gives the course as a teacher would: in presenter mode, by keyboard.

#include "engine/text.h"
#include "scenario/examples.h"
#include "support/command.h"
#include "support/homework.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/window_driver.h"

#include <QGuiApplication>
#include <QTcpServer>

using namespace kanbanflow;

namespace {

QString shown(WindowDriver& ui, const QString& name) {
    ui.waitForFrames(1);
    return ui.text(name, "plainText");
}

std::vector<double> stateOf(const Playback& playback) {
    std::vector<double> state = playback.scenario().liveValues();
    const ItemCounts& items = playback.moment().rules().counts();
    state.insert(state.end(),
                 {toSeconds(playback.now()), asValue(items.started), asValue(items.completed)});
    return state;
}

void solve(WindowDriver& ui, const Step& step, const Challenge& challenge) {
    WAIT_UNTIL(shown(ui, "outcome") != "Checking…");
    QVERIFY(!shown(ui, "outcome").startsWith("Solved"));
    const Scenario solved = with(step.present(), challenge.solution);
    for (const std::string& slider : step.panels.sliders) {
        ui.tabTo(QString::fromStdString(slider + " value"));
        ui.type(QString::number(solved.valueOf(figureNamed(slider, solved)->setting)));
    }
    WAIT_UNTIL(shown(ui, "outcome").startsWith("Solved"));
}

void answerRightly(WindowDriver& ui, const Prediction& prediction) {
    if (const auto& choices = prediction.choices; !choices.empty()) {
        ui.press(static_cast<Qt::Key>(
            Qt::Key_1 + (std::ranges::find(choices, prediction.answer) - choices.begin())));
    } else {
        ui.tabTo("estimate");
        ui.type(QString::fromStdString(prediction.answer));
    }
}

/// At the first step after the title slide.
struct InLesson : WindowDriver {
    explicit InLesson(const std::string& name, int steps = 1) : WindowDriver(name) {
        workspace().getScriptedSession()->moveBySteps(steps);
        waitForFrames(2);
    }
};

/// By `check` the long run bears a statement out; here it must be what the flow on the stage has.
void verifyStatements(WindowDriver& ui, const Step& step) {
    const Scenario& onStage = ui.playback().scenario();
    const Estimate longRun = longRunOf(onStage);
    for (const QuotedFigure& quote : step.text.quotes) {
        if (const auto stated = quote.figure.parse(quote.stated)) {
            VERIFY_CONTAINS(shown(ui, "step text"), QString::fromStdString(quote.stated));
            COMPARE_WITHIN(quote.figure.inLongRun(longRun, onStage).value_or(-1), *stated, 0.025);
        }
    }
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void theWholeCoursePlaysByKeyboard() {
        WindowDriver ui("lesson-1", {1024, 768}, true);
        const LessonPlayer& lessonPlayer = ui.workspace().getLessonPlayer();
        const std::vector<Example> course = sampleEvery(5, builtInLessons());
        if (!isValidating()) {
            ui.workspace().getLessonSession()->playCourse(mapped<QStringList>(
                course, [](const Example& lesson) { return QString::fromUtf8(lesson.name); }));
        }
        int steps = 0;
        for (const Example& entry : course) {
            for (const Step& step : loadLesson(entry.source()).value_or(Lesson{}).steps) {
                QCOMPARE(ui.text("step title"), QString::fromStdString(step.title));
                QVERIFY(!shown(ui, "step text").contains(QRegularExpression("[{}*`]")));
                // A thirty-fifth of the screen's height reads from the back of a room.
                QVERIFY2(ui.item("step text").property("fittedSize").toInt() >= 22,
                         step.title.c_str());
                verifyStatements(ui, step);
                if (step.isAt(Prediction::Beat::answered)) {
                    WAIT_UNTIL(shown(ui, "outcome").contains(u'✓'));
                } else if (step.prediction && step.isAt(Prediction::Beat::asked)) {
                    answerRightly(ui, *step.prediction);
                } else if (step.challenge) {
                    solve(ui, step, *step.challenge);
                }
                ui.press(++steps % 2 == 0 ? Qt::Key_Space : Qt::Key_PageDown);
            }
        }
        QVERIFY(!(lessonPlayer.index() + 1 < lessonPlayer.count() ||
                  !lessonPlayer.neighbour(1).empty()));
    }

    void aRevealIsWatchedFirstAndAnsweredWhenThePictureAgrees() {
        InLesson ui("lesson-5", 3);
        ui.click("answer 2");
        ui.click("next step");
        QCOMPARE(shown(ui, "step text"), "Watch what happens: WIP 6 → 12");
        QCOMPARE(shown(ui, "outcome"), "You said 12 s");
        QVERIFY(ui.text("speed badge").endsWith("× speed") &&
                ui.workspace().getPlaybackController()->getSpeed() > 1);
        ui.click("next step");
        QCOMPARE(shown(ui, "outcome"), "You said 12 s ✗ · The answer is 24 s");
        QCOMPARE(ui.text("Lead time"), "24 s");
    }

    void anEstimateIsRightWithinATenth() {
        for (const auto& [typed, said] : {std::pair{"4,3", "4.3 s ✓"}, {"4500 ms", "4500 ms ✗"}}) {
            InLesson ui("lesson-5", 6);
            ui.typeInto("estimate", typed);
            ui.workspace().getScriptedSession()->moveBySteps(2);
            QCOMPARE(shown(ui, "outcome"), QString("You said %1 · The answer is 4 s").arg(said));
        }
    }

    void theClassesVotesAreTallied() {
        InLesson ui("lesson-2", 3);
        ui.press(Qt::Key_F5);
        WAIT_UNTIL(ui.window().visibility() == QWindow::FullScreen);
        for (const Qt::Key key : {Qt::Key_2, Qt::Key_0, Qt::Key_3, Qt::Key_4, Qt::Key_3}) {
            ui.press(key);
        }
        QVERIFY(ui.text("answer 3 text").endsWith("×2"));
        ui.workspace().getScriptedSession()->moveBySteps(2);
        QCOMPARE(shown(ui, "outcome"), "2 of 3 were right · The answer is 1/s");
    }

    void theStopwatchGivesAnItemsLeadTime() {
        InLesson ui("lesson-5");
        ui.workspace().getPlaybackController()->setSpeed(20);
        ui.press(Qt::Key_I);
        WAIT_UNTIL(ui.text("stopwatch").endsWith(" took 12 s"));
    }

    void aStepShowsTheChartsOfExplore() {
        WindowDriver ui(fileWith("[[step]]\ntitle='A'\ntext='a'\nscenario='slow-consumer'\nsliders="
                                 "['wip','Consumer.max_forks']\ncharts=['sweep','limits']\n"
                                 "[[step]]\ntitle='B'\ntext='b'\ncharts=['cumulative','lead_times',"
                                 "'states','forks','follow','heat_map']")
                            .toStdString());
        const auto drawn = [&] {
            return ui
                .items([](QQuickItem* item) {
                    return item->objectName().startsWith("plot ") && item->objectName() != "plot ";
                })
                .size();
        };
        WAIT_UNTIL(drawn() == 2);
        ui.item("plot What each resource allows, items/s");
        ui.press(Qt::Key_PageDown);
        WAIT_UNTIL(drawn() == 6);
    }

    void aStepIsAlwaysTheSameHoweverItIsReached() {
        const QString lesson =
            "[[step]]\ntitle='A'\ntext='a'\nscenario='six-stages'\nsliders='wip'\n"
            "[[step]]\ntitle='B'\ntext='{completed} done'\nset={wip=1}\npaused=true\n"
            "[[step]]\ntitle='C'\ntext='c'\nset={wip=9}\n";
        WindowDriver ui(fileWith(lesson.toUtf8()).toStdString());
        ui.press(Qt::Key_PageDown);
        const auto rehearsed = stateOf(ui.playback());
        QCOMPARE(ui.playback().now(), 20 * oneSecond);
        QCOMPARE(shown(ui, "step text"),
                 QString("%1 done").arg(runFile("six-stages", "--until 20s")["completed"].toInt()));

        ui.press(Qt::Key_PageDown);
        ui.dragSlider("wip", 3);
        ui.press(Qt::Key_PageUp);
        QCOMPARE(stateOf(ui.playback()), rehearsed);

        ui.press(Qt::Key_L);
        ui.click("all sliders");
        ui.dragSlider("Receive.max_forks", 5);
        ui.click("examples");
        ui.click("A chain of three");
        QCOMPARE(ui.workspace().getDocumentController()->getTitle(), "A chain of three");
        ui.click("script");
        QCOMPARE(stateOf(ui.playback()), rehearsed);
    }

    void textLoadsNothingAndShowsNoMarkup() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        const QString url = QString("http://127.0.0.1:%1/a.png").arg(server.serverPort());
        WindowDriver ui(
            fileWith(QString("[[step]]\ntitle='<b>T</b>'\nscenario='chain'\n"
                             "text='A ![picture](%1) [link](%1) <img src=\"%1\"> **b**'")
                         .arg(url)
                         .toUtf8())
                .toStdString());
        ui.waitForFrames(20);
        QCOMPARE(shown(ui, "step text").simplified(),
                 QString("A link <img src=\"%1\"> b").arg(url));
        QCOMPARE(ui.text("step title"), "<b>T</b>");
        QVERIFY(!server.hasPendingConnections());
    }

    void presentingShowsOnlyTheStepsControls() {
        InLesson ui("lesson-2");
        const auto controls = [&] {
            return ui.items([](QQuickItem* item) {
                return item->inherits("QQuickSlider") || item->inherits("QQuickButton");
            });
        };
        QVERIFY(controls().size() > 10);
        ui.press(Qt::Key_F5);
        WAIT_UNTIL(ui.window().visibility() == QWindow::FullScreen);
        QCOMPARE(controls(), {&ui.item("wip")});
        ui.press(Qt::Key_B);
        const QImage blank = ui.window().grabWindow();
        QVERIFY(ui.workspace().getPlaybackController()->isPaused() &&
                blank.pixelColor(40, 30) == Qt::black);
        ui.press(Qt::Key_B);
        QVERIFY(!ui.workspace().getPlaybackController()->isPaused());

        ui.press(Qt::Key_D);
        ui.drag({100, 400}, {300, 400});
        QCOMPARE(ui.window().grabWindow().pixelColor(200, 400), Palette::light().danger);
        ui.press(Qt::Key_D);

        // The clicker goes on working after a slider has been used.
        ui.dragSlider("wip", 4);
        ui.press(Qt::Key_PageDown);
        QCOMPARE(ui.text("step number"), "3 of 12");
        ui.press(Qt::Key_L);
        ui.waitForFrames(3);
        QVERIFY(WindowDriver::centreOf(ui.item("script")).x() <
                ui.item("sliders").mapToScene({}).x());
        ui.press(Qt::Key_Escape);
        WAIT_UNTIL(controls().size() > 10);
    }

    void theNotesHaveAWindowOfTheirOwn() {
        InLesson ui("lesson-2");
        ui.press(Qt::Key_N);
        auto* notes = ui.window().findChild<QQuickWindow*>("notes window");
        QVERIFY(QTest::qWaitForWindowExposed(notes, 60'000));
        notes->requestActivate();
        WAIT_UNTIL(notes->activeFocusItem() != nullptr);
        const bool wasPaused = ui.workspace().getPlaybackController()->isPaused();
        QTest::keyClick(notes, Qt::Key_Z);
        QCOMPARE(ui.workspace().getPlaybackController()->isPaused(), !wasPaused);
        QTest::keyClick(notes, Qt::Key_PageDown);
        QCOMPARE(ui.text("step title"), "One tray");
        WAIT_UNTIL(notes->findChild<QObject*>("notes text")
                       ->property("plainText")
                       .toString()
                       .startsWith("Follow the tray"));
        QCOMPARE(notes->findChild<QObject*>("next title")->property("text"), "Next: A second tray");
        WAIT_UNTIL(notes->findChild<QObject*>("elapsed")->property("text") != "00:00");
    }

    void aLessonResumesUnlessItWasPresented() {
        InLesson ui("lesson-5", 3);
        ui.press(Qt::Key_3);
        ui.press(Qt::Key_F5);
        ui.press(Qt::Key_PageDown);
        WindowDriver later("lesson-5", {1600, 940}, false, [] { return 1e5; });
        QCOMPARE(later.workspace().getLessonPlayer().index(), 3);
        QCOMPARE(later.playback().now(), later.workspace().getLessonPlayer().step().start);
        later.press(Qt::Key_PageDown);
        WAIT_UNTIL(shown(later, "outcome") == "You said 24 s");
        WindowDriver inClass("lesson-5", {1600, 940}, true);
        QCOMPARE(inClass.workspace().getLessonPlayer().index(), 0);
    }

    void homeworkKeepsItsAnswersAndIsHandedIn() {
        const QString lesson = fileWith(twoWorkersLesson(true), "homework.toml");
        WindowDriver ui(lesson.toStdString());
        const auto pressEach = [&](std::initializer_list<Qt::Key> keys) {
            std::ranges::for_each(keys, [&](Qt::Key key) { ui.press(key); });
        };
        pressEach({Qt::Key_PageDown});
        QCOMPARE(ui.text("step number"), "1 of 7");
        pressEach({Qt::Key_1, Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageUp, Qt::Key_PageUp,
                   Qt::Key_0, Qt::Key_2, Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageDown});
        ui.typeInto("estimate", "2");
        pressEach({Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageDown});
        QVERIFY(ui.items([](QQuickItem* item) {
                      return item->objectName() == "solution" || item->objectName() == "notes";
                  }).empty());
        ui.typeInto("wip value", "2");
        ui.typeInto("wip value", "4");
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        pressEach({Qt::Key_PageUp, Qt::Key_PageDown});
        WAIT_UNTIL(shown(ui, "outcome").startsWith("Solved"));
        ui.click("hand in");
        WAIT_UNTIL(ui.item("student").hasActiveFocus());
        QCOMPARE(ui.text("answer count"), "You have answered 3 of 3 questions.");
        ui.type("Student 2");
        WindowDriver::chooseFile(lesson + ".json");
        VERIFY_CONTAINS(command({"mark", lesson, lesson + ".json"}).out,
                        ",Student 2,2,3,,0,0.5/s,1,2 s,1,Maker-Packer.wip = 2");
        ui.activate();
        ui.choose("Export a handout…");
        WindowDriver::chooseFile(lesson + ".pdf");
        WAIT_UNTIL(contentOf(lesson + ".pdf").startsWith("%PDF"));
    }
};

TEST_SUITE(LessonsTest)
#include "lessons_test.moc"
