#include "app/headless_workspace.h"
#include "support/suite.h"

#include <QSignalSpy>

using namespace kanbanflow;

class PlaybackControllerTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { HeadlessWorkspace::isolateSettings(); }

    void theFlowKeepsTheTimeOfTheClockThatIsPassedIn() {
        HeadlessWorkspace workspace("one-to-one");
        // The example is paced at half speed.
        workspace.getPlaybackController()->setSpeed(4);
        workspace.advanceClock(5);
        // Two steps of 1 s each: the first item ends at 2 s, and then one a second.
        QCOMPARE(workspace.getPlayback().now(), 10 * oneSecond);
        QCOMPARE(workspace.getPlayback().moment().rules().counts().completed, 9);
    }

    void eachSignalAnnouncesOnlyItsOwnProperties() {
        HeadlessWorkspace workspace("one-to-one");
        PlaybackController* playback = workspace.getPlaybackController();
        const QSignalSpy transport(playback, &PlaybackController::transportChanged);
        const QSignalSpy speed(playback, &PlaybackController::speedChanged);
        const QSignalSpy history(workspace.getSession(), &Session::historyChanged);
        const auto getCounts = [&] {
            return QList{transport.count(), speed.count(), history.count()};
        };
        workspace.advanceClock(3);
        QCOMPARE(getCounts(), (QList<qsizetype>{0, 0, 0}));
        playback->setSpeed(2);
        QCOMPARE(getCounts(), (QList<qsizetype>{0, 1, 0}));
        playback->setPaused(true);
        QCOMPARE(getCounts(), (QList<qsizetype>{1, 1, 0}));
        workspace.setWip(3);
        QCOMPARE(getCounts(), (QList<qsizetype>{1, 1, 1}));
    }

    void aWhatIfTakesBackLaterMovesAndDroppingItRestoresThem() {
        HeadlessWorkspace workspace("one-to-one");
        workspace.advanceClock(10);
        workspace.setWip(5);
        workspace.advanceClock(10);
        workspace.getPlaybackController()->seek(oneSecond);
        workspace.getComparison()->branch();
        QCOMPARE(workspace.getWips(), std::pair(2, 2));
        workspace.setWip(1);
        workspace.getComparison()->dropBranch();
        QCOMPARE(workspace.getWips().first, 5);
    }
};

TEST_SUITE(PlaybackControllerTest)
#include "playback_controller_test.moc"
