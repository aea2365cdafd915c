#include "export/web_page.h"

#include "base/files.h"
#include "base/quantity.h"
#include "engine/text.h"
#include "export/challenge_table.h"
#include "lesson/answers.h"
#include "playback/figure_text.h"
#include "video/render.h"
#include "video/scene_renderer.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace kanbanflow {
namespace {

constexpr QSize clipPixels(960, 540);
constexpr int clipFps = 25;
constexpr Nanos longestClip = 10 * oneSecond;

QString digestOf(const QByteArray& bytes) {
    return QString::fromLatin1(
        QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toBase64());
}

QString htmlOf(const LessonText& prose, const Playback& playback) {
    Markdown markdown;
    markdown.setSource(QString::fromStdString(markdownOf(prose, playback)));
    return markdown.toBareHtml();
}

QJsonObject predictionData(const Prediction& prediction) {
    constexpr std::array beats{"asked", "watched", "answered"};
    const std::string unit = prediction.unit();
    const std::string number = prediction.answer.substr(0, prediction.answer.size() - unit.size());
    return {{"beat", beats.at(std::to_underlying(prediction.beat))},
            {"choices", QJsonArray::fromStringList(
                            mapped<QStringList>(prediction.choices, &QString::fromStdString))},
            {"answer", QString::fromStdString(prediction.answer)},
            {"least", parseNumber(number).value_or(0) * (1 - Prediction::estimateMargin)},
            {"most", parseNumber(number).value_or(0) * (1 + Prediction::estimateMargin)},
            {"unit", QString::fromStdString(unit)}};
}

/// An MP4, in base 64.
QString clipOf(const Scene& scene, bool dark, const std::function<void()>& goOn) {
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        throw std::runtime_error(folder.errorString().toStdString());
    }
    const VideoOptions options{.file = folder.filePath(QStringLiteral("clip.mp4")).toStdString(),
                               .width = clipPixels.width(),
                               .height = clipPixels.height(),
                               .fps = clipFps,
                               .duration = std::clamp(scene.length, oneSecond, longestClip),
                               .dark = dark,
                               .favoursSize = true};
    render({.scenes = {scene}}, options,
           {[&](std::int64_t, std::int64_t) {
                goOn();
                return true;
            },
            [](const std::string&) {}});
    return QString::fromLatin1(
        QByteArray::fromStdString(readFile(options.file, largestScenario)).toBase64());
}

QJsonObject stepData(const Lesson& lesson, int index, bool dark,
                     const std::function<void()>& goOn) {
    const Step& step = lesson.steps[index];
    Scene scene = sceneOf(step);
    scene.showsText = false;
    SceneRenderer start(scene, clipPixels, Palette::light());
    start.advance(0, 0);
    QJsonObject data{{"title", oneLine(step.title)},
                     {"html", htmlOf(step.text, start.playback())},
                     {"question", questionNumberAt(lesson, index)}};
    if (!step.isSlide) {
        data["clip"] = clipOf(scene, dark, goOn);
    }
    if (step.prediction) {
        QJsonObject prediction = predictionData(*step.prediction);
        prediction["wanders"] = step.prediction->figure && isRandom(start.playback().scenario());
        data["prediction"] = prediction;
    }
    if (step.challenge) {
        data["challenge"] = challengeTable(step, *step.challenge, !lesson.isHomework, goOn);
    }
    return data;
}

} // namespace

QString pagePart(const QString& name) {
    QFile file(QStringLiteral(":/handout/") + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

std::string webPageOf(const Lesson& lesson, bool dark, const RenderWatcher& watcher) {
    QJsonArray steps;
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        steps << stepData(lesson, index, dark,
                          [&] { watcher.goOn(index, std::ssize(lesson.steps)); });
    }
    QJsonObject data{{"title", QString::fromStdString(lesson.title)},
                     {"isHomework", lesson.isHomework},
                     {"answersFormat", Answers::format},
                     {"steps", steps}};
    // A browser may keep one store for all local files.
    data["key"] = digestOf(QJsonDocument(data).toJson());
    // With no "<", no text can end the element that holds it.
    const QString json = QString::fromUtf8(QJsonDocument(data).toJson(QJsonDocument::Compact))
                             .replace(u'<', QStringLiteral("\\u003c"));
    const QString script = pagePart(QStringLiteral("page.js"));
    return pagePart(QStringLiteral("page.html"))
        .arg(dark ? QStringLiteral("dark") : QStringLiteral("light"), digestOf(script.toUtf8()),
             oneLine(lesson.title).toHtmlEscaped(), pagePart(QStringLiteral("page.css")), json,
             script)
        .toStdString();
}

} // namespace kanbanflow
