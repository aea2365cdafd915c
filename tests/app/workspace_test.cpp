#include "app/headless_workspace.h"
#include "support/suite.h"

#include <QSignalSpy>

using namespace kanbanflow;

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }

    void aChangeIsPublishedOnceAndOnlyWhenItIsComplete() {
        HeadlessWorkspace workspace("chain");
        workspace.getSession()->setMode(Session::Compare);
        const QSignalSpy starts(workspace.getPlaybackController(), &PlaybackController::started);
        const QSignalSpy comparisons(workspace.getComparison(), &ComparisonController::changed);
        connect(workspace.getPlaybackController(), &PlaybackController::started, [&] {
            QCOMPARE(workspace.getWips(), std::pair(2, 2));
            QVERIFY(workspace.getComparison()->isActive());
        });
        workspace.open("one-to-one");
        QCOMPARE(starts.count(), 1);
        QCOMPARE(comparisons.count(), 1);
    }

    void theActiveSessionSelectsTheEnabledActions() {
        HeadlessWorkspace workspace("chain");
        const auto getEnabled = [&] {
            QStringList names{"edit mode",    "record",       "write lesson",
                              "capture step", "export video", "export model"};
            names.removeIf(
                [&](const QString& name) { return workspace.getDisabledActions().contains(name); });
            return names;
        };
        const QSignalSpy changes(&workspace, &Workspace::actionsChanged);
        QCOMPARE(getEnabled(),
                 (QStringList{"edit mode", "record", "write lesson", "export video"}));
        workspace.open("lesson-1");
        QCOMPARE(getEnabled(), (QStringList{"edit mode", "write lesson", "export video"}));
        workspace.getAuthoringSession()->editOpenLesson();
        QCOMPARE(getEnabled(), (QStringList{"capture step", "export video"}));
        workspace.getSession()->setMode(Session::Edit);
        QCOMPARE(workspace.getSession()->getMode(), Session::Run);
        workspace.getFiles()->createNew();
        QCOMPARE(getEnabled(), QStringList());
        QCOMPARE(changes.count(), 3);
    }
};

TEST_SUITE(WorkspaceTest)
#include "workspace_test.moc"
