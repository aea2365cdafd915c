#include "app/headless_workspace.h"
#include "support/suite.h"
#include "support/waiting.h"

using namespace kanbanflow;

class WatchSessionTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }

    void aSecondForkNeedsTheUsersConsentAndOpeningAFileEndsTheSession() {
        const auto program =
            std::make_shared<WatchedProgram>(WatchedProgram::Options{{WATCHED, "until two forks"}});
        QVERIFY(waitUntil([&] { return !program->flows().empty(); }));
        HeadlessWorkspace workspace("lesson-1");
        WatchSession& session = *workspace.getWatchSession();
        session.open(program);
        QVERIFY(!workspace.getLessonPlayer().isOpen());
        session.setMode(Session::Edit);
        QCOMPARE(session.getMode(), Session::Run);
        QVERIFY(!session.moveSliders({{Knob::time, 1, 5}}));
        QVERIFY(!session.moveSliders({{Knob::maxForks, 1, 2}}));
        workspace.answer("Give it more forks");
        QVERIFY(waitUntil([&] {
            workspace.advanceClock(0.01);
            return workspace.getPlaybackController()->isOver();
        }));
        QCOMPARE(workspace.getPlayback().moment().rules().node(1).maxForks, 2);
        workspace.open("chain");
        QVERIFY(!session.isActive() && session.getShownFlow() == nullptr);
    }
};

TEST_SUITE(WatchSessionTest)
#include "watch_session_test.moc"
