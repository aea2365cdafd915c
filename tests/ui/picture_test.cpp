// The picture's own controls, its help, and how well the window reads.

#include "engine/text.h"
#include "scenario/examples.h"
#include "support/fixtures.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/window_driver.h"
#include "ui/stage/stage_item.h"

#include <QScreen>
#include <QSettings>

using namespace kanbanflow;

namespace {

QRectF pillOf(WindowDriver& ui, NodeOrLink element) {
    const Frame frame = ui.frame();
    const auto pill = std::ranges::find(frame.labels, element, &Label::adjusts);
    return pill == frame.labels.end() ? QRectF() : pill->box;
}

QPoint plusOf(WindowDriver& ui, NodeOrLink element) {
    const QRectF pill = pillOf(ui, element);
    return ui.onStage({pill.right() - 12, pill.center().y()});
}

QStringList sliderGroups(WindowDriver& ui) {
    ui.waitForFrames(2);
    auto groups = ui.items([](QQuickItem* item) { return item->objectName() == "slider group"; });
    std::ranges::sort(groups, {}, [](QQuickItem* item) { return item->mapToScene({}).y(); });
    return mapped<QStringList>(groups,
                               [](QQuickItem* item) { return item->property("text").toString(); });
}

/// Texts that are smaller than this, or cut short, in the picture and round it.
QStringList hardToRead(WindowDriver& ui, double pixels) {
    ui.waitForFrames(2);
    QStringList faults = ui.cutTexts();
    const double zoom = (ui.onStage({1000, 0}) - ui.onStage({0, 0})).x() / 1000.0;
    for (const Label& label : ui.frame().labels) {
        if (label.isCropped || stageFont(label.style).pixelSize() * zoom < pixels - 0.05) {
            faults << label.text;
        }
    }
    for (const QQuickItem* item :
         ui.items([](QQuickItem* any) { return any->inherits("QQuickText"); })) {
        const int size = item->property("fontSizeMode").toInt() != 0
                             ? item->property("minimumPixelSize").toInt()
                             : item->property("font").value<QFont>().pixelSize();
        if (const QString text = item->property("text").toString();
            !text.isEmpty() && size < pixels) {
            faults << QString("%1 (%2 px)").arg(text.left(40)).arg(size);
        }
    }
    return faults.mid(0, 3).replaceInStrings(
        QRegularExpression("^"), ui.workspace().getDocumentController()->getTitle() + ": ");
}

} // namespace

class PictureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void wipAndMaxForksChangeOnThePicture() {
        WindowDriver ui("kanban-3-3-6");
        ui.clickAt(plusOf(ui, {none, 0}));
        QCOMPARE(ui.rules().link(0).limit, 7);
        QCOMPARE(ui.text("Producer-Consumer.wip value"), "7");
        ui.clickAt(
            ui.onStage(pillOf(ui, {1}).center() - QPointF((pillOf(ui, {1}).width() / 2) - 12, 0)));
        QCOMPARE(ui.rules().node(1).maxForks, 2);

        // The keys change what was clicked last.
        ui.press(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(ui.rules().node(1).maxForks, 3);
        ui.waitForFrames(3);
        const QPoint pill = ui.onStage(pillOf(ui, {none, 0}).center());
        QWheelEvent wheel(pill, ui.window().mapToGlobal(pill), {}, {0, -240}, {}, {},
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&ui.window(), &wheel);
        QCOMPARE(ui.rules().link(0).limit, 5);
        QVERIFY(ui.item("stage").property("fits").toBool());
    }

    void aRunOfClicksGoesOnThoughTheCardGrows() {
        WindowDriver ui("kanban-3-3-6", {1350, 720});
        const QPoint plus = plusOf(ui, {0});
        for (int count = 0; count < 5; ++count) {
            ui.clickAt(plus);
            ui.waitForFrames(2);
        }
        QCOMPARE(ui.rules().node(0).maxForks, 8);
    }

    void aCompactCardOffersThemUnderThePointerAndZoomingBringsDetailBack() {
        WindowDriver ui("six-stages", {1280, 720});
        QCOMPARE(ui.stage().layout().level->detail, Detail::compact);
        QVERIFY(pillOf(ui, {2}).isNull());
        QTest::mouseMove(&ui.window(), ui.onStage(ui.stage().areaOf({2}).center()));
        WAIT_UNTIL(!pillOf(ui, {2}).isNull());
        ui.clickAt(plusOf(ui, {2}));
        QCOMPARE(ui.rules().node(2).maxForks, 2);
        for (int count = 0; count < 6; ++count) {
            ui.click("zoom in");
        }
        QCOMPARE(ui.stage().layout().level->detail, Detail::close);
    }

    void aLessonOffersOnlyItsOwnSliders() {
        WindowDriver ui("lesson-2");
        ui.click("next step");
        QVERIFY(!pillOf(ui, {none, 0}).isNull() && pillOf(ui, {0}).isNull());
    }

