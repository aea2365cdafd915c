#include "ui/record/exporter.h"

#include "base/files.h"
#include "base/quantity.h"
#include "document/typed_text.h"
#include "export/lesson_export.h"
#include "export/report_page.h"
#include "scenario/override.h"
#include "stage/diagram.h"
#include "ui/file_dialogs.h"
#include "video/render.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace kanbanflow {
namespace {

constexpr int reportEveryMs = 200;

} // namespace

void Exporter::attach(Workspace& workspace) {
    connect(workspace.getPlaybackController(), &PlaybackController::ticked, this,
            [this](double seconds) { screenTimes_.note(playback(), seconds); });
    connect(&workspace, &Workspace::cameraTargetChanged, this,
            [this](const Closeup& closeup) { screenTimes_.noteCloseup(closeup); });
    connect(workspace.getPlaybackController(), &PlaybackController::runReplaced, this,
            [this] { screenTimes_.clear(); });
    connect(&background_, &BackgroundJob::busyChanged, this, &Exporter::statusChanged);
    connect(&background_, &BackgroundJob::failed, this,
            [this](const QString& reason) { report(reason, true); });
}

void Exporter::prepareScript() {
    workspace().getTransactions()->flushPendingInput();
    if (const LessonPlayer& lessonPlayer = workspace().getLessonPlayer();
        lessonPlayer.isScripted()) {
        Film film = filmOf(lessonPlayer.lesson());
        Nanos stepStart = 0;
        for (const Step& step :
             std::span(lessonPlayer.lesson().steps.data(), &lessonPlayer.step())) {
            stepStart += std::llround(step.lasts * oneSecond);
        }
        prepare(film, tr("Export the lesson"), Still{film, stepStart});
    } else if (workspace().getWatchSession()->isActive()) {
        prepareLastSeconds();
    } else if (!workspace().getPlaybackController()->isSketching()) {
        Film film = filmOf(document().scenario());
        prepare(std::move(film), tr("Export the flow with its cues"), lastSeconds());
    }
}

/// The run as it was watched, with every move of a slider, and its end.
std::optional<Exporter::Still> Exporter::lastSeconds() {
    workspace().getPlaybackController()->tick();
    auto film = screenTimes_.film(playback());
    if (!film) {
        return {};
    }
    film->title = film->scenes.front().title =
        workspace().getDocumentController()->getTitle().toStdString();
    return Still{*film, film->length()};
}

void Exporter::prepareLastSeconds() {
    if (const auto last = lastSeconds()) {
        prepare(last->film, tr("Export what has just happened"), last);
    } else {
        workspace().getPrompts()->showError(tr("Nothing has happened yet."));
    }
}

void Exporter::prepare(Film film, const QString& subject, const std::optional<Still>& still) {
    film_ = std::move(film);
    subject_ = subject;
    still_ = still.value_or(Still{film_, 0});
    lengthText_ = QString::fromStdString(formatDuration(static_cast<double>(film_.length())));
    duration_.clear();
    emit optionsChanged();
    emit prepared();
}

QString Exporter::start(bool dark) {
    const auto format = static_cast<VideoFormat>(format_);
    VideoOptions options{
        .width = 2 * qRound(height_ * 8.0 / 9), .height = height_, .fps = fps_, .dark = dark};
    options.at = format >= VideoFormat::png ? still_.at : 0;
    // A title card would break a GIF's loop.
    options.titleCard = titleCard_ && (format == VideoFormat::mp4 || format == VideoFormat::webm);
    if (!isLesson()) {
        options.charts.emplace();
        for (std::size_t chart = 0; chart < chartNames.size(); ++chart) {
            if ((charts_ >> chart & 1) != 0) {
                options.charts->emplace_back(chartNames.at(chart));
            }
        }
    }
    try {
        if (!duration_.trimmed().isEmpty() && format < VideoFormat::png) {
            options.duration = readTypedDuration(tr("Length").toStdString(),
                                                 withDecimalPoint(duration_.toStdString()));
        }
    } catch (const InputError& problem) {
        return QString::fromUtf8(problem.cause());
    }
    const std::array filters{tr("MP4 video (*.mp4)"), tr("WebM video (*.webm)"),
                             tr("GIF animation (*.gif)"), tr("Picture (*.png)"),
                             tr("Drawing (*.svg)")};
    askForFileToSave(*this, subject_, {filters.at(format_)},
                     [this, options, format](const QString& file) mutable {
                         options.file = file.toStdString();
                         runInBackground(
                             file,
                             [options, film = format >= VideoFormat::png ? still_.film : film_](
                                 const RenderWatcher& watcher) { render(film, options, watcher); });
                         film_ = {};
                         still_ = {};
                     });
    return {};
}

