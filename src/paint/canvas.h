#pragma once

#include "paint/palette.h"

#include <QFont>
#include <QPainter>

#include <functional>
#include <optional>

namespace kanbanflow {

/// The styles of text on the stage.
enum class TextStyle : std::uint8_t { title, strong, word, label, number, smallNumber };

/// The size of the smallest text on the stage. Only charts use `smallNumber`, which is less.
inline constexpr double smallestStageText = 15;

const QFont& stageFont(TextStyle type);
double textWidth(const QString& text, TextStyle type);

/// Makes the project's typeface the application's, before any text is measured.
void chooseTypeface();

/// A user's text, fit to stand on one line.
QString oneLine(const std::string& text);

/// The content of a PNG file.
std::string toPng(const QImage& image);
/// The content of an SVG file, in which text stays text.
std::string toSvg(QSize size, const std::function<void(QPainter&)>& draw);

/// With room for the outline and the soft edge of what is drawn in this box.
QRectF withOverhang(const QRectF& box, double zoom);

/// A painter, with the theme and the few strokes that the stage is made of.
class Canvas {
public:
    /// In pixels. Smaller text is left out.
    double smallestText = 3.5;
    /// The pixels that the painter is clipped to, if they are few. What misses them is left out.
    std::optional<QRegion> only;

    Canvas(QPainter& painter, const Palette& palette);

    QPainter& painter() const { return painter_; }
    const Palette& palette() const { return palette_; }
    /// Device pixels for each unit of the stage.
    double zoom() const { return zoom_; }
    const QRectF& visible() const { return visible_; }
    bool shows(const QRectF& area) const { return visible_.intersects(area) && reaches(area); }

    /// One line, centred in height. What is too long is cut with "…".
    void text(const QRectF& box, Qt::Alignment alignment, const QString& text, TextStyle type,
              const QColor& color) const;
    void roundBox(const QRectF& box, double radius, const QBrush& fill,
                  const QPen& outline = Qt::NoPen) const;
    void stroke(const QPolygonF& points, const QColor& color, double width) const;

private:
    bool reaches(const QRectF& area) const;

    QPainter& painter_;
    const Palette& palette_;
    double zoom_;
    QRectF visible_;
};

} // namespace kanbanflow
