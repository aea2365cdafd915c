#include "ui/lesson/lesson_view.h"

#include "authoring/step_edits.h"
#include "paint/markdown.h"
#include "playback/figure_text.h"
#include "ui/file_dialogs.h"

namespace kanbanflow {

QStringList LessonView::listOf(const std::vector<std::string>& words) {
    return mapped<QStringList>(words, &QString::fromStdString);
}

void LessonView::attach(Workspace& workspace) {
    const auto begin = [this] {
        judgement_.reset();
        assess();
        emit stepChanged();
        refresh();
    };
    connect(&workspace.getLessonPlayer(), &LessonPlayer::stepChanged, this, begin);
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &LessonView::refresh);
    connect(workspace.getPlaybackController(), &PlaybackController::settingsChanged, this, [this] {
        if (isChallenging() && !playback().isRewound()) {
            assess();
        }
    });
    begin();
}

QStringList LessonView::choices() const {
    return isAsking()
               ? mapped<QStringList>(step().prediction.value_or(Prediction{}).choices, oneLine)
               : QStringList();
}

QString LessonView::nextLabel() const {
    if (index() + 1 >= count() && hasNext()) {
        return tr("Next lesson");
    }
    const Step& next = index() + 1 < count() ? player().lesson().steps[index() + 1] : noStep_;
    return next.isAt(Prediction::Beat::watched)    ? tr("Try it")
           : next.isAt(Prediction::Beat::answered) ? tr("Answer")
                                                   : tr("Next");
}

QString LessonView::nextText() const {
    return index() + 1 < count() && !isHomework()
               ? QString::fromStdString(player().lesson().steps[index() + 1].text.render(
                     [](const Figure&) { return "…"; }))
               : QString();
}

QString LessonView::nextTitle() const {
    if (index() + 1 < count()) {
        return oneLine(player().lesson().steps[index() + 1].title);
    }
    const std::string other = player().neighbour(1);
    const auto title = [&] { return lessonIn(sourceNamed(other)).title; };
    return other.empty() ? tr("The end")
                         : tr("Lesson: %1").arg(oneLine(attempt(title).value_or(other)));
}

QString LessonView::crib() const {
    if (isHomework()) {
        return {};
    }
    if (const auto& prediction = step().prediction) {
        return tr("Answer: %1").arg(oneLine(prediction->answer));
    }
    const auto& challenge = step().challenge;
    return challenge
               ? tr("Solution: %1").arg(oneLine(describeSolution(*challenge, *step().scenario)))
               : QString();
}

QString LessonView::answerCount() const {
    const Answers& answers = player().answers();
    return tr("You have answered %1 of %2 questions.")
        .arg(answers.predictions.size() + answers.attempts.size())
        .arg(questionsOf(player().lesson()).size());
}

void LessonView::saveAnswers(const QString& student) {
    workspace().getLessonSession()->setStudentName(student.trimmed());
    askForFileToExport(workspace(), tr("Save my answers"), {tr("Answers (*.json)")},
                       [json = toJson(player().answers())](const QString&) { return json; });
}

void LessonView::assess() {
    background_.cancel();
    if (!player().isScripted()) {
        return;
    }
    if (step().challenge) {
        background_.start([this, step = step(), attempt = playback().scenario()](
                              const std::stop_token& stop, const BackgroundJob::Post& post) {
            post([this, judgement = judge(step, attempt, stop)] {
                judgement_ = judgement;
                refresh();
            });
        });
    }
}

void LessonView::describePredictions(const Prediction& prediction) {
    const auto given = player().predictions();
    const auto bold = [](const std::string& words) {
        return QStringLiteral("**%1**").arg(asMarkdown(oneLine(words)));
    };
    const bool isAnswered = prediction.beat == Prediction::Beat::answered;
    int all = 0;
    int right = 0;
    for (const auto& [guess, count] : given) {
        all += count;
        right += prediction.isRight(guess) ? count : 0;
    }
    if (isAnswered && all > 0) {
        mood_ = 2 * right > all ? Good : Poor;
    }
    QStringList parts;
    if (prediction.beat == Prediction::Beat::asked && !prediction.choices.empty()) {
        votes_ = mapped<QList<int>>(prediction.choices, [&](const std::string& choice) {
            return given.contains(choice) ? given.at(choice) : 0;
        });
    } else if (all == 1) {
        const std::array marks{u"", u" ✓", u" ✗"};
        parts << tr("You said %1%2").arg(bold(given.begin()->first), QStringView(marks.at(mood_)));
    } else if (all > 1) {
        parts << (isAnswered ? tr("**%1 of %2** were right").arg(right).arg(all)
                             : tr("**%1** answers so far").arg(all));
    }
    if (isAnswered) {
        // The figure in the picture wanders round it.
        const bool wanders = prediction.figure && isRandom(playback().scenario());
        parts << (wanders ? tr("In the long run it is %1") : tr("The answer is %1"))
                     .arg(bold(prediction.answer));
    }
    outcome_ = parts.join(QStringLiteral(" · "));
}

void LessonView::refresh() {
    if (!player().isScripted()) {
        return;
    }
    const QStringList before{text_, notes_, outcome_};
    text_ = QString::fromStdString(markdownOf(step().text, playback()));
    notes_ =
        isHomework() ? QString() : QString::fromStdString(markdownOf(step().notes, playback()));
    outcome_.clear();
    mood_ = Neutral;
    const QList<int> votes = std::exchange(votes_, {});
    if (const auto& prediction = step().prediction) {
        describePredictions(*prediction);
    } else if (step().challenge) {
        outcome_ =
            judgement_ ? asMarkdown(QString::fromStdString(judgement_->sentence)) : tr("Checking…");
        mood_ = judgement_ && judgement_->grade == Judgement::Grade::solved ? Good : Neutral;
    }
    if (votes != votes_ || before != QStringList{text_, notes_, outcome_}) {
        emit textChanged();
    }
}

} // namespace kanbanflow
