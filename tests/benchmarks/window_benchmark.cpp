// The real window at 1080p and 4K, with its charts, on real threads.

#include "chain_file.h"
#include "examples/compiled_examples.h"
#include "scenario/examples.h"
#include "side_by_side.h"
#include "support/waiting.h"
#include "support/window_driver.h"

#include <benchmark/benchmark.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QFileInfo>
#include <QKeyEvent>
#include <QProcess>

#include <ctime>
#include <format>

using namespace kanbanflow;

namespace {

constexpr QSize fullHd(1920, 1080);
constexpr QSize fourK(3840, 2160);

void letPass(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

double millisecondsOn(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void report(benchmark::State& state, std::vector<double> delays) {
    std::ranges::sort(delays);
    state.counters = {{"median_ms", delays[delays.size() / 2]}, {"worst_ms", delays.back()}};
}

enum class Activity : std::uint8_t {
    watching,
    watchingAt4K,
    atTopSpeed,
    paused,
    minimised,
    exploring,
    comparing
};

void frames(benchmark::State& state, const std::string& flow, Activity use) {
    WindowDriver ui(flow, use == Activity::watchingAt4K ? fourK : fullHd);
    const bool paused = use == Activity::paused;
    if (use == Activity::comparing) {
        ui.click("Compare");
    }
    // Long enough at speed to fill the lanes and the charts.
    ui.workspace().getPlaybackController()->setSpeed(10);
    letPass(1'500);
    ui.workspace().getPlaybackController()->setSpeed(use == Activity::atTopSpeed ? fastestSpeed
                                                                                 : 1);
    if (use == Activity::minimised) {
        ui.window().showMinimized();
        // Xvfb has no window manager to take the window away.
        QProcess::execute("xdotool", {"windowunmap", QString::number(ui.window().winId())});
    }
    ui.workspace().getPlaybackController()->setPaused(paused);
    letPass(paused ? 2'000 : 500);

    if (use == Activity::exploring) {
        // It keeps both cores busy for longer than is measured.
        ui.click("Explore");
        ui.click("Heat map");
    }

    std::vector<double> gaps;
    QElapsedTimer sinceFrame;
    sinceFrame.start();
    const QObject listener;
    QObject::connect(&ui.window(), &QQuickWindow::frameSwapped, &listener, [&] {
        gaps.push_back(millisecondsOn(sinceFrame));
        sinceFrame.start();
    });
    constexpr int measuredMs = 4'000;
    const Playback& playback = ui.playback();
    const Nanos flowTimeBefore = playback.now();
    const std::clock_t cpuBefore = std::clock();
    for ([[maybe_unused]] const auto round : state) {
        letPass(measuredMs);
    }
    const double cpuMs = 1e3 * static_cast<double>(std::clock() - cpuBefore) / CLOCKS_PER_SEC;
    const auto count = static_cast<double>(gaps.size());
    std::ranges::sort(gaps);
    state.counters = {{"frames/s", 1e3 * count / measuredMs}, {"core%", 100 * cpuMs / measuredMs}};
    // Whether the engine kept its pace while it was watched.
    state.counters["pace%"] = 100 * toSeconds(playback.now() - flowTimeBefore) /
                              (playback.speed() * playback.timeScale() * measuredMs / 1e3);
    if (!gaps.empty()) {
        state.counters["p99_ms"] = gaps[static_cast<std::size_t>(0.99 * count)];
        state.counters["cpu_ms/frame"] = cpuMs / count;
    }
}

void openAndClose(benchmark::State& state, const std::string& flow,
                  const std::vector<Setting>& settings) {
    for ([[maybe_unused]] const auto round : state) {
        QElapsedTimer timer;
        timer.start();
        auto ui = std::make_unique<WindowDriver>(flow, fullHd);
        state.counters["open_ms"] = millisecondsOn(timer);
        ui->workspace().getSession()->moveSliders(settings);
        letPass(1'000);
        timer.start();
        ui.reset();
        state.counters["close_ms"] = millisecondsOn(timer);
    }
}

/// From starting the real program to its second frame, as Qt's render loop logs them.
void launchProgram(benchmark::State& state) {
    double worst = 0;
    for ([[maybe_unused]] const auto round : state) {
        for (int start = 0; start < 5; ++start) {
            QProcess process;
            auto environment = QProcessEnvironment::systemEnvironment();
            environment.insert("QT_LOGGING_RULES", "qt.scenegraph.time.renderloop=true");
            process.setProcessEnvironment(environment);
            process.setProcessChannelMode(QProcess::MergedChannels);
            QElapsedTimer timer;
            timer.start();
            process.start(PROGRAM, {"kanban-3-3-6"});
            for (QByteArray log; log.count("rendered") < 2 && process.waitForReadyRead();) {
                log += process.readAll();
            }
            worst = std::max(worst, millisecondsOn(timer));
            process.kill();
            process.waitForFinished();
        }
    }
    state.counters["worst_ms"] = worst;
}

/// From a key on the WIP slider to the first frame of a stage that has the new number of trays.
void sliderToPicture(benchmark::State& state, const std::string& flow) {
    WindowDriver ui(flow, fullHd);
    ui.item("Producer-Consumer.wip").forceActiveFocus();
    int mostFrames = 0;
    std::vector<double> delays;
    for ([[maybe_unused]] const auto round : state) {
        for (int move = 0; move < 20; ++move) {
            letPass(150);
            const int before = ui.rules().link(0).limit;
            int frames = 0;
            QEventLoop loop;
            QObject::connect(&ui.window(), &QQuickWindow::frameSwapped, &loop, [&] {
                if (++frames == 60 || ui.rules().link(0).limit != before) {
                    loop.quit();
                }
            });
            QElapsedTimer timer;
            timer.start();
            for (const auto type : {QEvent::KeyPress, QEvent::KeyRelease}) {
                QKeyEvent key(type, move % 2 == 0 ? Qt::Key_Right : Qt::Key_Left, {});
                QCoreApplication::sendEvent(&ui.window(), &key);
            }
            loop.exec();
            mostFrames = std::max(mostFrames, frames);
            delays.push_back(millisecondsOn(timer));
        }
    }
    report(state, delays);
    state.counters["most_frames"] = mostFrames;
}

void firstLayout(benchmark::State& state, int nodes) {
    const Scenario scenario = loadScenario(chainFile(nodes, 1, 0).toStdString());
    for ([[maybe_unused]] const auto round : state) {
        benchmark::DoNotOptimize([&] {
            Stage stage;
            stage.show(Playback(Playback::Sketch{scenario}));
            return stage.layout().nodes.size();
        }());
    }
}

void sliderToVerdict(benchmark::State& state, const std::string& flow) {
    WindowDriver ui(flow, fullHd);

    std::vector<double> delays;
    for ([[maybe_unused]] const auto round : state) {
        for (int move = 0; move < 20; ++move) {
            letPass(150);
            QElapsedTimer timer;
            timer.start();
            ui.workspace().getSession()->moveSliders({{Knob::time, 0, (4 + move) * 1e9}});
            const std::string news = std::format("at {} s an item", 4 + move);
            while (ui.playback().verdict() == nullptr ||
                   !ui.playback().verdict()->sentence().contains(news)) {
                if (timer.hasExpired(5'000)) {
                    state.SkipWithError("no verdict came");
                    return;
                }
                letPass(1);
            }
            delays.push_back(millisecondsOn(timer));
        }
    }
    report(state, delays);
}

/// An hour of screen time at this speed, and then seeks all over it.
void seeks(benchmark::State& state, const std::string& flow, double speed) {
    Playback playback(loadScenario(flow), false);
    playback.setSpeed(speed);
    for (int frame = 0; frame < 3'600 * 8; ++frame) {
        playback.advance(0.125);
    }
    const Timeline& timeline = playback.timeline();
    double worst = 0;
    for ([[maybe_unused]] const auto round : state) {
        for (int seek = 0; seek < 200; ++seek) {
            QElapsedTimer timer;
            timer.start();
            playback.seek(timeline.begin() +
                          ((timeline.end() - timeline.begin()) / 200 * (seek * 77 % 200)));
            worst = std::max(worst, millisecondsOn(timer));
        }
    }
    state.counters = {
        {"worst_ms", worst},
        {"history_MB", static_cast<double>(timeline.bytes()) / 1e6},
        {"kept%", 100 - (100 * toSeconds(timeline.begin()) / toSeconds(timeline.end()))}};
}

void edits(benchmark::State& state, int nodes) {
    WindowDriver ui(fileWith(chain(QStringList(nodes, "cv=0.5"), "wip=2").toUtf8()).toStdString(),
                    fullHd);
    ui.click("Edit");
    ui.press(Qt::Key_Left);
    for ([[maybe_unused]] const auto round : state) {
        QElapsedTimer timer;
        timer.start();
        for (int node = 0; node < 5; ++node) {
            ui.press(Qt::Key_A);
            ui.waitForFrames(1);
        }
        state.counters["ms/added node"] = millisecondsOn(timer) / 5;
    }
}

/// The real program, so that its memory and ffmpeg's can be told.
void video(benchmark::State& state, const QString& arguments, double seconds) {
    const QString memory = fileWith("", "memory");
    for ([[maybe_unused]] const auto round : state) {
        QElapsedTimer timer;
        timer.start();
        QProcess process;
        process.setWorkingDirectory(QFileInfo(memory).path());
        process.start("time", QStringList{"-f", "%M", "-o", memory, PROGRAM, "record", "--duration",
                                          QString::number(seconds)} +
                                  arguments.split(u' '));
        if (!process.waitForFinished(getTimeoutMs()) || process.exitCode() != 0) {
            state.SkipWithError("it failed");
        }
        state.counters = {{"x real time", 1e3 * seconds / millisecondsOn(timer)},
                          {"largest process MB", contentOf(memory).trimmed().toDouble() / 1e3}};
    }
}

/// The speed of `record` over that of ffmpeg alone, with the same settings, on the same frames in
/// memory.
void besideTheEncoder(benchmark::State& state, const QString& example) {
    const QString folder = QFileInfo(fileWith("", "a.mp4")).path();
    const auto secondsOf = [&](const QString& program, const QString& arguments) {
        QProcess process;
        process.setWorkingDirectory(folder);
        return secondsFor([&] {
            process.start(program, arguments.split(u' '));
            if (!process.waitForFinished(getTimeoutMs()) || process.exitCode() != 0) {
                throw std::runtime_error(process.readAllStandardError().toStdString());
            }
        });
    };
    const QString recording = "record " + example + " --duration 20 -o a.mp4";
    secondsOf(PROGRAM, recording);
    secondsOf("ffmpeg", "-y -i a.mp4 frames.y4m");
    sideBySide(
        state, [&] { return 1 / secondsOf(PROGRAM, recording); },
        [&] {
            return 1 / secondsOf("ffmpeg",
                                 "-y -i frames.y4m -c:v libx264 -preset superfast -crf 19 b.mp4");
        });
    QFile::remove(folder + "/frames.y4m");
}

void page(benchmark::State& state, const QString& arguments, const QString& name) {
    const QString file = fileWith("", name);
    for ([[maybe_unused]] const auto round : state) {
        if (QProcess::execute(PROGRAM, arguments.split(u' ') << "-o" << file) != 0) {
            state.SkipWithError("it failed");
        }
    }
    state.counters["MB"] = static_cast<double>(QFileInfo(file).size()) / 1e6;
}

template <class... Arguments>
void add(const std::string& name, Arguments&&... arguments) {
    benchmark::RegisterBenchmark(name.c_str(), std::forward<Arguments>(arguments)...)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    kanbanflow::registerCompiledExamples();
    benchmark::Initialize(&argc, argv);

    add("launch", launchProgram);
    add("open and close/kanban-3-3-6", openAndClose, "kanban-3-3-6", std::vector<Setting>{});
    add("open and close/1,000 threads", openAndClose, "kanban-3-3-6",
        std::vector<Setting>{
            {Knob::trays, 0, 2'000}, {Knob::maxForks, 0, 500}, {Knob::maxForks, 1, 500}});
    for (const Example& example : builtInExamples()) {
        add("frames/4K/" + std::string(example.name), frames, std::string(example.name),
            Activity::watchingAt4K);
    }
    add("frames/kanban-3-3-6", frames, "kanban-3-3-6", Activity::watching);
    add("frames/500 nodes", frames, chainFile(500, 1, 0.5).toStdString(), Activity::watching);
    add("frames/50 nodes, 5,000 trays", frames,
        fileWith(chain(QStringList(50, "cv=0.5, max_forks=2"), "wip=102").toUtf8()).toStdString(),
        Activity::watching);
    add("frames/paused", frames, "kanban-3-3-6", Activity::paused);
    add("frames/minimised", frames, "kanban-3-3-6", Activity::minimised);
    add("frames/six-stages at 100x", frames, "six-stages", Activity::atTopSpeed);
    add("frames/six-stages during a sweep", frames, "six-stages", Activity::exploring);
    add("frames/six-stages compared", frames, "six-stages", Activity::comparing);
    add("slider to picture/kanban-3-3-6", sliderToPicture, "kanban-3-3-6");
    add("lay out/50 nodes", firstLayout, 50);
    add("lay out/500 nodes", firstLayout, 500);
    add("slider to verdict/six-stages", sliderToVerdict, "six-stages");
    add("seek/kanban-3-3-6", seeks, "kanban-3-3-6", 1);
    add("seek/six-stages at 100x", seeks, "six-stages", 100);
    add("seek/uncoordinated", seeks, "uncoordinated", 1);
    add("edit/6 nodes", edits, 6);
    add("edit/400 nodes", edits, 400);
    for (const auto& [arguments, seconds] : {std::pair{"kanban-3-3-6 -o a.mp4", 30},
                                             {"kanban-3-3-6 -o a.mp4", 300},
                                             {"translate-and-zip -o a.mp4", 30},
                                             {"kanban-3-3-6 -o a.mp4 --size 3840x2160 --fps 60", 5},
                                             {"kanban-3-3-6 -o a.webm", 20},
                                             {"kanban-3-3-6 -o a.gif --size 854x480", 20}}) {
        add(QString("video/%1, %2 s").arg(arguments).arg(seconds).toStdString(), video, arguments,
            seconds);
    }
    for (const char* example : {"kanban-3-3-6", "coffee-shop"}) {
        benchmark::RegisterBenchmark((std::string("beside the encoder/") + example).c_str(),
                                     besideTheEncoder, example)
            ->Apply(inFiveRounds);
    }
    add("page/lesson-5.html", page, "record lesson-5", "lesson.html");
    add("page/lesson-5.pdf", page, "record lesson-5", "lesson.pdf");
    add("page/report", page, "analyze coffee-shop", "report.html");
    benchmark::RunSpecifiedBenchmarks();
}
