#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/waiting.h"
#include "support/window_driver.h"

#include <QChart>
#include <QSignalSpy>
#include <QTextDocumentFragment>
#include <QXYSeries>

using namespace kanbanflow;

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void itOpensMovingOnRealThreads() {
        WindowDriver ui(std::string(builtInExamples().front().name));
        QCOMPARE(ui.text("clock"), "Real threads");
        QCOMPARE(ui.rules().link(0).trays, 6);
        QCOMPARE(ui.rules().node(0).maxForks, 3);
        QCOMPARE(ui.rules().node(1).maxForks, 3);
        // A full tray is painted on its lane, and in a later frame further along it.
        const QLineF lane = ui.stage().layout().links[0].lanes.downstream;
        const QPoint from = ui.onStage(lane.p1() - QPointF(0, 16));
        const int length = ui.onStage(lane.p2()).x() - from.x();
        int last = length;
        const auto hasMovedOn = [&] {
            const QImage row = ui.window().grabWindow().copy(QRect(from, QSize(length, 1)));
            int x = length - 1;
            while (x >= 0 && row.pixelColor(x, 0) != Palette::light().seriesColor(0)) {
                --x;
            }
            return x >= 0 && std::exchange(last, x) < x;
        };
        QVERIFY(QTest::qWaitFor(hasMovedOn, getTimeoutMs()));
    }

    void draggingSlidersChangesTheRunningEngine() {
        WindowDriver ui("one-to-one");
        const QSignalSpy restarts(ui.workspace().getPlaybackController(),
                                  &PlaybackController::started);
        ui.dragSlider("speed", 7);
        QCOMPARE(ui.workspace().getPlaybackController()->getSpeed(), 25);
        WAIT_UNTIL(ui.text("Throughput") == "1.00 /s");

        ui.dragSlider("Producer-Consumer.wip", 1);
        WAIT_UNTIL(ui.rules().link(0).trays == 1 && ui.text("Throughput") == "0.500 /s");
        QCOMPARE(ui.text("change label"), "WIP 2 → 1");
        QVERIFY(ui.item("change mark").x() > 0 && ui.item("change mark").height() > 50);

        ui.dragSlider("Producer-Consumer.wip", 9);
        ui.dragSlider("Producer.max_forks", 4);
        ui.dragSlider("Consumer.max_forks", 4);
        WAIT_UNTIL(ui.rules().node(1).working == 4 && ui.text("Throughput") == "4.00 /s");

        // The last stop is ten times the time.
        ui.dragSlider("Consumer.time", ui.item("Consumer.time").property("to").toInt());
        WAIT_UNTIL(ui.text("Throughput") == "0.400 /s" && ui.text("Consumer.time value") == "10 s");
        ui.dragSlider("Consumer.cv", 10);
        WAIT_UNTIL(ui.playback().scenario().models[1].cv == 1);
        QCOMPARE(restarts.count(), 0);
    }

    void aChangeIsOnTheStageBeforeTheNextFrameEvenWhilePaused() {
        WindowDriver ui("six-stages");
        ui.click("clock");
        ui.click("play");
        // So that it does not matter how far the flow had got.
        ui.workspace().getPlaybackController()->seek(0);
        ui.workspace().getComparison()->branch();
        ui.workspace().getComparison()->end();
        QVERIFY(ui.playback().now() == 0 && ui.playback().isPaused());
        QCOMPARE(ui.text("clock"), "Virtual clock");
        ui.dragSlider("wip", 12);
        for (LinkId id = 0; id < 5; ++id) {
            const Frame frame = ui.frame();
            QVERIFY(frame.links[id].waiting.upstream >= 8);
        }
        ui.click("all sliders");
        ui.dragSlider("Receive-Decode.wip", 2);
        QCOMPARE(ui.text("wip value"), "mixed");
    }

    void slidersTakeKeysAndTypedValues() {
        WindowDriver ui("one-to-one");
        ui.dragSlider("Producer-Consumer.wip", 4);
        for (const auto& step : {std::pair{Qt::Key_Right, 5},
                                 {Qt::Key_Up, 6},
                                 {Qt::Key_Left, 5},
                                 {Qt::Key_End, 200},
                                 {Qt::Key_Home, 0}}) {
            ui.press(step.first);
            WAIT_UNTIL(ui.rules().link(0).limit == step.second);
        }
        WAIT_UNTIL(ui.text("notice").startsWith("Halted."));

        ui.typeInto("Producer-Consumer.wip value", "777");
        WAIT_UNTIL(ui.rules().link(0).trays == 777);
        ui.typeInto("Consumer.time value", "1,5 s");
        WAIT_UNTIL(ui.text("Consumer.time value") == "1.5 s");
        ui.typeInto("Consumer.time value", "200ms");
        ui.typeInto("Consumer.time value", "300");
        QCOMPARE(ui.text("Consumer.time value"), "300 ms");
        ui.typeInto("Consumer.max_forks value", "many");
        VERIFY_CONTAINS(ui.text("Consumer.max_forks problem"),
                        R"("maxForks" must be a whole number)");
        QCOMPARE(ui.text("Consumer.max_forks value"), "1");
    }

    void spacePausesAndDotSteps() {
        WindowDriver ui("one-to-one");
        ui.press(Qt::Key_Space);
        QVERIFY(ui.workspace().getPlaybackController()->isPaused());
        const Nanos next = (ui.playback().moment().now / oneSecond + 1) * oneSecond;
        ui.press(Qt::Key_Period);
        WAIT_UNTIL(ui.playback().moment().now == next);

        // Once the trays have come to rest, no more frames are drawn.
        WAIT_UNTIL(!ui.stage().isMoving());
        QSignalSpy frames(&ui.window(), &QQuickWindow::frameSwapped);
        // Asked only until it holds, since a verdict that comes late draws one more.
        QVERIFY(QTest::qWaitFor([&] { return !frames.wait(300); }, getTimeoutMs()));
    }

    void aClickedForkSaysWhyItWaitsAndCanBeStalled() {
        WindowDriver ui("kanban-3-3-6");
        ui.dragSlider("speed", 7);
        ui.dragSlider("Producer-Consumer.wip", 0);
        WAIT_UNTIL(ui.rules().link(0).trays == 0);
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[0].slot(1).center()));
        QCOMPARE(ui.text("fork title"), "Fork 2 of Producer: blocked");
        VERIFY_CONTAINS(ui.text("fork text"), "has WIP 0");

        ui.click("stall");
        ui.dragSlider("Producer-Consumer.wip", 6);
        WAIT_UNTIL(ui.rules().node(0).hung.size() == 1);
        QCOMPARE(ui.rules().job(ui.rules().node(0).hung.front()).fork, 1);
        QCOMPARE(ui.text("stall"), "Release this fork");
        ui.click("stall");
        WAIT_UNTIL(ui.rules().node(0).hung.empty());
    }

    void aSelectedForkGoesWithItsFlow() {
        WindowDriver ui("chain");
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[2].slot(0).center()));
        VERIFY_CONTAINS(ui.text("fork title"), "of Save");
        ui.drop(fileWith(chain({""}).toUtf8()));
        WAIT_UNTIL(
            ui.items([](QQuickItem* item) { return item->objectName() == "fork title"; }).empty());
    }

    void aDroppedFileOpensAndABadOneLeavesTheFlowRunning() {
        WindowDriver ui("one-to-one");
        ui.drop(
            fileWith("title = '<b>R&D</b>'\n[[node]]\nname = '<i>a'\ntime = 0.5", "good ü.toml"));
        QCOMPARE(ui.workspace().getDocumentController()->getTitle(), "<b>R&D</b>");
        const auto showingMarkup = ui.items([](QQuickItem* item) {
            return item->property("textFormat").isValid() &&
                   item->property("text").toString().contains(QRegularExpression("<b>R|<i>a"));
        });
        QVERIFY(showingMarkup.size() >= 2);
        for (const QQuickItem* item : showingMarkup) {
            QCOMPARE(item->property("textFormat").toInt(), Qt::PlainText);
        }
        ui.drop(fileWith("[[node]]\nname = 'a'\nmaxForks = 2"));
        VERIFY_CONTAINS(ui.text("notice"), R"(flow.toml:3:1: unknown key "maxForks")");
        const std::int64_t completed = ui.rules().counts().completed;
        WAIT_UNTIL(ui.rules().counts().completed > completed);
        QCOMPARE(ui.workspace().getDocumentController()->getTitle(), "<b>R&D</b>");
        ui.click("dismiss");
        QCOMPARE(ui.workspace().getPrompts()->getError(), "");
    }

    void everyExampleOpensFromTheMenuAndFitsASmallScreen() {
        WindowDriver ui("one-to-one", {1024, 768});
        const QRect screen(0, 0, 1024, 768);
        for (const Example& example : sampleEvery(4, builtInExamples())) {
            const QString title =
                QString::fromStdString(loadScenario(std::string(example.name)).title);
            ui.click("examples");
            QVERIFY2(screen.contains(WindowDriver::centreOf(ui.item(title))), qPrintable(title));
            ui.click(title);
            QCOMPARE(ui.workspace().getDocumentController()->getTitle(), title);
            ui.click("theme");
            ui.waitForFrames(2);
            const QRectF bounds = ui.stage().layout().bounds;
            QVERIFY(screen.contains(ui.onStage(bounds.topLeft())) &&
                    screen.contains(ui.onStage(bounds.bottomRight())));
            QCOMPARE(ui.cutTexts().join(", "), "");
        }
    }

    void theStageZoomsPansAndFits() {
        WindowDriver ui("chain");
        const auto width = [&] { return (ui.onStage({1000, 0}) - ui.onStage({0, 0})).x(); };
        const int fitted = width();
        const QPoint origin = ui.onStage({0, 0});
        ui.click("zoom in");
        COMPARE_WITHIN(width(), 1.25 * fitted, 0.01);
        const QPoint zoomed = ui.onStage({0, 0});
        ui.drag({600, 300}, {680, 340});
        QCOMPARE(ui.onStage({0, 0}) - zoomed, QPoint(80, 40));
        ui.press(Qt::Key_F);
        WAIT_UNTIL(ui.onStage({0, 0}) == origin && width() == fitted);
    }

    void aChartsLineIsWhereItsAxisSays() {
        WindowDriver ui("one-to-one");
        ui.dragSlider("speed", 7);
        // A lead time of 2 s, on an axis up to 3.
        const QQuickItem& plot = *ui.item("Lead time, s").findChild<QQuickItem*>("plot");
        QQuickItem& view = *plot.findChild<QQuickItem*>("chart view");
        QAbstractSeries* series = nullptr;
        QMetaObject::invokeMethod(&view, "series", Q_RETURN_ARG(QAbstractSeries*, series),
                                  Q_ARG(int, 0));
        auto* line = qobject_cast<QXYSeries*>(series);
        WAIT_UNTIL(line->count() > 3);
        const QPointF drawn =
            view.mapToItem(&plot, line->chart()->mapToPosition(line->points().last(), line));
        QCOMPARE(
            ui.item("Lead time, s").findChild<QQuickItem*>("axis top")->property("text").toString(),
            "3");
        COMPARE_WITHIN(drawn.y(), plot.height() / 3, 0.02);
    }

    void everyFigureHasATooltip() {
        WindowDriver ui("fast-producer");
        ui.click("play");
        for (const auto& [name, words] :
             {std::pair{"Throughput", "items are finished in a given time"},
              {"Lead time", "How long an item takes"},
              {"In flight", "not finished yet"},
              {"Completed", "all the way through"},
              {"Memory", "sizes of all the items"},
              {"time", "since the start"},
              {"clock", "is a thread"},
              {"Queue lengths", "Trays that wait"},
              {"Lead time, s", "from an item's start to its end"}}) {
            const QString tip = ui.hoverAt(WindowDriver::centreOf(ui.item(name)));
            VERIFY_CONTAINS(tip, words);
        }
        const Layout& layout = ui.stage().layout();
        VERIFY_CONTAINS(ui.hoverAt(ui.onStage(layout.nodes[0].footer().center())),
                        "spend their time");
        VERIFY_CONTAINS(ui.hoverAt(ui.onStage(layout.links[0].pill().center())), "number of trays");
        VERIFY_CONTAINS(ui.hoverAt(ui.onStage(layout.links[0].label(Side::upstream).center())),
                        "Empty trays");
    }

    void aProcedureMarksItsLinesAndObeysItsSliders() {
        WindowDriver ui("procedural");
        const auto isMarked = [&](const QString& code) {
            return !ui.items([&](QQuickItem* item) {
                          const QQuickItem* line =
                              item->objectName() == "items at work"
                                  ? item->parentItem()->parentItem()->parentItem()
                                  : nullptr;
                          return line != nullptr &&
                                 QTextDocumentFragment::fromHtml(
                                     line->childItems().last()->property("text").toString())
                                     .toPlainText()
                                     .contains(code);
                      }).empty();
        };
        ui.dragSlider("speed", 6);
        for (const char* code :
             {"co_await reader.run", "co_await german.run", "co_await faults.run"}) {
            WAIT_UNTIL(isMarked(code));
        }
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[1].line(0).center()));
        ui.dragSlider("reader.max_forks", 0);
        WAIT_UNTIL(ui.text("notice").contains(R"("reader" has maxForks 0)") &&
                   !isMarked("co_await"));
    }

    void aFiniteFlowEndsWithEveryItemConsumedAndCanStartAgain() {
        WindowDriver ui(fileWith(chain({"items=12", ""}).toUtf8()).toStdString());
        ui.dragSlider("a-b.wip", 5);
        ui.dragSlider("speed", 9);
        WAIT_UNTIL(ui.text("notice") == "Done. All 12 items were consumed.");
        QCOMPARE(ui.text("Completed"), "12");
        const QSignalSpy restarts(ui.workspace().getPlaybackController(),
                                  &PlaybackController::started);
        ui.click("play");
        QCOMPARE(restarts.count(), 1);
        QCOMPARE(ui.rules().link(0).limit, 5);
    }
};

TEST_SUITE(WindowTest)
#include "window_test.moc"
