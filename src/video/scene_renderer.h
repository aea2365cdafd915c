#pragma once

#include "paint/markdown.h"
#include "plot/step_plots.h"
#include "stage/camera.h"
#include "stage/frame_changes.h"
#include "video/film.h"
#include "video/video_sliders.h"

#include <QImage>

namespace kanbanflow {

/// Plays one scene frame by frame, and draws it with the window's own stage and charts.
class SceneRenderer {
    Q_DECLARE_TR_FUNCTIONS(SceneRenderer)

public:
    SceneRenderer(const Scene& scene, QSize pixels, const Palette& palette);

    /// To a time of the scene, `seconds` after the frame before.
    void advance(Nanos video, double seconds);
    /// Onto what it drew last, of which it leaves alone what has not changed. Returns the pixels
    /// that it has painted.
    QRegion paint(QPainter& painter);

    const Playback& playback() const { return *views_.back().playback; }
    /// A lesson's words, without their Markdown.
    QString plainText();

private:
    struct View {
        std::unique_ptr<Playback> playback;
        QString name;
        QRectF area;
        Stage stage;
        Camera camera;
        FrameChanges changes;
    };

    void arrange();
    void aimCamera(View& view, const PaceChange& pace, double seconds) const;
    void judge();
    QString text() const;
    QString sideText() const;
    Moment momentOf(const Playback& playback) const;
    /// Clears the area, and has `draw` draw within it.
    void paintArea(QPainter& painter, const QRectF& area, const QColor& paper,
                   const std::function<void(const Canvas&)>& draw,
                   const std::optional<QRegion>& only = {});
    void paintHeader(const Canvas& canvas, const QString& clock, const QString& badge) const;
    void paintView(QPainter& painter, View& view);
    void paintDesk(const Canvas& canvas) const;
    void paintSlide(QPainter& painter);
    void paintFigures(const Canvas& canvas, const QRectF& area) const;

    const Scene& scene_;
    const Palette& palette_;
    double scale_;
    QSizeF size_;
    /// In pixels.
    double smallestText_;
    /// The rival, if there is one, and then the flow.
    std::vector<View> views_;
    VideoSliders sliders_;
    StepPlots stepPlots_;
    double speed_ = 1;
    QRectF header_;
    QRectF side_;
    QRectF desk_;
    QRectF band_;
    Markdown markdown_;

    QRegion painted_;
    bool isFirstFrame_ = true;
    bool deskIsStale_ = true;
    std::int64_t figuresShown_ = none;
    /// The settings that the verdict is for.
    std::int64_t judged_ = none;
    QString headerShown_;
    QString sideShown_;
    QString textShown_;
};

void paintTitleCard(QPainter& painter, const Film& film, const Palette& palette, double opacity);

} // namespace kanbanflow
