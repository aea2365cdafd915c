#include "app/headless_workspace.h"
#include "authoring/step_fields.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QStandardPaths>

using namespace kanbanflow;

namespace {

QString writeLinkedLesson() {
    fileWith(graph({"Mix", "Oven"}, {"Mix Oven"}).toUtf8(), "bakery.toml");
    return fileWith("[[step]]\ntitle = 'a'\nscenario = 'bakery.toml'\nhighlight = ['Oven']\ntext = "
                    "'old words'\n",
                    "linked.toml");
}

void renameOven() { fileWith(graph({"Mix", "Kiln"}, {"Mix Kiln"}).toUtf8(), "bakery.toml"); }

QString enterField(HeadlessWorkspace& workspace, LessonKey key, const std::string& input) {
    return workspace.getAuthoringSession()->editLesson([&](const SourceFile& lesson) {
        return applyFieldInput(lesson, workspace.getLessonPlayer().step(), key, input);
    });
}

} // namespace

class AuthoringSessionTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }

    void undoAppliesToTheLessonAndShowsTheStepThatChanged() {
        HeadlessWorkspace workspace("one-to-one");
        AuthoringSession& session = *workspace.getAuthoringSession();
        session.createLesson();
        session.moveBySteps(1);
        QCOMPARE(enterField(workspace, LessonKey::title, "Mine"), "");
        session.moveBySteps(-1);
        session.undo();
        QCOMPARE(workspace.getLessonPlayer().index(), 1);
        QCOMPARE(workspace.getLessonPlayer().step().title, "New step");
        QVERIFY(!session.canUndo() && session.canRedo());
    }

    void editingAndSavingGoOnAfterANamedFlowHasChanged() {
        const QString file = writeLinkedLesson();
        HeadlessWorkspace workspace(file);
        workspace.getAuthoringSession()->editOpenLesson();
        renameOven();
        QCOMPARE(enterField(workspace, LessonKey::text, "new words"), "");
        VERIFY_CONTAINS(workspace.getPrompts()->getError(), "Oven");
        workspace.getFiles()->save();
        workspace.answer("Save anyway");
        VERIFY_CONTAINS(contentOf(file), "new words");

        // Without the stale name, the lesson takes the new flow.
        QCOMPARE(enterField(workspace, LessonKey::highlight, "Oven"), "");
        QCOMPARE(workspace.getPrompts()->getError(), "");
        QCOMPARE(workspace.getPlayback().scenario().graph.nodes[1].name, "Kiln");
        workspace.getSession()->undo();
        QCOMPARE(workspace.getPlayback().scenario().graph.nodes[1].name, "Oven");
    }

    void theCrashCopyHasWhatIsBeingTypedAndTheFlowsThatItNeeds() {
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                          "/unsaved");
        {
            HeadlessWorkspace workspace(writeLinkedLesson());
            workspace.getAuthoringSession()->editOpenLesson();
            renameOven();
            workspace.getFiles()->setPendingEdit(
                [step = workspace.getLessonPlayer().step()](const std::string& text) {
                    return previewFieldInput(text, step, LessonKey::text, "half a {thou");
                });
            QTRY_VERIFY_WITH_TIMEOUT(!copies.entryList({"*.json"}).empty(), getTimeoutMs());
            // A copy without a lock is what a crash leaves.
            QVERIFY(QFile::copy(copies.filePath(copies.entryList({"*.json"}).front()),
                                copies.filePath("crashed.json")));
        }
        HeadlessWorkspace workspace("chain");
        workspace.answer("Restore");
        QCOMPARE(workspace.getSession()->getKind(), SessionKind::authoring);
        QCOMPARE(workspace.getLessonPlayer().step().text.pieces.front(), "half a {thou");
        QVERIFY(workspace.getFiles()->hasUnsavedEdits());
    }
};

TEST_SUITE(AuthoringSessionTest)
#include "authoring_session_test.moc"
