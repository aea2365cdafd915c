// Makes the manual's screenshots, in the folder that it is given, by doing what each page says.

#include "background/background_job.h"
#include "examples/compiled_examples.h"
#include "paint/canvas.h"
#include "support/fixtures.h"
#include "support/waiting.h"
#include "support/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>

using namespace kanbanflow;

namespace {

class Sitting : public WindowDriver {
public:
    explicit Sitting(const std::string& file, QSize size = {1440, 860}, bool present = false,
                     std::shared_ptr<double> clock = std::make_shared<double>())
        : WindowDriver(file, size, present, [clock] { return *clock; }), clock_(std::move(clock)) {}

    void play(double seconds) {
        for (int frame = 0; frame < seconds * 30; ++frame) {
            *clock_ += 1.0 / 30;
            workspace().getPlaybackController()->tick();
        }
    }

    QImage picture() {
        QTest::mouseMove(&window(), QPoint(window().width() / 2, 2));
        std::ignore = QTest::qWaitFor([] { return !BackgroundJob::isAnyBusy(); }, getTimeoutMs());
        waitForFrames(3);
        return window().grabWindow();
    }

private:
    std::shared_ptr<double> clock_;
};

QImage labelledPattern() {
    Sitting ui("kanban-3-3-6");
    ui.workspace().getSession()->moveSliders({{Knob::trays, 0, 7},
                                              {Knob::maxForks, 0, 2},
                                              {Knob::maxForks, 1, 2},
                                              {Knob::time, 1, 3e9}});
    ui.play(34.3);
    const Layout& layout = ui.stage().layout();
    const QRect area =
        QRect(ui.onStage(layout.bounds.topLeft()), ui.onStage(layout.bounds.bottomRight()))
            .adjusted(-12, -4, 12, 8);
    constexpr int band = 56;
    QImage image(area.size() + QSize(0, 2 * band), QImage::Format_RGB32);
    image.fill(Palette::light().background);
    QPainter painter(&image);
    painter.drawImage(0, band, ui.picture().copy(area));
    const Canvas canvas(painter, Palette::light());
    const auto point = [&](QPointF onStage, bool fromAbove, const QString& words) {
        const QPointF target = ui.onStage(onStage) - area.topLeft() + QPoint(0, band);
        const double y = fromAbove ? band / 2 : image.height() - (band / 2);
        canvas.stroke(QPolygonF(QList{target, QPointF{target.x(), y + (fromAbove ? 16 : -16)}}),
                      canvas.palette().highlight, 2.5);
        canvas.roundBox(QRectF(-5, -5, 10, 10).translated(target), 5, canvas.palette().highlight);
        canvas.text({target.x() - 150, y - 14, 300, 28}, Qt::AlignHCenter, words, TextStyle::title,
                    canvas.palette().highlight);
    };
    const LinkPlace& link = layout.links[0];
    const QPointF tray = link.pointAt(Side::downstream, 0);
    point(layout.nodes[0].forksPill().topRight() + QPointF(-30, 0), true, "maxForks: 2 workers");
    point(tray - QPointF(0, 24), true, "A tray with a product");
    point(tray + QPointF(0, 26), false, "Its card");
    point(link.pill().center() + QPointF(-57, 0), false, "WIP: 7 trays");
    point(layout.nodes[0].slot(1).bottomRight() - QPointF(54, 0), false, "A fork");
    return image;
}

QImage services() {
    Sitting ui("chain", {1600, 1000});
    QGuiApplication::clipboard()->setText(servicePipeline);
    ui.press(Qt::Key_V, Qt::ControlModifier);
    ui.item("cell score");
    ui.click("run import");
    ui.typeInto("wip value", "40");
    ui.click("Explore");
    ui.play(40);
    return ui.picture();
}

QImage sandwichShop() {
    Sitting ui("chain");
    ui.choose("New");
    for (const char* name : {"Order", "Make", "Pay"}) {
        ui.press(Qt::Key_A);
        ui.press(Qt::Key_F2);
        ui.type(name);
    }
    ui.press(Qt::Key_Left);
    ui.press(Qt::Key_Left);
    ui.typeInto("key time", "3s");
    ui.play(20.5);
    return ui.picture();
}

QImage after(double seconds, const std::string& file,
             const std::function<void(Sitting&)>& prepare = {}) {
    Sitting ui(file);
    if (prepare) {
        prepare(ui);
    }
    ui.play(seconds);
    return ui.picture();
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    kanbanflow::registerCompiledExamples();
    WindowDriver::prepare();
    const QDir docs(QApplication::arguments().value(1));
    const QByteArray lesson = QString::fromUtf8(contentOf(docs.filePath("lessons.md")))
                                  .section("```toml", 1)
                                  .section("```", 0, 0)
                                  .toUtf8();
    const std::map<QString, QImage> pictures{
        {"pattern", labelledPattern()},
        {"window", after(41.2, "slow-consumer")},
        {"bottlenecks", services()},
        {"editing", sandwichShop()},
        {"real-flows", after(95.5, "coffee-shop")},
        {"recording", after(12.5, "demo-3-3-6", [](Sitting& ui) { ui.click("Record"); })},
        {"writing", after(12.7, "lesson-3",
                          [](Sitting& ui) {
                              ui.workspace().getAuthoringSession()->editOpenLesson();
                              ui.workspace().getScriptedSession()->moveBySteps(2);
                          })},
        {"lessons", after(12.7, fileWith(lesson).toStdString())},
        {"teaching", after(8.7, "lesson-2", [](Sitting& ui) {
             ui.workspace().setPresenting(true);
             while (!ui.workspace().getLessonPlayer().step().prediction) {
                 ui.press(Qt::Key_PageDown);
             }
         })}};
    return std::ranges::all_of(pictures,
                               [&](const auto& named) {
                                   return named.second.save(docs.filePath(named.first + ".png"));
                               })
               ? 0
               : 1;
}
