#include "export/without_display.h"

#include "engine/text.h"
#include "export/lesson_export.h"
#include "export/report_page.h"
#include "paint/canvas.h"
#include "plot/paint_plot.h"
#include "plot/sweep_plots.h"
#include "video/render.h"

#include <QGuiApplication>

namespace kanbanflow {
namespace {

class Application {
public:
    Application() { chooseTypeface(); }

private:
    std::array<std::string, 3> words_{"kanbanflow", "-platform", "offscreen"};
    std::array<char*, 4> arguments_{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
    int argumentCount_ = 3;
    QGuiApplication application_{argumentCount_, arguments_.data()};
};

} // namespace

std::string plotWithoutDisplay(const Sweep& sweep) {
    const Application application;
    const auto titles = mapped<QStringList>(
        sweep.axes(), [](const SweepAxis& axis) { return oneLine(axis.setting); });
    return toPng(plotsOf(sweep, titles, {}), Palette::light());
}

std::string reportWithoutDisplay(const Scenario& scenario, const Analysis& analysis) {
    const Application application;
    return reportPageOf(scenario, analysis);
}

void recordWithoutDisplay(const LoadedFile& loaded, const VideoOptions& options,
                          const RenderWatcher& watcher) {
    const Application application;
    if (loaded.lesson) {
        exportLesson(*loaded.lesson, options, watcher);
    } else {
        render(filmOf(loaded.scenario), options, watcher);
    }
}

} // namespace kanbanflow
