#include "app/headless_workspace.h"
#include "support/suite.h"

using namespace kanbanflow;

class FileControllerTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }

    void unsavedEditsAreAskedAboutBeforeALessonReplacesThem() {
        const QString file = fileWith(chain({"", ""}, "wip=2").toUtf8());
        HeadlessWorkspace workspace(file);
        workspace.setWip(4);
        workspace.getSession()->setMode(Session::Explore);
        workspace.open("lesson-1");
        QVERIFY(!workspace.getSession()->isScripted());
        workspace.answer("Save");
        QCOMPARE(loadScenario(file.toStdString()).graph.links[0].trays, 4);
        QVERIFY(workspace.getSession()->isScripted());
        QCOMPARE(workspace.getSession()->getMode(), Session::Run);
    }

    void aFlowWithAnErrorIsSavedOnlyIfTheUserAgrees() {
        const QByteArray original = chain({"", "", ""}).toUtf8();
        const QString file = fileWith(original);
        HeadlessWorkspace workspace(file);
        workspace.getSession()->edit({}, [](const std::string& text) { return link(text, 2, 1); });
        workspace.getFiles()->save();
        VERIFY_CONTAINS(workspace.getPrompts()->getQuestion(), "closes a cycle");
        workspace.answer("Keep editing");
        QCOMPARE(contentOf(file), original);
        workspace.getFiles()->save();
        workspace.answer("Save anyway");
        QVERIFY(contentOf(file) != original && !workspace.getFiles()->hasUnsavedEdits());
    }

    void aFileThatDoesNotLoadCanBeRepairedInTheEditor() {
        HeadlessWorkspace workspace("chain");
        workspace.open(fileWith(graph({"a", "b"}, {"a b", "b a"}).toUtf8()));
        QVERIFY(workspace.getPrompts()->canRepair() &&
                !workspace.getPlaybackController()->isSketching());
        workspace.getPrompts()->repair();
        QCOMPARE(workspace.getSession()->getKind(), SessionKind::invalidFlow);
        QCOMPARE(workspace.getPrompts()->getError(), "");
    }
};

TEST_SUITE(FileControllerTest)
#include "file_controller_test.moc"
