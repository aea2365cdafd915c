#include "app/headless_workspace.h"
#include "support/suite.h"

using namespace kanbanflow;

class FlowSessionTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }

    void slidersEditsAndUndoKeepTheDocumentAndTheRunAlike() {
        HeadlessWorkspace workspace("one-to-one");
        Session& session = *workspace.getSession();
        workspace.advanceClock(3);
        const Nanos now = workspace.getPlayback().now();
        workspace.setWip(5);
        QCOMPARE(workspace.getWips(), std::pair(5, 5));
        QCOMPARE(workspace.setKey(Scope::link, "wip", "7"), "");
        QCOMPARE(workspace.getWips(), std::pair(7, 7));
        session.undo();
        QCOMPARE(workspace.getWips(), std::pair(5, 5));
        session.undo();
        QCOMPARE(workspace.getWips(), std::pair(2, 2));
        QCOMPARE(workspace.getPlayback().now(), now);
        session.redo();
        session.restart();
        QCOMPARE(workspace.getWips(), std::pair(5, 5));
        QCOMPARE(workspace.getPlayback().now(), 0);
    }

    void aFlowThatCannotRunCanOnlyBeEdited() {
        HeadlessWorkspace workspace("chain");
        Session& session = *workspace.getSession();
        const PlaybackController& playback = *workspace.getPlaybackController();
        session.edit({}, [](const std::string& text) { return link(text, 2, 1); });
        session.setMode(Session::Run);
        QVERIFY(playback.isSketching());
        QCOMPARE(session.getMode(), Session::Edit);
        session.undo();
        session.setMode(Session::Run);
        QVERIFY(!playback.isSketching() && !playback.isPaused());
        QCOMPARE(session.getMode(), Session::Run);
    }

    void whileRecordingSlidersMakeCuesAndLeaveTheFlowAlone() {
        HeadlessWorkspace workspace("one-to-one");
        workspace.getPlaybackController()->setSpeed(1);
        workspace.getSession()->setMode(Session::Record);
        workspace.getFlowSession()->startRecording();
        workspace.advanceClock(4);
        workspace.setWip(5);
        workspace.getSession()->setMode(Session::Run);
        QCOMPARE(workspace.getWips(), std::pair(2, 5));
        QCOMPARE(workspace.getDocument().scenario().cues.back(),
                 (Cue{{2 * oneSecond, {{Knob::trays, 0, 5}}}}));
    }

    void aSettingThatAFileMayNotHaveIsRejected_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<Setting>("setting");
        QTest::addColumn<QString>("reason");
        const QString pair = graph({"a", "b", "c join='pair'"}, {"a c", "b c"});
        QTest::newRow("a limit in flight beside a pair")
            << pair << Setting{Knob::maxInFlight, none, 6} << "max_in_flight";
        QTest::newRow("a batch at a pair") << pair << Setting{Knob::batch, 2, 2} << "batches";
        QTest::newRow("the only exit of a loop")
            << graph({"a", "b", "c"}, {"a b", "b c", "b b loop=true"})
            << Setting{Knob::weight, 1, 0} << "no way out";
    }

    void aSettingThatAFileMayNotHaveIsRejected() {
        QFETCH(const QString, flow);
        QFETCH(const Setting, setting);
        QFETCH(const QString, reason);
        HeadlessWorkspace workspace(fileWith(flow.toUtf8()));
        QVERIFY(!workspace.getSession()->moveSliders({setting}));
        VERIFY_CONTAINS(workspace.getPrompts()->getError(), reason);
        workspace.getSession()->applyFix({setting});
        QVERIFY(!workspace.getFiles()->hasUnsavedEdits());
        QVERIFY(workspace.getPlayback().scenario().valueOf(setting) != setting.value);
    }
};

TEST_SUITE(FlowSessionTest)
#include "flow_session_test.moc"
