#include "video/render.h"

#include "base/files.h"
#include "base/quantity.h"
#include "video/encoder.h"
#include "video/film_renderer.h"
#include "video/loop_period.h"
#include "video/pixels.h"
#include "video/subtitle_file.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

/// In video time.
constexpr double longestLoopSeconds = 30;
constexpr double shortestLoopSeconds = 2;
/// For the trays to fall into their round.
constexpr double runUpSeconds = 6;
constexpr std::int64_t framesForPalette = 24;

/// Makes the film one that ends where it begins, if the flow has a short period.
void cutAtOnePeriod(Film& film, const Scenario& scenario, VideoOptions& options,
                    const RenderWatcher& watcher) {
    Scene& scene = film.scenes.front();
    const PaceChange pace = scene.paces.back();
    const auto period =
        periodOf(scenario, static_cast<Nanos>(std::min(longestLoopSeconds * oneSecond * pace.rate,
                                                       limits::flowTime / 8.0)));
    if (!period) {
        watcher.remark(say(
            "This flow has no period of 30 s or less, so the GIF will jump as it starts again."));
        return;
    }
    // A whole number of frames is made to fit a whole number of periods.
    const double seconds = toSeconds(period->length) / pace.rate;
    const double periods = std::ceil(shortestLoopSeconds / seconds);
    const std::int64_t frames = std::llround(periods * seconds * options.fps);
    const Nanos length = FilmRenderer::timeOf(frames, options.fps);
    // Half a frame in, so that rounding never moves an event from one frame to another.
    const double rate = periods * static_cast<double>(period->length) / static_cast<double>(length);
    const Nanos start = period->start + std::llround(0.49 * rate * oneSecond / options.fps);
    scene.paces = {{0, start, rate, pace.speed}};
    scene.makePlayback = [scenario, start] {
        auto playback = std::make_unique<Playback>(scenario, false);
        playback->skipTo(start);
        return playback;
    };
    scene.loopFigures = period->figures;
    scene.panels.charts.clear();
    options.at = length * std::llround(std::ceil(runUpSeconds / toSeconds(length)));
    options.duration = length;
    watcher.remark(say("The GIF loops without a jump, since the flow repeats every %1.",
                       formatDuration(static_cast<double>(period->length))));
}

class Render {
public:
    Render(const Film& film, const VideoOptions& options, const RenderWatcher& watcher)
        : film_(film), options_(options), watcher_(watcher),
          first_(FilmRenderer::frameAt(options.at, options.fps)) {
        const Nanos whole = film.length() + (options.titleCard ? FilmRenderer::titleCardLength : 0);
        const Nanos length = options.isStill() ? 1 : options.duration.value_or(whole - options.at);
        if (length <= 0) {
            throw InputError(options.file, say("the video ends before --at; give it a --duration"));
        }
        if (options.at + length > longestVideo) {
            throw InputError(options.file,
                             say("the cues go on past the limit of 4 h of video; give it a "
                                 "--duration, or a cue with a higher speed"));
        }
        frames_ = std::max<std::int64_t>(1, FilmRenderer::frameAt(length, options.fps));
    }

    void writeStill(const PendingFile& file) const {
        play([&](FilmRenderer& renderer, std::int64_t) {
            file.write([&](std::ostream& out) {
                out << (options_.format() == VideoFormat::svg ? renderer.svg()
                                                              : toPng(renderer.image()));
            });
        });
    }

    void writeGif(const PendingFile& file) const {
        Encoder encoder(options_, file.getDraftPath());
        ColorCensus census;
        play(
            [&](FilmRenderer& renderer, std::int64_t frame) {
                if (frame % (1 + (frames_ / framesForPalette)) == 0) {
                    census.count(renderer.image());
                }
            },
            false);
        const QList<QRgb> palette = census.palette();
        play([&](FilmRenderer& renderer, std::int64_t) {
            encoder.add(toIndexed(renderer.image(), palette));
        });
        encoder.finish();
    }

    /// Returns the subtitles.
    std::string writeVideo(const PendingFile& file) const {
        Encoder encoder(options_, file.getDraftPath());
        YuvFrames yuv;
        std::string srt = play([&](FilmRenderer& renderer, std::int64_t) {
            const QImage& image = renderer.image();
            encoder.add(yuv.convert(image, renderer.changed()));
        });
        encoder.finish();
        return srt;
    }

private:
    /// Returns the subtitles.
    std::string play(const std::function<void(FilmRenderer&, std::int64_t)>& take,
                     bool counts = true) const {
        FilmRenderer renderer(film_, options_);
        for (std::int64_t frame = -first_; frame < frames_; ++frame) {
            watcher_.goOn(counts ? std::max<std::int64_t>(frame, 0) : 0, frames_);
            renderer.advance();
            if (frame >= 0) {
                take(renderer, frame);
            }
        }
        return toSrt(renderer.subtitles(), FilmRenderer::timeOf(first_, options_.fps),
                     FilmRenderer::timeOf(first_ + frames_, options_.fps));
    }

    const Film& film_;
    const VideoOptions& options_;
    const RenderWatcher& watcher_;
    std::int64_t first_;
    std::int64_t frames_ = 0;
};

} // namespace

void render(Film film, VideoOptions options, const RenderWatcher& watcher) {
    if (options.isHandout()) {
        throw InputError(
            options.file,
            say("only a lesson can be exported as .pdf or .html, and this is a scenario"));
    }
    std::ranges::for_each(options.fitToFormat(), watcher.remark);
    PendingFile file(options.file);
    for (Scene& scene : film.scenes) {
        scene.panels.charts = options.charts.value_or(scene.panels.charts);
    }
    const VideoFormat format = options.format();
    if (const auto& scenario = film.scenario;
        format == VideoFormat::gif && scenario && hasFixedTimes(*scenario) && !options.duration &&
        options.at == 0 && !options.titleCard &&
        (scenario->cues.empty() || scenario->cues.back().at == 0)) {
        cutAtOnePeriod(film, *scenario, options, watcher);
    }
    std::optional<std::string> srt;
    const Render render(film, options, watcher);
    if (options.isStill()) {
        render.writeStill(file);
    } else if (format == VideoFormat::gif) {
        render.writeGif(file);
    } else {
        srt = render.writeVideo(file);
    }
    file.commit();
    if (const std::string remark = srt ? writeSubtitles(*srt, options.file) : ""; !remark.empty()) {
        watcher.remark(remark);
    }
}

} // namespace kanbanflow
