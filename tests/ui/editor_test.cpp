#include "scenario/examples.h"
#include "support/command.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/window_driver.h"
#include "ui/edit/edit_gestures.h"

#include <QXmlStreamReader>

#include <random>

using namespace kanbanflow;

namespace {

struct Desk : WindowDriver {
    explicit Desk(const std::string& flow) : WindowDriver(flow) {
        press(Qt::Key_4, Qt::ControlModifier);
    }

    const Graph& graph() { return document().draft().scenario.graph; }
    std::string fileText() { return document().version().fullText(); }
    QRectF areaOf(const std::string& name) {
        waitForFrames(1);
        return stage().areaOf(nodeOrLinkNamed(name, graph()));
    }
    QPoint at(const std::string& name) {
        const QRectF area = areaOf(name);
        return onStage({area.center().x(), area.top() + 16});
    }
    QPoint portOf(const std::string& name) { return onStage(EditGestures::portOf(areaOf(name))); }
    QPoint emptyCorner() { return item("edit layer").mapToScene({25, 25}).toPoint(); }

    void fill(const QList<std::pair<QString, QString>>& keys, bool byMouse) {
        for (const auto& [key, value] : keys) {
            if (byMouse) {
                typeInto("key " + key, value);
            } else {
                press(Qt::Key_F2);
                tabTo("key " + key);
                type(value);
            }
        }
    }

    void selectByKeys(const std::string& name) {
        for (int presses = 0;
             presses < 20 && text("selection").section(u' ', 1).toStdString() != name; ++presses) {
            press(Qt::Key_Right);
        }
    }

    QString saveAs(const QString& name) {
        const QString file = fileWith("", name);
        QFile::remove(file);
        press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        chooseFile(file);
        activate();
        return file;
    }
};

/// The Spanish and German flow. Only how nodes and links are made and chosen differs by hand.
void buildBranches(Desk& ui, bool byMouse, const std::function<void(const std::string&)>& select,
                   const std::function<void(const std::string&)>& addAfter) {
    const auto fill = [&](const QList<std::pair<QString, QString>>& keys) {
        ui.fill(keys, byMouse);
    };
    fill({{"name", "Read"}, {"kinds", "spanish = 1, german = 1"}});
    for (const char* language : {"Spanish", "German"}) {
        addAfter("Read");
        fill({{"name", language}, {"time", "3s"}, {"cv", "0,2"}});
        select(std::string("Read-") + language);
        fill({{"when", QString(language).toLower()}, {"capacity", "3"}});
    }
    addAfter("Spanish");
    fill({{"name", "Save"}, {"time", "500 ms"}});
    select("Spanish-Save");
    fill({{"name", "Translated"}, {"from", "Spanish, German"}, {"capacity", "3"}});
    ui.press(Qt::Key_Escape);
    fill({{"title", "Spanish and German as branches"}});
    QCOMPARE(runFile(ui.saveAs("built.toml")), runFile("branches"));
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }

    void aPoolComesWithItsFirstUserAndGoesWithItsLast() {
        Desk ui("one-to-one");
        ui.clickAt(ui.at("Consumer"));
        ui.fill({{"uses", "barista"}}, false);
        ui.tabTo("key pool size");
        ui.type("3");
        QCOMPARE(ui.graph().pools.at(0).name, "barista");
        WAIT_UNTIL(ui.rules().poolSize(0) == 3);
        ui.press(Qt::Key_F2);
        ui.tabTo("key uses");
        ui.press(Qt::Key_Backspace);
        ui.press(Qt::Key_Return);
        QVERIFY(ui.graph().pools.empty());
    }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void theBranchesAreBuiltByMouse() {
        Desk ui("chain");
        ui.choose("New");
        VERIFY_CONTAINS(ui.text("problem"), "There is nothing here yet");
        QTest::mouseDClick(&ui.window(), Qt::LeftButton, {},
                           WindowDriver::centreOf(ui.item("edit layer")));
        buildBranches(
            ui, true, [&](const std::string& name) { ui.clickAt(ui.at(name)); },
            [&](const std::string& name) { ui.drag(ui.portOf(name), ui.emptyCorner()); });
    }

