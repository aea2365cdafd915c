#include "plot/paint_plot.h"

#include "paint/canvas.h"

#include <QFontMetricsF>
#include <QImage>

namespace kanbanflow {
namespace {

constexpr double margin = 12;
constexpr double lineHeight = 20;
constexpr double widestRowLabel = 170;

double widthOf(const QString& text, TextStyle type = TextStyle::label) {
    return textWidth(text, type) + 1;
}

QColor colorOf(Ink ink, const Palette& palette) {
    const std::array states{palette.working, palette.blocked, palette.starved};
    return ink >= 0 ? palette.seriesColor(ink) : states.at(static_cast<std::size_t>(-ink - 1));
}

/// One name in a legend, after a sample of its line or its colour.
struct LegendName {
    QString text;
    Ink ink = 0;
    /// No pen for the axis's title, which has no sample.
    Qt::PenStyle style = Qt::NoPen;
    double sampleLength = 0;
    QPointF corner;
};

/// In as many rows as it takes for each name to be whole.
std::vector<LegendName> legendOf(const Plot& plot, double width) {
    std::vector<LegendName> names{{plot.y.title}};
    for (const auto& [name, ink] : plot.legend) {
        names.push_back({name, ink, Qt::SolidLine, 10});
    }
    for (const Plot::Line& line : plot.lines) {
        names.push_back({line.name, line.ink, line.style, 20});
    }
    std::erase_if(names, [](const LegendName& name) { return name.text.isEmpty(); });
    QPointF corner(margin, 8 + lineHeight);
    for (LegendName& name : names) {
        const double length = name.sampleLength + 4 + widthOf(name.text);
        if (corner.x() > margin && corner.x() + length > width - 4) {
            corner = {margin, corner.y() + lineHeight - 2};
        }
        name.corner = corner;
        corner.rx() += length + 8;
    }
    return names;
}

QRectF areaOf(const Plot& plot, QSizeF size) {
    double labels = 14;
    for (const Axis::Tick& tick : plot.y.ticks) {
        labels = std::max(labels, std::min(widestRowLabel, widthOf(tick.label)));
    }
    const auto legend = legendOf(plot, size.width());
    const double top = (legend.empty() ? 8 : legend.back().corner.y()) + lineHeight + 12;
    const QRectF area(
        QPointF(margin + labels + 8, top),
        QPointF(size.width() - margin - 10,
                size.height() - 8 - (lineHeight * (plot.x.title.isEmpty() ? 1 : 1.9))));
    return {area.topLeft(), area.size().expandedTo({1, 1})};
}

class Painter {
public:
    Painter(QPainter& painter, QSizeF size, const Palette& palette, const Plot& plot)
        : canvas_(painter, palette), palette_(palette), plot_(plot), size_(size),
          area_(areaOf(plot, size)), map_(plotTransform(plot, size)) {}

    void paint(double corner) {
        canvas_.text({margin, 8, size_.width() - margin - corner, lineHeight}, Qt::AlignLeft,
                     plot_.title, TextStyle::word, palette_.text);
        if (plot_.blocks.empty() &&
            std::ranges::all_of(plot_.lines, &QList<QPointF>::isEmpty, &Plot::Line::points)) {
            canvas_.text(area_, Qt::AlignHCenter, plot_.excuse, TextStyle::label,
                         palette_.mutedText);
            return;
        }
        paintLegend();
        paintAxes();
        canvas_.painter().save();
        canvas_.painter().setClipRect(area_.adjusted(-5, -5, 5, 5), Qt::IntersectClip);
        std::ranges::for_each(plot_.blocks, [&](const Plot::Block& block) { paintBlock(block); });
        std::ranges::for_each(plot_.lines, [&](const Plot::Line& line) { paintLine(line); });
        canvas_.painter().restore();
        std::ranges::for_each(plot_.marks, [&](const Plot::Mark& mark) { paintMark(mark); });
    }

private:
    void paintLegend() const {
        for (const LegendName& name : legendOf(plot_, size_.width())) {
            const QColor color =
                blend(palette_.surface, colorOf(name.ink, palette_), shadeOf(name.ink));
            canvas_.painter().setPen(
                QPen(color, name.sampleLength > 10 ? 2.2 : 10, name.style, Qt::FlatCap));
            canvas_.painter().drawLine(QLineF(0, lineHeight / 2, name.sampleLength, lineHeight / 2)
                                           .translated(name.corner));
            const double left =
                name.corner.x() + (name.style == Qt::NoPen ? 0 : name.sampleLength + 4);
            canvas_.text({left, name.corner.y(), size_.width() - left, lineHeight}, Qt::AlignLeft,
                         name.text, TextStyle::label,
                         name.style == Qt::NoPen ? palette_.mutedText : palette_.text);
        }
    }

