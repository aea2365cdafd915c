#include "stage/diagram.h"

#include <QImage>

namespace kanbanflow {
namespace {

constexpr double margin = 24;
constexpr double longestSide = 8'192;

QRectF areaOf(const Stage& stage) {
    return stage.layout().bounds.adjusted(-margin, -margin, margin, margin);
}

void paintDiagram(QPainter& painter, double scale, const Stage& stage, const Moment& moment,
                  const Palette& palette) {

    painter.scale(scale, scale);
    painter.translate(-areaOf(stage).topLeft());
    painter.fillRect(areaOf(stage), palette.background);
    stage.paint(Canvas(painter, palette), moment);
}

} // namespace

std::string diagramAsPng(const Playback& playback, const Palette& palette) {
    Stage stage;
    stage.show(playback);
    const QSizeF size = areaOf(stage).size();
    const double scale = std::min(3.0, longestSide / std::max(size.width(), size.height()));
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(palette.background);
    QPainter painter(&image);
    paintDiagram(painter, scale, stage, playback.moment(), palette);
    painter.end();
    return toPng(image);
}

std::string diagramAsSvg(const Playback& playback, const Palette& palette) {
    Stage stage;
    stage.show(playback);
    return toSvg(areaOf(stage).size().toSize(), [&](QPainter& painter) {
        paintDiagram(painter, 1, stage, playback.moment(), palette);
    });
}

} // namespace kanbanflow