    void theBranchesAreBuiltByKeyboard() {
        Desk ui("chain");
        ui.press(Qt::Key_N, Qt::ControlModifier);
        ui.press(Qt::Key_A);
        buildBranches(
            ui, false, [&](const std::string& name) { ui.selectByKeys(name); },
            [&](const std::string& name) {
                ui.selectByKeys(name);
                ui.press(Qt::Key_A);
            });
    }

    void settingsApplyLiveAndStructureRestarts() {
        Desk ui("one-to-one");
        ui.press(Qt::Key_S);
        const Nanos before = ui.playback().now();
        ui.clickAt(ui.at("Consumer"));
        ui.typeInto("key max_forks", "3");
        ui.drag(ui.at("Consumer"), ui.at("Consumer") + QPoint(30, 90));
        QCOMPARE(ui.rules().node(1).maxForks, 3);
        QVERIFY(ui.areaOf("Consumer").center().y() > ui.areaOf("Producer").center().y() + 50);
        QVERIFY(ui.playback().now() >= before);
        QVERIFY(ui.item("plot Work time, s").height() > 80);

        ui.clickAt(ui.portOf("Consumer"));
        QCOMPARE(ui.rules().graph().nodeCount(), 3);
        QCOMPARE(ui.playback().timeline().begin(), 0);
        QCOMPARE(ui.playback().chartHistory().changes().at(0).label, "Added Stage");
        QVERIFY(ui.item("history mark").isVisible() &&
                !ui.workspace().getPlaybackController()->isPaused());
    }

    void aNodeIsDroppedIntoALinkOrPutThereByKeys() {
        for (const bool byMouse : {true, false}) {
            Desk ui("one-to-one");
            ui.click("add node");
            if (byMouse) {
                ui.drag(ui.at("Stage"), ui.at("Producer-Consumer"));
            } else {
                ui.press(Qt::Key_I);
                ui.item("pick Producer-Consumer");
                ui.press(Qt::Key_Return);
            }
            QCOMPARE(chainOrder(ui.rules().topology()), std::vector<NodeId>({0, 2, 1}));
        }
    }

    void aClosedCycleOffersTheLoopLink() {
        Desk ui("six-stages");
        const std::string second = ui.graph().nodes[1].name;
        const std::string third = ui.graph().nodes[2].name;
        ui.drag(ui.at(third), ui.at(second));
        QVERIFY(ui.workspace().getPlaybackController()->isSketching());
        VERIFY_CONTAINS(ui.text("problem"), "deadlock");
        QCOMPARE(ui.text("repair 1", "tip"), "Make this a loop link");
        ui.click("repair 1");
        QVERIFY(ui.rules().graph().links.back().loop &&
                !ui.workspace().getPlaybackController()->isSketching() &&
                !ui.workspace().getPlaybackController()->isPaused());
    }

    void severalAreSelectedCopiedAndDeleted() {
        Desk ui("chain");
        ui.drag(ui.emptyCorner(), ui.onStage(ui.areaOf("Translate").center()));
        QCOMPARE(ui.text("selection"), "2 selected");
        ui.typeInto("key cv", "1");
        QCOMPARE(ui.playback().scenario().models[0].cv + ui.playback().scenario().models[1].cv, 2);
        ui.click("duplicate");
        QCOMPARE(ui.graph().nodeCount(), 5);
        ui.press(Qt::Key_Delete);
        QCOMPARE(ui.graph().nodeCount(), 3);
        QCOMPARE(ui.graph().linkCount(), 2);
    }