    /// A label that would touch the one before is left out.
    void paintAxes() const {
        QRectF last;
        const auto label = [&](const QRectF& box, Qt::Alignment alignment, const QString& text) {
            if (!box.intersects(last)) {
                canvas_.text(last = box, alignment, text, TextStyle::label, palette_.mutedText);
            }
        };
        for (const Axis::Tick& tick : plot_.y.ticks) {
            const double y = map_.map(QPointF(0, tick.at)).y();
            if (plot_.y.hasGrid) {
                canvas_.painter().fillRect(QRectF(area_.left(), y - 0.5, area_.width(), 1),
                                           palette_.outline);
            }
            label({margin, y - 7.5, area_.left() - margin - 8, 15}, Qt::AlignRight, tick.label);
        }
        last = {};
        for (const Axis::Tick& tick : plot_.x.ticks) {
            const double width = widthOf(tick.label) + 6;
            label({std::min(map_.map(QPointF(tick.at, 0)).x() - (width / 2), size_.width() - width),
                   area_.bottom() + 4, width, lineHeight},
                  Qt::AlignHCenter, tick.label);
        }
        canvas_.text({area_.left(), area_.bottom() + lineHeight + 1, area_.width(), lineHeight},
                     Qt::AlignHCenter, plot_.x.title, TextStyle::label, palette_.mutedText);
    }

    void paintBlock(const Plot::Block& block) const {
        QRectF box = map_.mapRect(block.rect) & area_;
        box.adjust(0, 0, box.width() > 4 ? -1 : 0, box.height() > 4 ? -1 : 0);
        canvas_.painter().fillRect(
            box, blend(palette_.surface, colorOf(block.ink, palette_), block.shade));
        if (block.outlined) {
            canvas_.roundBox(box.adjusted(1, 1, -1, -1), 2, Qt::NoBrush, QPen(palette_.blocked, 3));
        }
        if (box.height() >= 13 && box.width() >= widthOf(block.text, TextStyle::smallNumber) + 2) {
            // From the left in a long bar, where no mark crosses it.
            const bool isLong = box.width() > 160;
            canvas_.text(box.adjusted(isLong ? 8 : 0, 0, 0, 0),
                         isLong ? Qt::AlignLeft : Qt::AlignHCenter, block.text,
                         TextStyle::smallNumber,
                         block.shade > 0.72 ? palette_.onAccent : palette_.text);
        }
    }

    void paintLine(const Plot::Line& line) const {
        QPainter& painter = canvas_.painter();
        const QColor color = colorOf(line.ink, palette_);
        const QPolygonF points = map_.map(QPolygonF(line.points));
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(palette_.surface, color, 0.25));
        painter.drawPolygon(map_.map(QPolygonF(line.band)));
        painter.setBrush(color);
        for (const QPointF& point : line.dotted ? points : QPolygonF()) {
            painter.drawEllipse(point, 3.4, 3.4);
        }
        painter.setPen(QPen(color, 2.2, line.style));
        painter.drawPolyline(points);
    }

    void paintMark(const Plot::Mark& mark) {
        const QPointF at = map_.map(QPointF(mark.x, mark.y.value_or(0)));
        const double width = std::min(widthOf(mark.label) + 8, area_.width());
        QRectF label(std::clamp(at.x() + (mark.y ? -width / 2 : 2), area_.left(),
                                std::max(area_.left(), size_.width() - width - 4)),
                     area_.top(), width, 17);
        if (mark.y) {
            canvas_.roundBox(QRectF(-8, -8, 16, 16).translated(at), 8, Qt::NoBrush,
                             QPen(palette_.blocked, 3));
            label.moveTop(at.y() + (at.y() + 28 < area_.bottom() ? 11 : -28));
        } else {
            canvas_.painter().setPen(QPen(palette_.mutedText, 1.2, Qt::DashLine));
            canvas_.painter().drawLine(QPointF(at.x(), area_.top()),
                                       QPointF(at.x(), area_.bottom()));
            while (std::ranges::any_of(
                labels_, [&](const QRectF& other) { return other.intersects(label); })) {
                label.translate(0, label.height());
            }
        }
        if (label.bottom() < area_.bottom() && !mark.label.isEmpty()) {
            canvas_.roundBox(labels_.emplace_back(label), 4, palette_.surface);
            canvas_.text(label, Qt::AlignHCenter, mark.label, TextStyle::label,
                         mark.y ? palette_.blocked : palette_.text);
        }
    }

    Canvas canvas_;
    const Palette& palette_;
    const Plot& plot_;
    QSizeF size_;
    QRectF area_;
    QTransform map_;
    std::vector<QRectF> labels_;
};

} // namespace

QTransform plotTransform(const Plot& plot, QSizeF size) {
    const QRectF area = areaOf(plot, size);
    const double across = area.width() / (plot.x.to - plot.x.from);
    const double up = -area.height() / (plot.y.to - plot.y.from);
    return {
        across, 0, 0, up, area.left() - (across * plot.x.from), area.bottom() - (up * plot.y.from)};
}

void paintPlot(QPainter& painter, QSizeF size, const Palette& palette, const Plot& plot,
               double corner) {
    Painter(painter, size, palette, plot).paint(corner);
}

std::string toPng(const std::vector<Plot>& plots, const Palette& palette) {
    constexpr double scale = 2;
    QImage image(1'920, 1'080, QImage::Format_RGB32);
    image.fill(palette.surface);
    QPainter painter(&image);
    painter.scale(scale, scale);
    const QSizeF each(image.width() / scale / static_cast<double>(plots.size()),
                      image.height() / scale);
    for (const Plot& plot : plots) {
        paintPlot(painter, each, palette, plot);
        painter.translate(each.width(), 0);
    }
    painter.end();
    return toPng(image);
}

} // namespace kanbanflow
