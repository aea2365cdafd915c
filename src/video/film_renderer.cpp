#include "video/film_renderer.h"

#include <QTime>

namespace kanbanflow {
namespace {

constexpr Nanos fadeLength = oneSecond / 2;

} // namespace

FilmRenderer::FilmRenderer(const Film& film, const VideoOptions& options)
    : film_(film), palette_(options.dark ? Palette::dark() : Palette::light()), fps_(options.fps),
      filmStart_(options.titleCard ? titleCardLength : 0), sceneStart_(filmStart_),
      image_(options.width, options.height, QImage::Format_RGB32) {
    beginScene();
}

void FilmRenderer::beginScene() {
    const Scene& scene = film_.scenes[scene_];
    sceneRenderer_ = std::make_unique<SceneRenderer>(scene, image_.size(), palette_);
    sceneRenderer_->advance(0, 0);
    if (!subtitles_.empty()) {
        subtitles_.back().to = sceneStart_;
    }
    const auto later = [&](Nanos time) { return time + std::min(sceneStart_, never - time); };
    if (scene.step) {
        subtitles_.push_back({sceneStart_, never, sceneRenderer_->plainText().toStdString()});
        return;
    }
    for (const Subtitle& caption : captionsOf(scene, sceneRenderer_->playback().scenario())) {
        subtitles_.push_back({later(caption.from), later(caption.to), caption.text});
    }
}

void FilmRenderer::advance() {
    const Nanos time = timeOf(++frame_, fps_);
    while (scene_ + 1 < film_.scenes.size() && time >= sceneStart_ + film_.scenes[scene_].length) {
        sceneStart_ += film_.scenes[scene_++].length;
        beginScene();
    }
    if (time > sceneStart_) {
        sceneRenderer_->advance(time - sceneStart_, 1.0 / fps_);
    }
}

double FilmRenderer::titleOpacity() const {
    return std::clamp(static_cast<double>(filmStart_ - timeOf(frame_, fps_)) / fadeLength, 0.0,
                      1.0);
}

const QImage& FilmRenderer::image() {
    QPainter painter(&image_);
    changed_ = sceneRenderer_->paint(painter);
    painter.end();
    if (titleOpacity() > 0 || !underTitle_.isNull()) {
        changed_ = image_.rect();
    }
    if (titleOpacity() == 0) {
        underTitle_ = {};
        return image_;
    }
    underTitle_ = image_.copy();
    painter.begin(&underTitle_);
    paintTitleCard(painter, film_, palette_, titleOpacity());
    return underTitle_;
}

std::string FilmRenderer::svg() {
    return toSvg(image_.size(), [&](QPainter& painter) {
        sceneRenderer_->paint(painter);
        if (titleOpacity() > 0) {
            paintTitleCard(painter, film_, palette_, titleOpacity());
        }
    });
}

std::string toSrt(const std::vector<Subtitle>& subtitles, Nanos from, Nanos to) {
    const auto stamp = [&](Nanos time) {
        return QTime::fromMSecsSinceStartOfDay(
                   static_cast<int>((std::clamp(time, from, to) - from) / 1'000'000))
            .toString(u"HH:mm:ss,zzz");
    };
    QString srt;
    int number = 0;
    for (const Subtitle& subtitle : subtitles) {
        // A word joiner keeps players from taking the text for tags.
        const QString text = QString::fromStdString(subtitle.text)
                                 .simplified()
                                 .replace(u'<', QStringLiteral("<\u2060"))
                                 .replace(u'{', QStringLiteral("{\u2060"));
        if (!text.isEmpty() && stamp(subtitle.from) != stamp(subtitle.to)) {
            srt +=
                QStringLiteral("%1\n%2 --> %3\n%4\n\n")
                    .arg(QString::number(++number), stamp(subtitle.from), stamp(subtitle.to), text);
        }
    }
    return srt.toStdString();
}

} // namespace kanbanflow