void Exporter::runInBackground(const QString& file,
                               const std::function<void(const RenderWatcher&)>& write) {
    const QString name = QFileInfo(file).fileName();
    progress_ = 0;
    report(name);
    background_.start(
        [this, write, name](const std::stop_token& stop, const BackgroundJob::Post& post) {
            QElapsedTimer spent;
            spent.start();
            qint64 nextReport = 0;
            const auto progress = [&](std::int64_t done, std::int64_t frames) {
                if (spent.elapsed() >= nextReport) {
                    nextReport = spent.elapsed() + reportEveryMs;
                    post([this, name, done, frames,
                          seconds = static_cast<double>(spent.elapsed()) / 1e3] {
                        progress_ = static_cast<double>(done) / static_cast<double>(frames);
                        report(tr("%1: %2").arg(
                            name, QString::fromStdString(progressText(done, frames, seconds))));
                    });
                }
                return !stop.stop_requested();
            };
            QStringList remarks{tr("%1 is written.").arg(name)};
            write({progress,
                   [&](const std::string& remark) { remarks << QString::fromStdString(remark); }});
            post([this, remarks] { report(remarks.join(u' ')); });
        });
}

void Exporter::exportDiagram(bool dark) {
    askForFileToExport(
        workspace(), tr("Export the diagram"), {tr("Drawing (*.svg)"), tr("Picture (*.png)")},
        [this, dark](const QString& suffix) {
            const Playback* shown = workspace().getPlaybackController()->getPair().shown();
            if (shown == nullptr) {
                throw std::runtime_error(tr("A diagram needs a node.").toStdString());
            }
            return (suffix == u"svg" ? diagramAsSvg : diagramAsPng)(
                *shown, dark ? Palette::dark() : Palette::light());
        });
}

void Exporter::exportReport() {
    workspace().getTransactions()->flushPendingInput();
    if (playback().isMeasuring()) {
        workspace().getPrompts()->showError(tr("The program's times have not been measured yet."));
        return;
    }
    askForFileToSave(
        *this, tr("Export a report"), {tr("Web page (*.html)")}, [this](const QString& file) {
            const QString name = QFileInfo(file).fileName();
            Scenario scenario = playback().ahead();
            scenario.title = workspace().getDocumentController()->getTitle().toStdString();
            const WatchedFlow* flow = workspace().getWatchSession()->getShownFlow();
            scenario.description =
                flow != nullptr ? flow->caveat() : document().scenario().description;
            const auto history =
                flow != nullptr ? std::make_shared<const Playback>(playback()) : nullptr;
            progress_ = 0;
            report(name);
            background_.start([=, this](const std::stop_token& stop,
                                        const BackgroundJob::Post& post) {
                const Analysis analysis = analysisOf(scenario, stop);
                if (stop.stop_requested()) {
                    return;
                }
                const std::string page = reportPageOf(
                    scenario, analysis, history ? std::make_unique<Playback>(*history) : nullptr);
                writeFile(file.toStdString(), [&](std::ostream& out) { out << page; });
                post([this, name] { report(tr("%1 is written.").arg(name)); });
            });
        });
}

void Exporter::exportModel() {
    askForFileToExport(workspace(), tr("Save the measured model"), {tr("Scenarios (*.toml)")},
                       [this](const QString&) {
                           const WatchedFlow* flow = workspace().getWatchSession()->getShownFlow();
                           return flow != nullptr
                                      ? flow->modelAsToml(flow->title())
                                      : throw std::runtime_error(
                                            tr("No program is being watched.").toStdString());
                       });
}

void Exporter::exportHandout() {
    askForFileToSave(*this, tr("Export a handout"),
                     {tr("Web page (*.html)"), tr("Slides and worksheet (*.pdf)")},
                     [this, lesson = workspace().getLessonPlayer().lesson()](const QString& file) {
                         runInBackground(file, [=](const RenderWatcher& watcher) {
                             exportLesson(lesson, {.file = file.toStdString()}, watcher);
                         });
                     });
}

void Exporter::cancel() {
    background_.cancel();
    report({});
}

void Exporter::report(const QString& status, bool failed) {
    status_ = status;
    failed_ = failed;
    emit statusChanged();
}

} // namespace kanbanflow