    void aDragOfASliderIsOneStep() {
        WindowDriver ui("one-to-one");
        ui.dragSlider("Producer-Consumer.wip", 12);
        ui.dragSlider("Producer-Consumer.wip", 5);
        for (const char* wip : {"12", "2"}) {
            ui.press(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(ui.text("Producer-Consumer.wip value"), wip);
        }
        QVERIFY(!ui.workspace().getSession()->canUndo());
        ui.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(ui.rules().link(0).limit, 12);
    }

    void aLessonsFlowCanBeEdited() {
        WindowDriver ui("lesson-10");
        ui.press(Qt::Key_PageDown);
        ui.press(Qt::Key_PageDown);
        ui.press(Qt::Key_PageDown);
        ui.press(Qt::Key_4, Qt::ControlModifier);
        ui.press(Qt::Key_Left);
        ui.press(Qt::Key_A);
        QCOMPARE(ui.rules().graph().nodeCount(), 3);
        QCOMPARE(ui.rules().threadLimit(), 4);
        ui.press(Qt::Key_PageDown);
        ui.click("answer Discard");
        QCOMPARE(ui.text("step number"), "5 of 11");
    }

    void randomEditsAreUndoneAndSurviveSaving() {
        const std::array keys{Qt::Key_A,      Qt::Key_Right, Qt::Key_Right, Qt::Key_Left,
                              Qt::Key_Delete, Qt::Key_T,     Qt::Key_I};
        const std::array withControl{Qt::Key_D, Qt::Key_Down, Qt::Key_Return, Qt::Key_Z};
        for (unsigned seed = 0; const char* example : sampleEvery(
                                    5, std::array{"one-to-one", "wip-tour", "translate-and-zip",
                                                  "faulted-documents", "loop-safe"})) {
            Desk ui(example);
            const std::string original = ui.fileText();
            std::mt19937 random(++seed);
            for (int step = 0; step < 60; ++step) {
                const bool plain = random() % 3 != 0;
                ui.press(plain ? keys.at(random() % keys.size())
                               : withControl.at(random() % withControl.size()),
                         plain ? Qt::NoModifier : Qt::ControlModifier);
                if (!ui.items([](QQuickItem* item) {
                           return item->objectName().startsWith("pick ");
                       }).empty()) {
                    for (auto down = random() % 5; down > 0; --down) {
                        ui.press(Qt::Key_Down);
                    }
                    ui.press(Qt::Key_Return);
                }
                ui.waitForFrames(1);
            }
            const std::string edited = ui.fileText();
            QVERIFY(edited != original);
            const QString file = ui.saveAs("random.toml");
            if (ui.workspace().getPlaybackController()->isSketching()) {
                VERIFY_CONTAINS(ui.workspace().getPrompts()->getQuestion(), "will not run");
                ui.workspace().getPrompts()->answer(1);
            }
            QCOMPARE(contentOf(file).toStdString(), edited);
            if (!ui.workspace().getPlaybackController()->isSketching()) {
                QCOMPARE(loadScenario(file.toStdString()).liveValues(),
                         ui.document().scenario().liveValues());
            }
            while (ui.workspace().getSession()->canUndo()) {
                ui.press(Qt::Key_Z, Qt::ControlModifier);
            }
            QCOMPARE(ui.fileText(), original);
            QCOMPARE(ui.document().scenario().liveValues(), loadScenario(example).liveValues());
        }
    }

    void theDiagramIsExported() {
        WindowDriver ui(
            fileWith(graph({"<a&b> time=1", "文 time=1"}, {"<a&b> 文"}).toUtf8()).toStdString());
        for (const char* name : {"diagram.svg", "diagram.png"}) {
            const QString file = fileWith("", name);
            QFile::remove(file);
            ui.choose("Export the diagram…");
            WindowDriver::chooseFile(file);
            QVERIFY(QImage(file).width() > 600);
            ui.activate();
        }
        QStringList texts;
        QXmlStreamReader svg(contentOf(fileWith("").replace("flow.toml", "diagram.svg")));
        while (svg.readNext() != QXmlStreamReader::Invalid && !svg.atEnd()) {
            texts << svg.text().toString();
        }
        QVERIFY(!svg.hasError() && texts.contains("<a&b>") && texts.contains("文"));
    }

    void aSelectionLeftBehindInEditDoesNotOutliveItsFlow() {
        Desk ui("chain");
        ui.clickAt(ui.at("Save"));
        QCOMPARE(ui.text("selection"), "Node Save");
        ui.press(Qt::Key_1, Qt::ControlModifier);
        ui.press(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(ui.text("selection"), "Whole flow");
    }
};

TEST_SUITE(EditorTest)
#include "editor_test.moc"
