#include "app/sessions/lesson_progress.h"

#include "engine/text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace kanbanflow {
namespace {

QString computeDigest(const QByteArray& bytes) {
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex());
}

/// Covers what is asked, about which flow, and what is right.
QString computeFingerprint(const Step* question) {
    QByteArray content;
    const auto add = [&](const std::string& text) {
        content += QByteArray::fromStdString(text) + '\0';
    };
    const Scenario flow = question->present();
    add(question->text.render([](const Figure&) { return ""; }));
    add(joinWith(mapped(flow.graph.nodes, &NodeSpec::name), "\n"));
    for (const double value : flow.liveValues()) {
        content += QByteArray::number(value) + ' ';
    }
    if (const auto& prediction = question->prediction) {
        add(joinWith(prediction->choices, "\n"));
        add(prediction->answer);
    } else if (const auto& challenge = question->challenge) {
        add(describeSolution(*challenge, flow));
    }
    return computeDigest(content);
}

/// What one settings group holds. The numbers of the questions are those at the time of saving.
struct StoredProgress {
    int stepIndex = 0;
    Answers answers;
    QStringList fingerprints;
    QList<int> finalQuestions;
};

StoredProgress readStoredProgress(const QString& key) {
    QSettings settings;
    settings.beginGroup(key);
    const std::string answers = settings.value("answers").toString().toStdString();
    return {settings.value("step").toInt(),
            attempt([&] { return readAnswers(answers, {}); }).value_or(Answers{}),
            settings.value("questions").toStringList(),
            mapped<QList<int>>(settings.value("final").toStringList(),
                               [](const QString& number) { return number.toInt(); })};
}

/// Release 0.2.0 stored progress under the path alone, with the furthest step and no fingerprints.
StoredProgress migrateProgress(const QString& pathKey, const Lesson& lesson,
                               const QStringList& fingerprints) {
    StoredProgress stored = readStoredProgress(pathKey);
    if (stored.answers.lesson != lesson.title) {
        return {};
    }
    stored.fingerprints = fingerprints;
    const int furthestStep = QSettings().value(pathKey + "/furthest").toInt();
    for (int number = questionNumberAt(lesson, furthestStep - 1); number > 0; --number) {
        stored.finalQuestions << number;
    }
    return stored;
}

} // namespace

LessonProgress::LessonProgress(const Lesson& lesson, const SourceFile& source) {
    const std::vector<const Step*> questions = questionsOf(lesson);
    fingerprints_ = mapped<QStringList>(questions, computeFingerprint);
    const QString name = QString::fromStdString(source.name);
    // QSettings would take the slashes of a path or a title for groups.
    const QString pathKey =
        "lessons/" + (source.builtIn != nullptr
                          ? name
                          : computeDigest(QFileInfo(name).canonicalFilePath().toUtf8()));
    settingsKey_ = pathKey + '/' + computeDigest(QByteArray::fromStdString(lesson.title));
    StoredProgress stored = QSettings().contains(settingsKey_ + "/step")
                                ? readStoredProgress(settingsKey_)
                                : migrateProgress(pathKey, lesson, fingerprints_);
    stepIndex = stored.stepIndex;
    answers = {lesson.title, stored.answers.student};
    for (int number = 1; const Step* question : questions) {
        const int oldNumber =
            static_cast<int>(stored.fingerprints.indexOf(fingerprints_[number - 1])) + 1;
        if (oldNumber > 0) {
            // So that a second, identical question gets the next stored answer.
            stored.fingerprints[oldNumber - 1].clear();
        }
        const auto prediction = stored.answers.predictions.find(oldNumber);
        if (question->challenge && stored.answers.attempts.contains(oldNumber)) {
            answers.attempts[number] = stored.answers.attempts[oldNumber];
        } else if (question->prediction && prediction != stored.answers.predictions.end() &&
                   question->prediction->allows(prediction->second)) {
            answers.predictions[number] = prediction->second;
            if (stored.finalQuestions.contains(oldNumber)) {
                finalQuestions.insert(number);
            }
        } else if (question->prediction && lesson.isHomework) {
            // The steps after an unanswered prediction show its answer.
            stepIndex = std::min(stepIndex, static_cast<int>(question - lesson.steps.data()));
        }
        ++number;
    }
}

void LessonProgress::save() const {
    QSettings settings;
    settings.beginGroup(settingsKey_);
    settings.setValue("step", stepIndex);
    settings.setValue("answers", QString::fromStdString(toJson(answers)));
    settings.setValue("questions", fingerprints_);
    settings.setValue("final", mapped<QStringList>(finalQuestions, [](int number) {
                          return QString::number(number);
                      }));
}

} // namespace kanbanflow
