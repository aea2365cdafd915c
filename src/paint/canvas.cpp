#include "paint/canvas.h"

#include <QBuffer>
#include <QCache>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QPaintDevice>
#include <QRegularExpression>
#include <QStaticText>
#include <QSvgGenerator>

#include <cmath>

namespace kanbanflow {
namespace {

struct Line {
    QStaticText text;
    QSizeF size;
};

/// Shaping text costs more than drawing it, and most lines stay the same for many frames.
Line& shaped(const QString& text, TextStyle type, double width) {
    thread_local QCache<std::pair<QString, int>, Line> cache(4'000);
    const std::pair key{text, (static_cast<int>(width) * 8) + static_cast<int>(type)};
    if (Line* line = cache.object(key)) {
        return *line;
    }
    const QFontMetricsF metrics(stageFont(type));
    const QString fitted = metrics.elidedText(text, Qt::ElideRight, width + 1);
    auto line = std::make_unique<Line>(QStaticText(fitted),
                                       QSizeF(metrics.horizontalAdvance(fitted), metrics.height()));
    line->text.setTextFormat(Qt::PlainText);

    Line& kept = *line;
    cache.insert(key, line.release());
    return kept;
}

} // namespace

const QFont& stageFont(TextStyle type) {
    const auto font = [](int pixels, QFont::Weight weight) {
        QFont made;
        made.setPixelSize(pixels);
        made.setWeight(weight);
        // Unhinted, text keeps its proportions at every zoom.
        made.setHintingPreference(QFont::PreferNoHinting);
        made.setStyleStrategy(QFont::NoSubpixelAntialias);
        return made;
    };
    thread_local const std::array fonts{font(20, QFont::Bold),     font(17, QFont::Bold),
                                        font(15, QFont::DemiBold), font(15, QFont::Medium),
                                        font(15, QFont::Bold),     font(13, QFont::Bold)};
    return fonts.at(static_cast<std::size_t>(type));
}

double textWidth(const QString& text, TextStyle type) {
    return std::ceil(shaped(text, type, 100'000).size.width());
}

void chooseTypeface() {
    QFont font = QGuiApplication::font();
    font.setFamilies({QStringLiteral("Inter"), font.family()});
    QGuiApplication::setFont(font);
}

QString oneLine(const std::string& text) {
    constexpr qsizetype longest = 200;
    QString line = QString::fromStdString(text).left(longest);
    // They have no glyph, and SVG cannot hold them.
    std::ranges::replace_if(
        line, [](QChar letter) { return letter.category() == QChar::Other_Control; }, u' ');
    return line.simplified();
}

std::string toPng(const QImage& image) {
    QBuffer file;
    image.save(&file, "PNG");
    return file.data().toStdString();
}

std::string toSvg(QSize size, const std::function<void(QPainter&)>& draw) {
    QBuffer file;
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    svg.setTitle(QStringLiteral("KanbanFlow"));
    QPainter painter(&svg);
    draw(painter);
    painter.end();
    // The machine that shows it may not have the typeface.
    static const QRegularExpression family(QStringLiteral("(<[^>]* font-family=\"[^\"]*)\""));
    return QString::fromUtf8(file.data())
        .replace(family, QStringLiteral("\\1, Helvetica, Arial, sans-serif\""))
        .toStdString();
}

QRectF withOverhang(const QRectF& box, double zoom) {
    const double overhang = 6 + (2 / zoom);
    return box.normalized().adjusted(-overhang, -overhang, overhang, overhang);
}

Canvas::Canvas(QPainter& painter, const Palette& palette)
    : painter_(painter), palette_(palette), zoom_(painter.deviceTransform().m11()),
      visible_(painter.deviceTransform().inverted().mapRect(
          QRectF(0, 0, painter.device()->width(), painter.device()->height()))) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

bool Canvas::reaches(const QRectF& area) const {
    const QTransform& toPixels = painter_.deviceTransform();
    return !only ||
           only->intersects(toPixels.mapRect(withOverhang(area, toPixels.m11())).toAlignedRect());
}

void Canvas::text(const QRectF& box, Qt::Alignment alignment, const QString& text, TextStyle type,
                  const QColor& color) const {
    const QFont& font = stageFont(type);
    if (font.pixelSize() * painter_.deviceTransform().m11() < smallestText - 0.01 ||
        box.width() < 1 || !reaches(box)) {
        return;
    }
    const Line& line = shaped(text, type, box.width());
    const QSizeF size = line.size;
    const double spare = alignment.testFlag(Qt::AlignLeft) ? 0 : box.width() - size.width();
    const QPointF corner(box.left() + (alignment.testFlag(Qt::AlignRight) ? spare : spare / 2),
                         box.center().y() - (size.height() / 2));

    painter_.setFont(font);
    painter_.setPen(color);
    // Moving the painter is quicker than having Qt place each glyph anew.
    const QTransform before = painter_.transform();
    painter_.translate(corner);
    painter_.drawStaticText(QPointF(), line.text);
    painter_.setTransform(before);
}

void Canvas::roundBox(const QRectF& box, double radius, const QBrush& fill,
                      const QPen& outline) const {
    if (!reaches(box)) {
        return;
    }
    painter_.setBrush(fill);
    painter_.setPen(outline);
    painter_.drawRoundedRect(box, radius, radius);
}

void Canvas::stroke(const QPolygonF& points, const QColor& color, double width) const {
    if (!reaches(points.boundingRect().adjusted(-width, -width, width, width))) {
        return;
    }
    painter_.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.drawPolyline(points);
}

} // namespace kanbanflow
