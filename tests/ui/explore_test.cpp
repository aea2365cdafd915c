#include "support/command.h"
#include "support/suite.h"
#include "support/window_driver.h"
#include "ui/charts/plot_item.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

using namespace kanbanflow;

namespace {

const QString throughputPlot = QStringLiteral("plot Throughput, items/s");

const Plot& plotOf(QQuickItem& item) {
    return item.property("source").value<PlotSource*>()->plot();
}

void clickInPlot(WindowDriver& ui, QPointF point) {
    const auto& item = dynamic_cast<PlotItem&>(ui.item(throughputPlot));
    ui.clickAt(item.mapToScene(item.plotToItem().map(point)).toPoint());
}

} // namespace

class ExploreTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void fromCopiedCellsToTheFixAndBack() {
        WindowDriver ui("one-to-one");
        ui.choose("Import a table or a trace…");
        QGuiApplication::clipboard()->setText("Stage\tMean\nread\tsoon");
        ui.click("paste");
        WAIT_UNTIL(ui.text("import message").contains("cell B2"));
        QGuiApplication::clipboard()->setText(QString(servicePipeline).replace(u',', u'\t'));
        ui.click("paste");
        ui.item("cell 180 ms");
        ui.click("run import");

        ui.dragSlider("wip", 6);
        WAIT_UNTIL(ui.text("verdict").contains(
            "enrich-score&quot; are the limit.</b> 6 trays can carry 27.3 items a second."));
        ui.typeInto("wip value", "40");
        WAIT_UNTIL(ui.text("verdict").startsWith("<b>&quot;score&quot; is the bottleneck") &&
                   ui.text("best fix") == "Best fix: 11% more gets done");
        QVERIFY(ui.playback().moment().isLimitedBy(Bound::Type::forks, 4));

