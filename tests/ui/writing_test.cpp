// Writes a lesson in the window, as a teacher would.

#include "support/command.h"
#include "support/homework.h"
#include "support/window_driver.h"

#include <QJsonDocument>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace kanbanflow;

namespace {

struct Writing : WindowDriver {
    explicit Writing(const std::string& flow = "one-to-one") : WindowDriver(flow) {
        click("lessons");
        click(workspace().getLessonPlayer().isOpen() ? "change lesson" : "write lesson");
    }

    const Lesson& lesson() { return workspace().getLessonPlayer().lesson(); }
    void typeOnSlide(const QString& words) {
        click("slide words");
        press(Qt::Key_A, Qt::ControlModifier);
        for (const QChar letter : words) {
            QTest::keyClick(&window(), letter.toLatin1());
        }
    }
    void saveAs(const QString& file) {
        press(Qt::Key_S, Qt::ControlModifier);
        chooseFile(file);
        activate();
    }
};

} // namespace

class WritingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }

    void aLessonIsWrittenSavedAndListed() {
        const QTemporaryDir folder;
        Writing ui;
        ui.typeInto("lesson title", "Taking <b>turns</b>");
        ui.click("step 2");
        WAIT_UNTIL(ui.workspace().getLessonPlayer().index() == 1);
        ui.click("All sliders");
        ui.typeInto("Producer-Consumer.wip value", "1");
        ui.typeInto("slide title", "One tray");
        // Typing has left the slider where it was.
        ui.click("capture step");
        QCOMPARE(ui.lesson().steps[2].present().graph.links[0].trays, 1);
        ui.typeInto("Producer-Consumer.wip value", "2");
        ui.click("add prediction");
        WAIT_UNTIL(ui.lesson().steps.size() == 5);
        ui.typeOnSlide("What will a second tray give?");
        // What is being typed is saved too.
        ui.saveAs(folder.filePath("turns.toml"));
        QVERIFY(!ui.workspace().getFiles()->hasUnsavedEdits());
        QCOMPARE(command({"check", folder.filePath("turns.toml")}).status, 0);
        ui.click("close lesson");
        QVERIFY(!ui.workspace().getAuthoringSession()->isActive());
        QCOMPARE(ui.lesson().steps[2].text.pieces.front(), "What will a second tray give?");
        ui.click("lessons");
        QVERIFY(ui.item("Taking <b>turns</b>").isEnabled());
    }

    void eachStepKeepsItsOwnWordsAndTypingGoesOnInASlider() {
        Writing ui;
        ui.typeOnSlide("First.");
        ui.click("step 2");
        WAIT_UNTIL(ui.workspace().getLessonPlayer().index() == 1);
        QCOMPARE(ui.text("slide words"), "");
        ui.click("All sliders");
        ui.typeOnSlide("Second.");
        ui.typeInto("Producer-Consumer.wip value", "5");
        WAIT_UNTIL(ui.rules().link(0).limit == 5);
        ui.click("step 1");
        WAIT_UNTIL(ui.workspace().getLessonPlayer().index() == 0);
        QCOMPARE(ui.text("slide words"), "First.");
        QCOMPARE(ui.lesson().steps[1].text.pieces.front(), "Second.");
    }

    void textThatIsStillBeingTypedIsInTheCrashCopy() {
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                          "/unsaved");
        const auto readPendingText = [&] {
            const QByteArray copy =
                contentOf(copies.filePath(copies.entryList({"*.json"}).value(0)));
            return QByteArray::fromBase64(
                QJsonDocument::fromJson(copy)["pendingText"].toString().toLatin1());
        };
        Writing ui;
        for (const char* field : {"slide words", "slide title", "lesson title", "key notes"}) {
            ui.click(field);
            ui.press(Qt::Key_Q);
            ui.press(Qt::Key_X);
            WAIT_UNTIL(readPendingText().contains("qx"));
            // That commits it, and Undo takes it out again.
            ui.click("capture step");
            ui.workspace().getSession()->undo();
            ui.workspace().getSession()->undo();
            WAIT_UNTIL(readPendingText().isEmpty());
        }
    }

    void aWrongNumberIsFoundAndUndone() {
        Writing ui;
        ui.click("next step");
        ui.typeOnSlide("It gives {throughput = 7/s}.");
        ui.press(Qt::Key_Escape);
        WAIT_UNTIL(ui.text("finding").contains("the engine gives 1"));
        ui.click("undo edit");
        WAIT_UNTIL(ui.text("finding").contains("hold"));
        QVERIFY(!ui.workspace().getFiles()->hasUnsavedEdits());
    }

    void wordsWithAnUnknownFigureAreKept() {
        Writing ui;
        ui.typeOnSlide("A {{long}} thought on {thruput} and {wip}.");
        ui.click("next step");
        QCOMPARE(ui.lesson().steps[0].text.pieces.front(), "A {long} thought on {thruput} and ");
        QCOMPARE(ui.lesson().steps[0].text.quotes.size(), 1);
        WAIT_UNTIL(ui.text("finding").contains("Step 1 has a problem"));
    }

    void aBuiltInLessonIsCopiedAndItsChangesAreNotLostUnasked() {
        Writing ui("lesson-3");
        const std::string second = ui.lesson().steps[1].title;
        ui.click("step down");
        QCOMPARE(ui.lesson().steps[0].title, second);
        ui.click("close lesson");
        VERIFY_CONTAINS(ui.workspace().getPrompts()->getQuestion(), "The bottleneck");
        ui.workspace().getPrompts()->answer(1);
        QVERIFY(!ui.workspace().getAuthoringSession()->isActive());
    }

    void theTitleCanBeTypedOnTheStepWhereTheEditorOpens() {
        WindowDriver ui("lesson-3");
        ui.click("next step");
        ui.click("lessons");
        ui.click("change lesson");
        ui.typeInto("slide title", "Mine");
        QCOMPARE(ui.workspace().getLessonPlayer().step().title, "Mine");
        const QQuickItem& title = ui.item("slide title");
        QVERIFY(title.width() > 300 && title.x() + title.width() <= ui.item("previous step").x());
    }

    void homeworkFromSomeoneElseStaysClosed() {
        WindowDriver ui(fileWith(twoWorkersLesson(true), "homework.toml").toStdString());
        ui.click("lessons");
        QVERIFY(!ui.item("change lesson").isEnabled());
    }

    void chosenLessonsLeadOnToEachOther() {
        WindowDriver ui("one-to-one");
        ui.click("lessons");
        ui.click("course");
        ui.click("3. The bottleneck");
        ui.click("1. " + QString::fromStdString(
                             loadLesson(sourceNamed("lesson-1")).value_or(Lesson{}).title));
        ui.click("play course");
        const LessonPlayer& player = ui.workspace().getLessonPlayer();
        QCOMPARE(player.source().name, "lesson-3");
        ui.workspace().getScriptedSession()->moveBySteps(player.count() - 1);
        ui.press(Qt::Key_PageDown);
        QCOMPARE(player.source().name, "lesson-1");
        QCOMPARE(player.neighbour(1), "");
    }
};

TEST_SUITE(WritingTest)
#include "writing_test.moc"
