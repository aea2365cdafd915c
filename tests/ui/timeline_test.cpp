#include "support/fixtures.h"
#include "support/suite.h"
#include "support/window_driver.h"

using namespace kanbanflow;

namespace {

/// With one tray an item completes every 2 s. It is paused at 2 minutes or a little later.
struct History : WindowDriver {
    explicit History(const std::string& flow =
                         fileWith(chain({"time=1", "time=1"}, "wip=1").toUtf8()).toStdString())
        : WindowDriver(flow) {
        press(Qt::Key_Space);
        press(Qt::Key_S);
    }

    void dragTimeline(double place) {
        const QQuickItem& bar = item("timeline");
        drag(centreOf(*bar.property("handle").value<QQuickItem*>()),
             bar.mapToScene({place * bar.width(), bar.height() / 2}).toPoint());
    }
    Nanos now() { return playback().now(); }
};

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void draggingTheTimelineShowsThatMoment() {
        History ui;
        const Nanos end = ui.now();
        QVERIFY(end >= 120 * oneSecond);
        QCOMPARE(ui.text("Throughput"), "0.500 /s");
        ui.dragTimeline(0.5);
        COMPARE_WITHIN(toSeconds(ui.now()), toSeconds(end) / 2, 0.02);
        QCOMPARE(ui.text("Completed").toLongLong(), ui.now() / (2 * oneSecond));
        QCOMPARE(ui.text("clock"), "Replay");

        ui.press(Qt::Key_Comma);
        const Nanos event = ui.now();
        ui.press(Qt::Key_Comma);
        QCOMPARE(ui.now(), event - oneSecond);
        ui.press(Qt::Key_Period);
        QCOMPARE(ui.now(), event);
        ui.press(Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(ui.now(), end);
        QCOMPARE(ui.text("clock"), "Real threads");
    }

    void aSliderInThePastShowsBothFutures() {
        History ui;
        const Nanos end = ui.now();
        ui.dragTimeline(0.25);
        ui.dragSlider("a-b.wip", 2);
        QVERIFY(ui.item("rival stage").width() > 300);
        QCOMPARE(ui.text("clock"), "Virtual clock");
        ui.press(Qt::Key_S);
        QCOMPARE(ui.text("Throughput"), "1.00 /s");
        QCOMPARE(ui.workspace().getPlaybackController()->getPair().getBaseline()->now(), ui.now());
        QCOMPARE(ui.workspace()
                     .getPlaybackController()
                     ->getPair()
                     .getBaseline()
                     ->moment()
                     .figures.throughputPerSecond,
                 0.5);

        ui.click("Explore");
        ui.click("Run");
        ui.click("drop branch");
        QCOMPARE(ui.document().scenario().graph.links[0].trays, 1);
        QCOMPARE(ui.text("a-b.wip value"), "1");
        QVERIFY(ui.playback().timeline().end() >= end);

        ui.press(Qt::Key_End, Qt::ControlModifier);
        ui.dragSlider("a.max_forks", 4);
        ui.dragTimeline(0.1);
        ui.click("what if");
        QCOMPARE(ui.document().scenario().graph.nodes[0].maxForks, 1);
        ui.dragSlider("a-b.wip", 3);
        ui.click("keep branch");
        QCOMPARE(ui.text("a-b.wip value"), "3");
        QVERIFY(ui.playback().timeline().end() < end);
        QCOMPARE(ui.text("clock"), "Real threads");
    }

    void aCompiledFlowOnlyRewinds() {
        History ui("procedural");
        const Nanos end = ui.now();
        ui.dragTimeline(0.5);
        QVERIFY(ui.now() < end && !ui.item("what if").isEnabled());
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[1].line(0).center()));
        ui.dragSlider("reader.max_forks", 2);
        QCOMPARE(ui.now(), end);
        QCOMPARE(ui.rules().node(1).maxForks, 2);
    }

    void aRunawayHasNoSteadyState() {
        WindowDriver ui("uncoordinated");
        WAIT_UNTIL(!ui.text("verdict").isEmpty());
        ui.click("skip");
        VERIFY_CONTAINS(ui.text("notice"), "no steady state");
    }
};

TEST_SUITE(TimelineTest)
#include "timeline_test.moc"
