#include "support/fixtures.h"
#include "support/suite.h"
#include "support/video.h"
#include "support/window_driver.h"
#include "video/film_renderer.h"
#include "video/screen_time_log.h"

#include <QDir>
#include <QFileInfo>

using namespace kanbanflow;

namespace {

QString flowFile() {
    return fileWith(("# My flow\n" + graph({"a time=1", "b time=1"}, {"a b wip=2"})).toUtf8());
}

void waitFor(WindowDriver& ui, double flowSeconds) {
    const Nanos until = ui.playback().now() + static_cast<Nanos>(flowSeconds * oneSecond);
    WAIT_UNTIL(ui.playback().now() > until);
}

void renderSmall(WindowDriver& ui, const QString& file) {
    ui.item("video size").forceActiveFocus();
    ui.press(Qt::Key_Home);
    ui.press(Qt::Key_Up);
    ui.press(Qt::Key_Up);
    ui.click("render");
    WindowDriver::chooseFile(file);
}

} // namespace

class StudioTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void aPerformanceBecomesCuesInTheFile() {
        const QString file = flowFile();
        WindowDriver ui(file.toStdString());
        ui.click("Record");
        ui.click("record");
        waitFor(ui, 0.2);
        ui.dragSlider("a-b.wip", 7);
        ui.dragSlider("speed", 5);
        waitFor(ui, 0.2);
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[1].slot(0).center()));
        ui.click("stall");
        ui.press(Qt::Key_Plus);
        ui.click("record");
        ui.press(Qt::Key_S, Qt::ControlModifier);

        const Scenario saved = loadScenario(file.toStdString());
        QVERIFY(contentOf(file).startsWith("# My flow\n"));
        QCOMPARE(saved.graph.links[0].trays, 2);
        QCOMPARE(saved.cues.size(), 4U);
        QCOMPARE(saved.cues[0].settings, std::vector<Setting>({{Knob::trays, 0, 7}}));
        QVERIFY(saved.cues[0].at >= oneSecond / 5);
        QCOMPARE(saved.cues[1].speed, 5);
        QCOMPARE(saved.cues[2].settings, std::vector<Setting>({{Knob::stalled, 1, 1}}));
        QCOMPARE(saved.cues[3].closeup.value_or(Closeup{}).zoom, 1.25);

        ui.click("preview");
        WAIT_UNTIL(ui.rules().node(1).stalled == 1 &&
                   ui.workspace().getPlaybackController()->getSpeed() == 5 &&
                   ui.item("fit").isEnabled());
        QCOMPARE(ui.text("a-b.wip value"), "7");
    }

    void cuesAreMovedCaptionedAndDeleted() {
        WindowDriver ui("wip-tour");
        const auto cues = [&] { return ui.document().scenario().cues; };
        ui.click("Record");
        ui.press(Qt::Key_Space);
        // The lane has its size only once it has been laid out.
        ui.waitForFrames(2);

        // The lane is 33 s long: the last cue is at 28 s.
        const QPoint first = WindowDriver::centreOf(ui.item("cue 1"));
        ui.drag(first, first + QPoint(static_cast<int>(ui.item("cue lane").width() * 16 / 33), 0));
        COMPARE_WITHIN(toSeconds(cues()[1].at), 20, 0.01);
        QCOMPARE(cues()[1].settings[0].value, 1);
        ui.typeInto("key caption", "Moved");
        QCOMPARE(cues()[1].caption, "Moved");
        ui.typeInto("key set", "wip = -1");
        VERIFY_CONTAINS(ui.text("key set problem"), "whole number");

        ui.click("cue 3");
        ui.press(Qt::Key_Right, Qt::ControlModifier);
        QCOMPARE(toSeconds(cues()[2].at), 28.5);
        ui.press(Qt::Key_Delete);
        QCOMPARE(cues().size(), 2U);

        const QQuickItem& lane = ui.item("cue lane");
        ui.clickAt(lane.mapToScene({lane.width() * 0.96, lane.height() - 2}).toPoint());
        QCOMPARE(ui.text("notice"), "Moved");
        ui.click("add caption");
        ui.type("The end");
        QCOMPARE(cues().back().caption, "The end");
        while (ui.workspace().getSession()->canUndo()) {
            ui.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(cues() == loadScenario("wip-tour").cues);
    }

    void theLastSecondsAreWhatReallyHappened() {
        WindowDriver ui("procedural");
        ui.workspace().getPlaybackController()->setSpeed(10);
        QVERIFY(ui.workspace().getPlaybackController()->isOnThreads());
        ScreenTimeLog footage;
        std::vector<std::pair<Nanos, std::int64_t>> seen;
        const QObject listener;
        connect(ui.workspace().getPlaybackController(), &PlaybackController::ticked, &listener,
                [&] {
                    footage.note(ui.playback(), 0.04);
                    seen.emplace_back(ui.playback().now(), ui.rules().inFlight());
                });
        waitFor(ui, 5);
        ui.clickAt(ui.onStage(ui.stage().layout().nodes[1].line(0).center()));
        ui.dragSlider("reader.max_forks", 4);
        waitFor(ui, 10);

        const Film film = footage.film(ui.playback()).value_or(Film{});
        SceneRenderer shot(film.scenes.at(0), {214, 120}, Palette::light());
        const std::size_t frames = film.length() / 40'000'000;
        for (std::size_t frame = 0; frame <= frames; ++frame) {
            shot.advance(static_cast<Nanos>(frame) * 40'000'000, 0.04);
            const auto [time, inFlight] = seen[seen.size() - 1 - frames + frame];
            QCOMPARE(shot.playback().now(), time);
            // At an instant itself, the window may have seen a thread that was not back yet.
            if (const Moment moment = shot.playback().moment();
                moment.replay.lastInstant() < time) {
                QCOMPARE(moment.rules().inFlight(), inFlight);
            }
        }
        QCOMPARE(shot.playback().moment().rules().node(1).maxForks, 4);
    }

    void aLessonsVideoHasWhatItsStepsAskFor() {
        const auto filmWith = [](const std::string& keys) {
            const LoadedFile opening(SourceFile{
                "lesson.toml", "[[step]]\ntitle = 'a'\nscenario = 'slow-consumer'\ncharts = []\n"
                               "figures = []\ntext = 'At most {capacity}.'\n" +
                                   keys});
            return filmOf(opening.lesson.value_or(Lesson{}));
        };
        const auto frameWith = [&](const std::string& keys) {
            const Film film = filmWith(keys);
            SceneRenderer shot(film.scenes.at(0), {854, 480}, Palette::light());
            shot.advance(0, 0);
            QImage image(854, 480, QImage::Format_RGB32);
            QPainter painter(&image);
            shot.paint(painter);
            painter.end();
            return std::pair{image, shot.plainText().simplified()};
        };
        const auto [plain, text] = frameWith("sliders = []");
        // One consumer at 2 s an item.
        QCOMPARE(text, "At most 0.500 /s.");
        QVERIFY(pixelsThatDiffer(plain, frameWith("sliders = []\nshow = ['verdict']").first) > 200);
        QVERIFY(pixelsThatDiffer(plain, frameWith("sliders = ['wip']").first) > 200);
    }

    void theDialogRendersWhileTheFlowRunsOn() {
        WindowDriver ui("kanban-3-3-6");
        waitFor(ui, 1);
        const QString file = fileWith("old", "last.mp4");
        QFile::remove(file);
        ui.click("Record");
        ui.click("export last");
        const double seconds = toSeconds(ui.playback().now());
        renderSmall(ui, file);
        WAIT_UNTIL(ui.text("export status") == "last.mp4 is written.");
        QCOMPARE(probe(file, "stream=width,height"), QStringList({"854", "480"}));
        // With the title card.
        QVERIFY(probe(file, "format=duration").value(0).toDouble() > 3.5);
        QVERIFY(toSeconds(ui.playback().now()) > seconds);
    }

    void quittingAsksAboutAnExport() {
        WindowDriver ui("tour");
        ui.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        ui.typeInto("video length", "3h");
        renderSmall(ui, QFileInfo(fileWith("")).dir().filePath("long.mp4"));
        ui.activate();
        ui.press(Qt::Key_Q, Qt::ControlModifier);
        VERIFY_CONTAINS(ui.text("question"), "still being exported");
        ui.press(Qt::Key_Escape);
        WAIT_UNTIL(ui.text("export status").contains("left"));
        ui.press(Qt::Key_Q, Qt::ControlModifier);
        ui.click("answer Quit anyway");
        WAIT_UNTIL(!ui.window().isVisible());
    }

    void aRenderCanBeCancelled() {
        WindowDriver ui("tour");
        const QDir folder = QFileInfo(fileWith("")).dir();
        const auto files = [&] {
            return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden);
        };
        const QStringList before = files();
        ui.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        ui.typeInto("video length", "3h");
        renderSmall(ui, folder.filePath("long.mp4"));
        WAIT_UNTIL(ui.text("export status").contains("left"));
        ui.click("cancel export");
        WAIT_UNTIL(files() == before);
    }
};

TEST_SUITE(StudioTest)
#include "studio_test.moc"
