#include "video/scene_renderer.h"

#include "codegen/library_code.h"
#include "engine/text.h"
#include "playback/figure_text.h"
#include "playback/time_text.h"
#include "plot/paint_plot.h"
#include "plot/time_plots.h"
#include "stage/paint_frame.h"

#include <QFontMetricsF>
#include <QRegularExpression>

namespace kanbanflow {
namespace {

constexpr QSizeF leastSize(1'120, 630);
constexpr double gap = 12;
constexpr double headerHeight = 48;
constexpr double nameHeight = 28;
constexpr double deskHeight = 152;
constexpr double captionHeight = 68;
constexpr double lessonTextHeight = 104;
constexpr int textPixels = 23;
constexpr int figuresInColumn = 3;
constexpr qsizetype logLines = 12;

bool shows(const Scene& scene, const char* word) {
    return scene.step && std::ranges::contains(scene.step->shows, word);
}

/// The procedure, or the code that builds the flow. If that is too long, only its links.
QStringList getCodeLines(const Scenario& scenario) {
    constexpr qsizetype maxLineCount = 20;
    if (scenario.procedure) {
        return QString::fromStdString(scenario.procedure->listing)
            .remove(
                QRegularExpression(QStringLiteral("^    "), QRegularExpression::MultilineOption))
            .split(u'\n');
    }
    const CodeListing listing = generateListing(scenario);
    const auto splitLines = [](const std::string& code) {
        return QString::fromStdString(code).trimmed().split(u'\n');
    };
    const QStringList lines = splitLines(listing.nodes + '\n' + listing.links);
    return lines.size() <= maxLineCount ? lines : splitLines(listing.links);
}

void paintMarkdown(QPainter& painter, Markdown& markdown, const QString& text, const QRectF& box,
                   int pixels, const QColor& color) {
    markdown.setSource(text);
    markdown.fit(box.size(), pixels);
    painter.save();
    painter.translate(box.left(), box.center().y() - (markdown.size().height() / 2));
    markdown.paint(painter, color);
    painter.restore();
}

/// From the units of a shot, whose size is the same at every resolution.
double sceneScaleFor(QSize pixels) {
    return std::min(pixels.width() / leastSize.width(), pixels.height() / leastSize.height());
}

} // namespace

SceneRenderer::SceneRenderer(const Scene& scene, QSize pixels, const Palette& palette)
    : scene_(scene), palette_(palette), scale_(sceneScaleFor(pixels)),
      size_(QSizeF(pixels) / scale_), smallestText_(smallestTextFor(scale_ * leastSize.height())),
      sliders_(*views_.emplace_back(scene.makePlayback()).playback, scene.panels.sliders),
      stepPlots_(scene.panels, playback()) {
    stepPlots_.measure({});
    if (const auto& beside = scene.panels.beside) {
        views_.back().name = oneLine(scene.title);
        views_.insert(views_.begin(),
                      {std::make_unique<Playback>(*beside, false), oneLine(beside->title)});
        views_.front().playback->skipTo(playback().now());
    }
    if (scene.step) {
        views_.back().stage.marks.highlighted = scene.step->highlight;
    }
    arrange();
}

void SceneRenderer::arrange() {
    QRectF rest({}, size_);
    const auto cutBottom = [&](double height) {
        rest.setBottom(rest.bottom() - height);
        return QRectF(0, rest.bottom(), rest.width(), height);
    };
    header_ = {0, 0, rest.width(), headerHeight};
    rest.setTop(headerHeight);
    const bool hasCaptions = !captionsOf(scene_, playback().scenario()).empty();
    const double bandHeight = scene_.step ? lessonTextHeight : hasCaptions ? captionHeight : 0;
    band_ = cutBottom(scene_.showsText ? bandHeight : 0);
    const bool hasDesk = !scene_.panels.figures.empty() || !scene_.panels.charts.empty() ||
                         !scene_.panels.sliders.empty();
    desk_ = cutBottom(hasDesk ? deskHeight : 0);
    side_ = {rest.topLeft(), QSizeF(shows(scene_, "code")  ? 0.55 * rest.width()
                                    : shows(scene_, "log") ? 130
                                                           : 0,
                                    rest.height())};
    rest.setLeft(side_.right());
    rest.setWidth(rest.width() / static_cast<double>(views_.size()));
    for (View& view : views_) {
        view.area = rest;

        rest.translate(rest.width(), 0);
    }
}

void SceneRenderer::advance(Nanos video, double seconds) {
    const PaceChange& pace = scene_.paceAt(video);
    speed_ = pace.speed;
    const Nanos time = scene_.flowTimeAt(video);
    for (View& view : views_) {
        for (view.playback->advanceTo(time, seconds); view.playback->isBehind();) {
            view.playback->advanceTo(time, 0);
        }
        aimCamera(view, pace, video == 0 ? noLimit : seconds);
    }
    judge();
    deskIsStale_ = sliders_.advance(playback(), seconds) || deskIsStale_;
}

void SceneRenderer::aimCamera(View& view, const PaceChange& pace, double seconds) const {
    const Viewport viewport{view.area.size() - QSizeF(0, view.name.isEmpty() ? 0 : nameHeight), 1.3,
                            smallestText_ / scale_, 8};
    view.stage.setAspect(viewport.size.width() / viewport.size.height());
    view.stage.show(*view.playback);
    view.camera.aimAt(
        pace.closeup.value_or(closeupAt(view.playback->scenario(), view.playback->now())));
    view.camera.frame(view.stage, viewport);
    view.camera.advance(seconds);
    view.camera.frame(view.stage, viewport);
    view.stage.show(*view.playback);
}

/// For the verdict, and for where the figures are heading.
void SceneRenderer::judge() {
    if (Playback& shown = *views_.back().playback;
        !scene_.loopFigures && !shown.isMeasuring() &&
        std::exchange(judged_, shown.settingsRevision()) != shown.settingsRevision()) {
        shown.setVerdict(verdictOn(shown.ahead(), scene_.step ? decidingEffort(shown.scenario())
                                                              : firstEffort(shown.scenario())));
    }
}

QString SceneRenderer::text() const {
    if (!scene_.step) {
        return asMarkdown(QString::fromStdString(captionAt(playback().scenario(), playback().now()))
                              .simplified());
    }
    QString text = QString::fromStdString(markdownOf(scene_.step->text, playback()));
    if (const auto& prediction = scene_.step->prediction;
        prediction && prediction->beat != Prediction::Beat::watched) {
        const auto bold = [](const std::string& words) {
            return QStringLiteral("**%1**").arg(asMarkdown(oneLine(words)));
        };
        text = prediction->beat == Prediction::Beat::answered
                   ? bold(prediction->answer) + QStringLiteral("\u2003") + text
                   : text + QStringLiteral("\n\n") +
                         mapped<QStringList>(prediction->choices, bold)
                             .join(QStringLiteral("\u2003·\u2003"));
    }
    return text;
}

QString SceneRenderer::plainText() {
    markdown_.setSource(text());
    return markdown_.toPlainText().remove(u'\u2060');
}

QString SceneRenderer::sideText() const {
    const Scenario& scenario = playback().scenario();
    QStringList lines;
    if (shows(scene_, "code")) {
        lines = getCodeLines(scenario);
    } else {
        std::ranges::transform(playback().snapshot().recentEvents().latestLog(logLines),
                               std::back_inserter(lines), &QString::fromStdString);
    }
    return QStringLiteral("    ") + lines.join(QStringLiteral("\n    "));
}

Moment SceneRenderer::momentOf(const Playback& playback) const {
    const Moment moment = playback.moment();
    return {moment.scenario, moment.replay,
            moment.now,      scene_.loopFigures ? *scene_.loopFigures : moment.figures,
            moment.ending,   shows(scene_, "verdict") ? playback.verdict() : nullptr,
            moment.heading,  !scene_.loopFigures};
}

void SceneRenderer::paintArea(QPainter& painter, const QRectF& area, const QColor& paper,
                              const std::function<void(const Canvas&)>& draw,
                              const std::optional<QRegion>& only) {
    const QRect pixels((area.topLeft() * scale_).toPoint(),
                       (area.bottomRight() * scale_).toPoint() - QPoint(1, 1));
    if (area.isEmpty()) {
        return;
    }
    painter.save();
    const QRegion region = only.value_or(pixels) & pixels;
    painted_ += region;
    for (const QRect& part : region) {
        painter.fillRect(part, paper);
    }
    painter.setClipRegion(region);
    painter.scale(scale_, scale_);
    draw(Canvas(painter, palette_));
    painter.restore();
}

void SceneRenderer::paintSlide(QPainter& painter) {
    paintArea(painter, {{}, size_}, palette_.surface, [&](const Canvas&) {
        const QRectF title(0.08 * size_.width(), 0.1 * size_.height(), 0.84 * size_.width(), 90);
        paintMarkdown(painter, markdown_,
                      QStringLiteral("**%1**").arg(asMarkdown(oneLine(scene_.title))), title, 52,
                      palette_.accent);
        paintMarkdown(painter, markdown_, text(),
                      {title.bottomLeft(), QSizeF(title.width(), 0.6 * size_.height())}, 32,
                      palette_.text);
    });
}

QRegion SceneRenderer::paint(QPainter& painter) {
    painted_ = {};
    if (scene_.step && scene_.step->isSlide) {
        if (std::exchange(isFirstFrame_, false)) {
            paintSlide(painter);
        }
        return painted_;
    }
    // First, since SVG does not clip a closeup.
    for (View& view : views_) {
        paintView(painter, view);
    }
    const bool all = std::exchange(isFirstFrame_, false);
    const auto isNew = [&](QString& shown, const QString& now) {
        return std::exchange(shown, now) != now || all;
    };
    const QString clock =
        scene_.loopFigures
            ? QString()
            : QString::fromStdString(flowTimeText(playback().now(), playback().timeScale()));
    QString badge = QString::fromStdString(paceText(playback().timeScale(), speed_));
    if (badge.isEmpty() && speed_ != 1 && speed_ != 0) {
        badge = tr("%1× speed").arg(QString::fromStdString(formatNumber(speed_)));
    }
    if (shows(scene_, "verdict") && playback().verdict() != nullptr) {
        badge = oneLine(playback().verdict()->headline);
    }
    if (isNew(headerShown_, clock + badge)) {
        paintArea(painter, header_, palette_.surface,
                  [&](const Canvas& canvas) { paintHeader(canvas, clock, badge); });
    }

    const bool figuresAreNew =
        std::exchange(figuresShown_, playback().figuresRevision()) != playback().figuresRevision();
    if (std::exchange(deskIsStale_, false) || figuresAreNew) {
        paintArea(painter, desk_, palette_.background,
                  [&](const Canvas& canvas) { paintDesk(canvas); });
    }
    if (!side_.isEmpty() && figuresAreNew && isNew(sideShown_, sideText())) {
        paintArea(painter, side_, palette_.background, [&](const Canvas&) {
            paintMarkdown(painter, markdown_, sideShown_, side_.adjusted(2 * gap, gap, 0, -gap), 15,
                          palette_.text);
        });
    }
    if (isNew(textShown_, text())) {
        paintArea(painter, band_, palette_.text, [&](const Canvas&) {
            paintMarkdown(painter, markdown_, textShown_, band_.adjusted(2 * gap, 5, -2 * gap, -5),
                          textPixels, palette_.surface);
        });
    }
    return painted_;
}

void SceneRenderer::paintHeader(const Canvas& canvas, const QString& clock,
                                const QString& badge) const {
    QRectF rest = header_.adjusted(2 * gap, 0, -2 * gap, 0);
    canvas.text(rest, Qt::AlignRight, clock, TextStyle::strong, palette_.mutedText);
    rest.setRight(rest.right() - (clock.isEmpty() ? 0 : 84));
    if (!badge.isEmpty()) {
        const double width = textWidth(badge, TextStyle::strong) + (2 * gap);
        const QRectF pill(rest.right() - width, 9, width, headerHeight - 18);
        canvas.roundBox(pill, pill.height() / 2, palette_.accent);
        canvas.text(pill, Qt::AlignHCenter, badge, TextStyle::strong, palette_.onAccent);
        rest.setRight(pill.left() - gap);
    }
    canvas.text(rest, Qt::AlignLeft, oneLine(scene_.title), TextStyle::title, palette_.text);
    canvas.painter().fillRect(QRectF(0, headerHeight - 1, header_.width(), 1), palette_.outline);
}

void SceneRenderer::paintView(QPainter& painter, View& view) {
    const QPointF corner = view.area.topLeft() + QPointF(0, view.name.isEmpty() ? 0 : nameHeight);
    const QTransform toShot =
        view.camera.transform() * QTransform::fromTranslate(corner.x(), corner.y());
    const Frame frame =
        view.stage.frame(momentOf(*view.playback), toShot.inverted().mapRect(QRectF({}, size_)));
    const std::optional<QRegion> changed =
        view.changes.upTo(frame, view.stage, toShot * QTransform::fromScale(scale_, scale_));
    const auto draw = [&](const Canvas& canvas) {
        canvas.text({view.area.topLeft() + QPointF(2 * gap, gap / 2),
                     QSizeF(view.area.width() - (3 * gap), 24)},
                    Qt::AlignLeft, view.name, TextStyle::strong,
                    palette_.seriesColor(&view == &views_.back() ? 0 : 1));
        painter.setTransform(toShot, true);
        Canvas zoomed(painter, palette_);
        // A flow that is too large for the names that it should have keeps them as long as they
        // read.
        zoomed.smallestText = std::min(11.0, smallestText_);
        zoomed.only = changed;
        paintFrame(zoomed, frame, view.stage.layout(), {});
    };
    paintArea(painter, view.area, palette_.background, draw, changed);
}

void SceneRenderer::paintDesk(const Canvas& canvas) const {
    const Panels& panels = scene_.panels;
    const double sliderWidth = sliders_.isEmpty() ? 0 : 284;
    const double figureWidth =
        std::ceil(static_cast<double>(panels.figures.size()) / figuresInColumn) *
        (views_.size() > 1 ? 300 : 224);
    const double spare = desk_.width() - (2 * gap) - sliderWidth - figureWidth;
    QRectF card(gap + (panels.charts.empty() ? spare / 2 : 0), desk_.top() + 2, 0,
                desk_.height() - gap - 2);
    const auto nextCard = [&](double width) {
        card.setRect(card.right(), card.top(), width, card.height());
        const QRectF box = card.adjusted(gap / 3, 0, -gap / 3, 0);
        canvas.roundBox(box, 9, palette_.surface, QPen(palette_.outline, 1));
        return box;
    };
    if (sliderWidth > 0) {
        sliders_.paint(canvas, nextCard(sliderWidth).adjusted(gap, 3, -gap, -3));
    }
    std::vector<Charted> playbacks;
    std::transform(views_.rbegin(), views_.rend(), std::back_inserter(playbacks),
                   [](const View& view) { return Charted{view.playback.get(), view.name}; });
    for (const std::string& name : panels.charts) {
        const QRectF box = nextCard(spare / static_cast<double>(panels.charts.size()));
        const auto* overTime = std::ranges::find(chartNames, name);
        Plot plot = overTime == chartNames.end()
                        ? stepPlots_.plotNamed(name, playback())
                        : timePlots.at(overTime - chartNames.begin())(playbacks);
        // The sliders say what has changed, and a label would hide the line.
        if (overTime != chartNames.end()) {
            std::ranges::for_each(plot.marks, [](Plot::Mark& mark) { mark.label.clear(); });
        }
        canvas.painter().save();
        canvas.painter().translate(box.topLeft());
        paintPlot(canvas.painter(), box.size(), palette_, plot);
        canvas.painter().restore();
    }
    if (figureWidth > 0) {
        paintFigures(canvas, nextCard(figureWidth).adjusted(gap, 4, -gap, -4));
    }
}

void SceneRenderer::paintFigures(const Canvas& canvas, const QRectF& area) const {
    const auto& names = scene_.panels.figures;
    const Moment moment = momentOf(playback());
    const double rows = std::min<double>(figuresInColumn, static_cast<double>(names.size()));
    const QSizeF cell((area.width() + gap) /
                          std::ceil(static_cast<double>(names.size()) / figuresInColumn),
                      area.height() / rows);
    for (const auto [index, name] : std::views::enumerate(names)) {
        const auto [column, row] = std::div(static_cast<int>(index), figuresInColumn);
        const Figure figure = figureNamed(name, moment.scenario).value();
        const QString note = QString::fromStdString(settlingText(figure, playback(), moment));
        const QRectF line(area.left() + (column * cell.width()),
                          area.top() + ((row + 0.5) * cell.height()) - 20, cell.width() - gap, 24);
        canvas.text(line, Qt::AlignLeft, QString::fromStdString(say(figure.kind->label)),
                    TextStyle::word, palette_.mutedText);
        canvas.text(line.translated(0, 20), Qt::AlignRight, note, TextStyle::label,
                    palette_.accent);
        const auto valueIn = [&](const Playback& shown) {
            return figure.now(shown.snapshot(), momentOf(shown).figures, nullptr);
        };
        for (const auto [at, view] : std::views::enumerate(views_ | std::views::reverse)) {
            canvas.text(line.adjusted(0, 0, -88.0 * static_cast<double>(at), 0), Qt::AlignRight,
                        QString::fromStdString(figure.format(valueIn(*view.playback),
                                                             moment.scenario, valueIn(playback()))),
                        views_.size() > 1 ? TextStyle::strong : TextStyle::title,
                        views_.size() > 1 ? palette_.seriesColor(static_cast<int>(at))
                                          : palette_.text);
        }
    }
}

void paintTitleCard(QPainter& painter, const Film& film, const Palette& palette, double opacity) {
    const QRect whole = painter.window();
    painter.setOpacity(opacity);
    painter.fillRect(whole, palette.accent);
    const double scale = sceneScaleFor(whole.size());
    painter.scale(scale, scale);
    const QSizeF size = QSizeF(whole.size()) / scale;
    const QRectF title(0.1 * size.width(), (size.height() / 2) - 150, 0.8 * size.width(), 170);
    Markdown markdown;
    paintMarkdown(painter, markdown, QStringLiteral("**%1**").arg(asMarkdown(oneLine(film.title))),
                  title, 56, palette.onAccent);
    paintMarkdown(painter, markdown,
                  asMarkdown(QString::fromStdString(film.description).simplified()),
                  {title.bottomLeft(), QSizeF(title.width(), 110)}, 26, palette.onAccent);
}

} // namespace kanbanflow
