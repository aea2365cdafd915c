#include "export/printed_handout.h"

#include "engine/text.h"
#include "lesson/answers.h"
#include "lesson/judge.h"
#include "playback/figure_text.h"
#include "video/scene_renderer.h"

#include <QBuffer>
#include <QPdfWriter>

namespace kanbanflow {
namespace {

// Lengths are in dots.
constexpr int dotsPerInch = 192;
constexpr QSize slideDots(2'240, 1'260);
constexpr QSize figureDots(1'120, 630);
constexpr double paperMargin = 110;
constexpr double paragraphGap = 28;
constexpr int bodyDots = 29;

/// Far enough into the step for a fresh flow to have work in it.
void playToStill(SceneRenderer& renderer, const Scene& scene) {
    constexpr Nanos frame = oneSecond / 30;
    for (Nanos time = 0; time <= std::min(scene.length, 5 * oneSecond); time += frame) {
        renderer.advance(time, time == 0 ? 0 : toSeconds(frame));
    }
}

QString strong(const QString& text) { return QStringLiteral("**%1**").arg(asMarkdown(text)); }

class PrintedHandout {
    Q_DECLARE_TR_FUNCTIONS(PrintedHandout)

public:
    PrintedHandout(const Lesson& lesson, QIODevice& file) : lesson_(lesson), writer_(&file) {
        writer_.setTitle(oneLine(lesson.title));
        writer_.setCreator(QStringLiteral("KanbanFlow"));
        writer_.setResolution(dotsPerInch);
        writer_.setPageSize(
            QPageSize(QSizeF(slideDots) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer_.setPageMargins({});
        painter_.begin(&writer_);
    }

    void addSlide(const Step& step, const Palette& palette) {
        if (std::exchange(hasPage_, true)) {
            writer_.newPage();
        }
        const Scene scene = sceneOf(step);
        SceneRenderer renderer(scene, slideDots, palette);
        playToStill(renderer, scene);
        renderer.paint(painter_);
    }

    void beginWorksheet() {
        beginPart(tr("Worksheet: %1"));
        addText(tr("Name: %1").arg(blank()));
    }

    void addQuestion(const Step& step, std::int64_t number) {
        Scene scene = sceneOf(step);
        scene.showsText = false;
        SceneRenderer renderer(scene, figureDots, Palette::light());
        playToStill(renderer, scene);
        addText(QStringLiteral("%1 %2\n\n%3")
                    .arg(strong(tr("Question %1.").arg(number)),
                         QString::fromStdString(markdownOf(step.text, renderer.playback())),
                         roomToAnswer(step)),
                figureDots.height() + paragraphGap);
        painter_.save();
        painter_.translate(paperMargin, top_);
        renderer.paint(painter_);
        painter_.setPen(QPen(Palette::light().outline, 2));
        painter_.drawRect(QRect({}, figureDots));
        painter_.restore();
        top_ += figureDots.height() + (2 * paragraphGap);
    }

    void addKey(const std::vector<const Step*>& questions) {
        beginPart(tr("Key: %1"));
        for (const auto [index, step] : std::views::enumerate(questions)) {
            addText(QStringLiteral("%1 %2").arg(
                strong(tr("Question %1, %2:").arg(index + 1).arg(oneLine(step->title))),
                asMarkdown(answerTo(*step))));
        }
    }

private:
    static QString blank() { return asMarkdown(QString(24, u'_')); }

    static QString roomToAnswer(const Step& step) {
        const auto& asked = step.prediction;
        if (!asked) {
            const Scenario present = step.present();
            return tr("Goal: %1.")
                       .arg(asMarkdown(
                           oneLine(describeGoals(step.challenge.value_or(Challenge{}), present)))) +
                   QStringLiteral("\n\n") +
                   mapped<QStringList>(slidersNamed(step.panels.sliders, present).controls,
                                       [](const SliderSpec& slider) {
                                           return QStringLiteral("%1: %2").arg(
                                               asMarkdown(oneLine(slider.label)), blank());
                                       })
                       .join(QStringLiteral("\u2003"));
        }
        if (asked->choices.empty()) {
            return tr("Your estimate: %1 %2").arg(blank(), asMarkdown(oneLine(asked->unit())));
        }
        return mapped<QStringList>(asked->choices,
                                   [](const std::string& choice) {
                                       return QStringLiteral("○\u00a0") +
                                              asMarkdown(oneLine(choice));
                                   })
            .join(QStringLiteral("\u2003\u2003"));
    }

    static QString answerTo(const Step& step) {
        const auto& asked = step.prediction;
        if (!asked) {
            // Every slider has a blank on the worksheet, also one that stays where it is.
            Challenge whole = step.challenge.value_or(Challenge{});
            const Scenario solved = with(step.present(), whole.solution);
            whole.solution = mapped(whole.allowed, [&](const Setting& slider) {
                return Setting{slider.knob, slider.target, solved.valueOf(slider)};
            });
            return oneLine(describeSolution(whole, solved));
        }
        return asked->choices.empty() ? tr("%1, give or take %2%")
                                            .arg(oneLine(asked->answer),
                                                 QString::number(100 * Prediction::estimateMargin))
                                      : oneLine(asked->answer);
    }

    void beginPart(const QString& heading) {
        writer_.setPageSize(QPageSize(QPageSize::A4));
        beginSheet();
        addText(strong(heading.arg(oneLine(lesson_.title))), 0, 3 * bodyDots / 2);
    }

    void beginSheet() {
        writer_.newPage();
        top_ = paperMargin;
    }

    /// On a new sheet if this one has no room for it and for what must follow it.
    void addText(const QString& source, double follows = 0, int dots = bodyDots) {
        const QSizeF room =
            QSizeF(writer_.width(), writer_.height())
                .shrunkBy({paperMargin, paperMargin, paperMargin, paperMargin + follows});
        Markdown markdown;
        markdown.setSource(source);
        markdown.fit(room, dots);
        if (top_ + markdown.size().height() > paperMargin + room.height()) {
            beginSheet();
        }
        painter_.save();
        painter_.translate(paperMargin, top_);
        markdown.paint(painter_, Qt::black);
        painter_.restore();
        top_ += markdown.size().height() + paragraphGap;
    }

    const Lesson& lesson_;
    QPdfWriter writer_;
    QPainter painter_;
    bool hasPage_ = false;
    double top_ = 0;
};

void print(const Lesson& lesson, bool dark, const RenderWatcher& watcher, QIODevice& file) {
    const std::vector<const Step*> questions = questionsOf(lesson);
    const std::int64_t all = std::ssize(lesson.steps) + std::ssize(questions);
    PrintedHandout handout(lesson, file);
    for (const auto [index, step] : std::views::enumerate(lesson.steps)) {
        watcher.goOn(index, all);
        if (!lesson.isHomework || !step.prediction || step.isAt(Prediction::Beat::asked)) {
            handout.addSlide(step, dark ? Palette::dark() : Palette::light());
        }
    }
    if (questions.empty()) {
        return;
    }
    handout.beginWorksheet();
    for (const auto [index, step] : std::views::enumerate(questions)) {
        watcher.goOn(std::ssize(lesson.steps) + index, all);
        handout.addQuestion(*step, index + 1);
    }
    if (!lesson.isHomework) {
        handout.addKey(questions);
    }
}

} // namespace

std::string pdfOf(const Lesson& lesson, bool dark, const RenderWatcher& watcher) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    print(lesson, dark, watcher, file);
    return file.data().toStdString();
}

} // namespace kanbanflow
