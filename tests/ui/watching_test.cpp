// Watches a real program in the window.

#include "support/fixtures.h"
#include "support/waiting.h"
#include "support/window_driver.h"

#include <QTemporaryDir>

using namespace kanbanflow;

namespace {

struct Watching : WindowDriver {
    explicit Watching(const std::string& name)
        : WindowDriver("one-to-one"),
          program(std::make_shared<WatchedProgram>(WatchedProgram::Options{{WATCHED, name}})) {
        std::ignore = QTest::qWaitFor([&] { return !program->flows().empty(); }, getTimeoutMs());
        workspace().getWatchSession()->open(program);
    }

    std::shared_ptr<WatchedProgram> program;
};

} // namespace

class WatchingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }

    void theBestFixChangesTheProgram() {
        Watching ui("until two forks");
        const auto fixes = [&] {
            return ui.items([](QQuickItem* item) {
                return item->objectName() == "best fix" && item->isEnabled();
            });
        };
        WAIT_UNTIL(!fixes().empty());
        QVERIFY(ui.playback().moment().isLimitedBy(Bound::Type::forks, 1));
        // It goes on while the past is shown.
        ui.workspace().getPlaybackController()->setPaused(true);
        const Nanos shown = ui.playback().now();
        WAIT_UNTIL(ui.playback().timeline().end() > shown);
        QCOMPARE(ui.playback().now(), shown);
        WAIT_UNTIL(!fixes().empty());
        ui.click("best fix");
        VERIFY_CONTAINS(ui.workspace().getPrompts()->getQuestion(), "several threads");
        ui.workspace().getPrompts()->answer(0);
        WAIT_UNTIL(ui.program->exitStatus() == 0 &&
                   ui.workspace().getPlaybackController()->isOver());
        QCOMPARE(ui.rules().node(1).maxForks, 2);
    }

    void aCrashLeavesItsHistoryToRewindAndExport() {
        const QTemporaryDir folder;
        Watching ui("crash");
        WAIT_UNTIL(ui.workspace().getPlaybackController()->isOver());
        VERIFY_CONTAINS(QString::fromStdString(ui.playback().moment().ending.reason), "signal");
        const std::int64_t completed = ui.rules().counts().completed;
        ui.workspace().getPlaybackController()->seek(ui.playback().now() / 2);
        QVERIFY(ui.rules().counts().completed < completed);
        ui.click("Explore");
        ui.click("report");
        WindowDriver::chooseFile(folder.filePath("report.html"));
        WAIT_UNTIL(contentOf(folder.filePath("report.html")).contains("Add a worker to slow"));
    }

    void eachFlowCanBeChosen() {
        Watching ui("several");
        WAIT_UNTIL(ui.program->exitStatus() &&
                   ui.workspace().getWatchSession()->getFlowTitles().size() == 2);
        ui.workspace().getWatchSession()->setFlowIndex(1);
        WAIT_UNTIL(ui.rules().counts().completed == 60 && ui.playback().verdict() != nullptr);
        QVERIFY(ui.playback().moment().isLimitedBy(Bound::Type::forks, 2));
        ui.click("Explore");
        ui.click("Theory");
        ui.workspace().getWatchSession()->setFlowIndex(0);
        QCOMPARE(ui.rules().counts().completed, 8);
    }
};

TEST_SUITE(WatchingTest)
#include "watching_test.moc"