    void aLargeFlowsPanelLeadsWithTheSelectionAndTheBottleneck() {
        WindowDriver ui(
            fileWith(chain({"", "", "", "", "time=3", ""}, "wip=8").toUtf8()).toStdString());
        WAIT_UNTIL(sliderGroups(ui) == QStringList({"Whole flow", "e · bottleneck"}));
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[1].line(0).center()));
        QCOMPARE(sliderGroups(ui), QStringList({"Whole flow", "b", "e · bottleneck"}));
        // The slider that is in use stays, though its node is no longer the limit.
        ui.dragSlider("e.max_forks", 5);
        WAIT_UNTIL(sliderGroups(ui).contains("e"));
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[1].line(0).center()));
        QVERIFY(!sliderGroups(ui).contains("e"));
    }

    void afterAFixBeforeIsTheFlowBeforeIt() {
        WindowDriver ui("slow-consumer");
        WAIT_UNTIL(ui.item("best fix").isEnabled());
        QCOMPARE(ui.text("verdict"), "<b>&quot;Consumer&quot; is the bottleneck.</b> Its one "
                                     "worker can do 0.5 items a second.");
        ui.click("why");
        VERIFY_CONTAINS(ui.text("reasons"), "1 fork at 2 s an item allows 0.500 /s.");
        ui.press(Qt::Key_Escape);
        ui.click("best fix");
        ui.click("Compare");
        ui.workspace().getPlaybackController()->seek(200 * oneSecond);
        QCOMPARE(ui.text("before"), "Before the fix");
        QCOMPARE(ui.text("difference"), "Changed: Consumer maxForks 1 → 2");
        WAIT_UNTIL(ui.text("Throughput of rival") == "0.500 /s" &&
                   ui.text("Throughput") == "1.00 /s");
        QCOMPARE(ui.text("Lead time of rival"), "12 s");
    }

    void aFigureThatSettlesSaysSo() {
        double clock = 0;
        WindowDriver ui("slow-consumer", {1600, 940}, false, [&] { return clock; });
        ui.workspace().getPlaybackController()->seek(10 * oneSecond);
        WAIT_UNTIL(ui.text("Lead time note") == "settling → 12 s");
        ui.workspace().getPlaybackController()->seek(80 * oneSecond);
        QCOMPARE(ui.text("Lead time note"), "");
    }

    void theFirstStartPointsAtEachWordAndOffersTheCourse() {
        QSettings().remove("toured");
        WindowDriver ui("kanban-3-3-6");
        ui.tourIfFirstStart();
        for (const QString word : {"tray", "card", "WIP", "maxForks"}) {
            VERIFY_CONTAINS(ui.text("tour title"), word);
            WAIT_UNTIL(!ui.items([](QQuickItem* item) {
                              return item->objectName() == "tour ring";
                          }).empty());
            if (word == "WIP") {
                QVERIFY((WindowDriver::centreOf(ui.item("tour ring")) -
                         ui.onStage(pillOf(ui, {none, 0}).center()))
                            .manhattanLength() < 3);
            }
            ui.click("tour next");
        }
        ui.click("tour next");
        QVERIFY(ui.workspace().getSession()->isScripted());
        ui.tourIfFirstStart();
        QVERIFY(!ui.window().property("touring").toBool());

        ui.press(Qt::Key_H);
        VERIFY_CONTAINS(ui.text("meaning of WIP"), "the number of trays");
        ui.click("take tour");
        QCOMPARE(ui.text("tour title"), "This is a tray");
        QVERIFY(!ui.workspace().getSession()->isScripted());
    }

    void oneKeyGivesThePictureTheWholeWindow() {
        WindowDriver ui("chain");
        for (const Qt::Key back : {Qt::Key_P, Qt::Key_Escape}) {
            ui.press(Qt::Key_P);
            WAIT_UNTIL(ui.item("stage").size() == QSizeF(ui.window().size()));
            ui.activate();
            ui.press(back);
            WAIT_UNTIL(ui.item("stage").height() < ui.window().height() - 200);
            ui.activate();
        }
    }

    void theWindowAndItsFrameFitTheScreen() {
        MainWindow main{LoadedFile(builtInExamples().front().source()), "light"};
        const QWindow* window = &main.window();
        QVERIFY(window->screen()->availableGeometry().contains(window->geometry() +
                                                               QMargins(4, 36, 4, 4)));
        // A 1080p screen at 200% has 540 lines.
        QVERIFY(window->minimumHeight() <= 540 - 48);
    }

    void everyExampleReads_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<bool>("presenting");
        QTest::newRow("a laptop") << QSize(1350, 690) << false;
        QTest::newRow("1080p at 200%") << QSize(944, 492) << false;
        QTest::newRow("presenting") << QSize(1920, 1080) << true;
    }

    void everyExampleReads() {
        QFETCH(const QSize, size);
        QFETCH(const bool, presenting);
        double clock = 0;
        WindowDriver ui("chain", size, presenting, [&] { return clock; });
        QStringList faults;
        for (const Example& example : sampleEvery(3, builtInExamples())) {
            ui.workspace().getFiles()->open([&] { return example.source(); });
            ui.workspace().getPlaybackController()->seek(
                std::llround(10 * ui.playback().timeScale() * oneSecond));
            ui.workspace().getPlaybackController()->setPaused(true);
            faults << hardToRead(ui, presenting ? 18 : 11);
        }
        QVERIFY2(faults.empty(), qPrintable(faults.join(u'\n')));
    }

    void everyLessonReadsFromTheBackRow() {
        double clock = 0;
        WindowDriver ui("lesson-1", {1920, 1080}, true, [&] { return clock; });
        QStringList faults;
        const LessonPlayer& player = ui.workspace().getLessonPlayer();
        for (const Example& lesson : sampleEvery(5, builtInLessons())) {
            ui.workspace().getFiles()->open([&] { return lesson.source(); });
            for (int index = 0; index < player.count(); ++index) {
                ui.workspace().getScriptedSession()->moveBySteps(index - player.index());
                if (!player.step().isSlide) {
                    faults << hardToRead(ui, 18);
                }
            }
        }
        QVERIFY2(faults.empty(), qPrintable(faults.join(u'\n')));
    }
};

TEST_SUITE(PictureTest)
#include "picture_test.moc"