        ui.click("best fix");
        WAIT_UNTIL(ui.rules().node(4).maxForks == 5 &&
                   ui.text("verdict").startsWith("<b>&quot;store&quot; is the bottleneck"));
        ui.click("undo");
        WAIT_UNTIL(ui.rules().node(4).maxForks == 4);
    }

    void theCheapestWayToATargetIsAppliedWithAClick() {
        WindowDriver ui("one-to-one");
        ui.click("Explore");
        ui.click("Targets");
        ui.typeInto("first target value", "soon");
        VERIFY_CONTAINS(ui.text("cheapest", "excuse"), "is no value");
        // Both nodes take 1 s.
        ui.typeInto("first target value", "2,5/s");
        const auto isApply = [](QQuickItem* item) {
            return item->objectName().startsWith("apply ");
        };
        WAIT_UNTIL(ui.items(isApply).size() == 1);
        ui.clickAt(WindowDriver::centreOf(*ui.items(isApply).front()));
        WAIT_UNTIL(ui.rules().node(0).maxForks == 3 && ui.rules().node(1).maxForks == 3);
        QVERIFY(ui.rules().link(0).limit >= 5);
    }

    void theDialogOpensATableForPreviewAndAScenarioAtOnce() {
        WindowDriver ui("one-to-one");
        ui.choose("Open…");
        WindowDriver::chooseFile(fileWith(servicePipeline, "services.CSV"));
        ui.item("cell enrich");
        ui.click("run import");
        QCOMPARE(ui.workspace().getDocumentController()->getTitle(), "services");
        ui.choose("Open…");
        WindowDriver::chooseFile(fileWith(chain({""}).toUtf8(), "lone.toml"));
        QCOMPARE(ui.workspace().getDocumentController()->getTitle(), "lone");
    }

    void whatIsTypedCountsWithoutReturn() {
        WindowDriver ui("one-to-one");
        QGuiApplication::clipboard()->setText(servicePipeline);
        ui.press(Qt::Key_V, Qt::ControlModifier);
        ui.item("cell enrich");
        ui.click("arrivals");
        for (const char letter : std::string_view("6/h")) {
            QTest::keyClick(&ui.window(), letter);
        }
        QCOMPARE(ui.text("arrivals"), "6/h");
        ui.click("run import");
        WAIT_UNTIL(ui.workspace().getDocumentController()->getTitle() == "Pasted cells");
        QCOMPARE(ui.playback().scenario().models[0].time.otherwise, 600e9);
    }

    void theWindowAndTheCommandAgree() {
        const QString flow =
            chain({"work='arrival', cv=1, time='4/min'", "cv=1, time='5min', max_forks=23"});
        const QJsonObject analysis = analyzeText(flow);
        WindowDriver ui(fileWith(flow.toUtf8()).toStdString());
        WAIT_UNTIL(ui.text("best fix") ==
                   QString("Best fix: the slowest items get %1 quicker")
                       .arg(analysis["fixes"][0]["gain"].toString().section(u'−', 1)));
        QCOMPARE(ui.playback().verdict()->sentence().c_str(), analysis["verdict"].toString());
    }

    void theVerdictLeavesOutASourceThatHasRunOut() {
        WindowDriver ui(
            fileWith(graph({"quick items=3; time=0.1", "slow time=2", "sink"}, {"quick+slow sink"})
                         .toUtf8())
                .toStdString());
        ui.dragSlider("speed", 7);
        WAIT_UNTIL(ui.text("verdict").startsWith("<b>&quot;slow&quot; is the bottleneck"));
    }

    void questionsHaveAnswersThatCanBeApplied() {
        WindowDriver ui("slow-consumer");
        ui.click("Explore");
        ui.click("fewest trays");
        ui.click("apply Take 4 trays from Producer-Consumer (WIP 6 → 2)");
        WAIT_UNTIL(ui.rules().link(0).limit == 2);
        ui.typeInto("more forks value", "1");
        ui.click("apply Add a worker to Consumer (maxForks 1 → 2), add a tray to Producer-Consumer "
                 "(WIP 2 → 3)");
        WAIT_UNTIL(ui.text("verdict").startsWith("<b>Balanced"));
        ui.click("Theory");
        ui.dragSlider("speed", 7);
        WAIT_UNTIL(ui.text("theory").contains("1.00 /s × 3 s = 3, and a mean of 3 are in flight"));
    }

    void theSweepFollowsTheSlidersAndTheExactCurve() {
        WindowDriver ui("variability");
        ui.click("Explore");
        ui.click("Sweep");
        const auto dot = [&] {
            const Plot& plot = plotOf(ui.item(throughputPlot));
            return plot.marks.empty()
                       ? QPointF()
                       : QPointF(plot.marks.front().x,
                                 std::round(plot.marks.front().y.value_or(0) * 20) / 20);
        };
        WAIT_UNTIL(dot() == QPointF(2, 0.65));
        QCOMPARE(plotOf(ui.item(throughputPlot)).lines.at(1).points.at(3), QPointF(3, 0.75));
        clickInPlot(ui, {9.2, 0.5});
        WAIT_UNTIL(ui.rules().link(0).limit == 9 && dot() == QPointF(9, 0.9));
        ui.dragSlider("Consumer.max_forks", 4);
        WAIT_UNTIL(dot() == QPointF(9, 1));
    }

    void aClickOnTheHeatMapAppliesBothSettings() {
        WindowDriver ui("slow-consumer");
        ui.click("Explore");
        ui.click("Heat map");
        WAIT_UNTIL(!plotOf(ui.item(throughputPlot)).blocks.empty());
        clickInPlot(ui, {2.5, 1.5});
        WAIT_UNTIL(ui.rules().link(0).limit == 3 && ui.rules().node(1).maxForks == 2);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        WAIT_UNTIL(ui.rules().link(0).limit == 6 && ui.rules().node(1).maxForks == 1);
    }

    void aComparisonLeavesItsVariantAlone() {
        WindowDriver ui("slow-consumer");
        ui.click("Compare");
        ui.dragSlider("speed", 7);
        ui.dragSlider("Consumer.max_forks", 2);
        const auto rateOf = [](const Playback& playback) {
            return playback.moment().figures.throughputPerSecond;
        };
        WAIT_UNTIL(rateOf(ui.playback()) == 1 &&
                   rateOf(*ui.workspace().getPlaybackController()->getPair().getBaseline()) == 0.5);
        ui.item("rival stage");
        ui.click("Push");
        QCOMPARE(ui.workspace()
                     .getPlaybackController()
                     ->getPair()
                     .getBaseline()
                     ->scenario()
                     .graph.links[0]
                     .policy,
                 Policy::unbounded);
        ui.workspace().getFiles()->open([] { return sourceNamed("kanban-3-3-6"); });
        QVERIFY(ui.workspace().getComparison()->isActive());
        ui.click("Run");
        QVERIFY(!ui.workspace().getComparison()->isActive());
    }

    void aClickedTrayIsFollowed() {
        WindowDriver ui("slow-consumer");
        ui.click("Explore");
        ui.click("Follow");
        ui.click("play");
        WAIT_UNTIL(!ui.stage().isMoving());
        ui.waitForFrames(2);
        const TrayPicture tray = [&] {
            const auto trays = ui.frame().trays;
            return *std::ranges::find(trays, 4, &TrayPicture::card);
        }();
        ui.clickAt(ui.onStage(tray.centre + QPointF(0, 15)));
        ui.item("plot Tray 4 of Producer-Consumer");
    }

    void everyPageShowsAndExports() {
        WindowDriver ui("translate-and-zip", {1024, 768});
        ui.dragSlider("speed", 7);
        WAIT_UNTIL(ui.rules().counts().completed > 5);
        const QString folder = QFileInfo(fileWith("")).path();
        const auto exportFirstChart = [&](const QString& file) {
            ui.waitForFrames(2);
            ui.clickAt(WindowDriver::centreOf(*ui.items([](QQuickItem* item) {
                                                     return item->objectName().startsWith(
                                                         "export ");
                                                 }).first()));
            WindowDriver::chooseFile(folder + u'/' + file);
        };
        exportFirstChart("time.csv");
        QVERIFY(QFileInfo(folder + "/time.csv").size() > 60);
        ui.click("Explore");
        for (const QString page : {"Theory", "Sweep", "Heat map", "Cumulative", "Lead times",
                                   "States", "Forks", "Follow"}) {
            ui.click(page);
            const auto plots = [&] {
                return ui.items(
                    [](QQuickItem* item) { return item->objectName().startsWith("plot "); });
            };
            WAIT_UNTIL(std::ranges::all_of(
                plots(), [](QQuickItem* plot) { return plotOf(*plot).table.size() > 1; }));
            exportFirstChart(page);
            QCOMPARE(QImage(folder + u'/' + page + ".png").size(), QSize(1920, 1080));
        }
        exportFirstChart("chart.pdf");
        VERIFY_CONTAINS(ui.workspace().getPrompts()->getError(), ".png or a .csv");
    }
};

TEST_SUITE(ExploreTest)
#include "explore_test.moc"
