#include "ui/lesson/lesson_writer.h"

#include "authoring/exercise_edits.h"
#include "engine/text.h"
#include "lesson/judge.h"
#include "playback/slider_specs.h"

#include <QRegularExpression>

namespace kanbanflow {

namespace {

/// Plain braces that look as if a figure was meant.
std::vector<Untruth> unknownFiguresIn(const Step& step) {
    static const QRegularExpression quote(QStringLiteral(R"(\{\w[^{}]*\})"));
    std::vector<Untruth> found;
    for (const std::string& piece : step.text.pieces) {
        if (const auto match = quote.match(QString::fromStdString(piece)); match.hasMatch()) {
            found.push_back({{},
                             say("the class will see %1 as it is, since that is no figure; a "
                                 "figure has single braces, as in {throughput}",
                                 match.captured().toStdString())});
        }
    }
    return found;
}

} // namespace

void LessonWriter::attach(Workspace& workspace) {
    connect(&workspace.getLessonPlayer(), &LessonPlayer::stepChanged, this, &LessonWriter::refresh);
    connect(&workspace, &Workspace::cameraTargetChanged, this,
            [this](const Closeup& closeup) { closeup_ = closeup; });
    connect(&checker_, &BackgroundJob::busyChanged, this, &LessonWriter::changed);
    connect(&solver_, &BackgroundJob::busyChanged, this, &LessonWriter::changed);
    connect(&solver_, &BackgroundJob::failed, workspace.getPrompts(), &Prompts::showError);
    refresh();
}

void LessonWriter::refresh() {
    closeup_.reset();
    if (getSession().isActive()) {
        const SourceFile source = getSession().getSource();
        const auto text = TomlText(source.text).valueAt(getKeyRef(getTextKey(step()), current()));
        source_ = QString::fromStdString(text ? plainText(*text) : "");
        refreshFields(source);
        if (std::exchange(checkedText_, source.text) != source.text) {
            check();
        }
    } else {
        checker_.cancel();
        solver_.cancel();
        checkedText_.clear();
    }
    emit changed();
    emit stepShown();
}

void LessonWriter::refreshFields(const SourceFile& source) {
    std::vector<std::string> sliders;
    for (const SliderSpecGroup& group : slidersFor(*step().scenario)) {
        for (const SliderSpec& slider : group.controls) {
            if (!std::ranges::contains(sliders, slider.name)) {
                sliders.push_back(slider.name);
            }
        }
    }
    const auto before = std::exchange(specs_, getStepFields(source, step(), sliders));
    // Fields that stay keep the keyboard's focus.
    const bool isSame = std::ranges::equal(before, specs_, {}, &StepField::key, &StepField::key);
    if (!isSame) {
        std::ranges::for_each(std::exchange(fields_, {}), &QObject::deleteLater);
        for (const StepField& spec : specs_) {
            fields_.push_back(createField(spec.key));
        }
    }
    for (const auto& [field, spec] : std::views::zip(fields_, specs_)) {
        const LessonKeySpec& key = getKeySpec(spec.key);
        field->label = QString::fromStdString(say(key.label));
        field->tip = QString::fromStdString(say(key.help));
        field->value = QString::fromStdString(spec.text);
        field->placeholder = QString::fromStdString(spec.placeholder);
        field->choices.clear();
        field->choiceValues.clear();
        for (const FieldChoice& choice : spec.choices) {
            const bool isTicked = choice.isSelected && key.type == LessonValueType::list;
            field->choices << QString::fromStdString((isTicked ? "✓ " : "") + choice.label);
            field->choiceValues << QString::fromStdString(choice.value);
        }
        emit field->changed();
    }
    if (!isSame) {
        fieldModel_ = asModel(fields_);
        emit fieldsReplaced();
    }
}

KeyField* LessonWriter::createField(LessonKey key) {
    const auto take = [this, key](const std::string& input) {
        // A field that loses the focus as the step changes may no longer apply.
        return !std::ranges::contains(specs_, key, &StepField::key)
                   ? QString()
                   : getSession().editLesson([&](const SourceFile& source) {
                         return applyFieldInput(source, step(), key, input);
                     });
    };
    return new KeyField(tomlKey(getKeyRef(key, 0).path), take, this,
                        [this, key](const std::string& input) { stageInput(key, input); });
}

void LessonWriter::stageInput(LessonKey key, const std::string& input) {
    workspace().getFiles()->setPendingEdit([key, input, shown = step()](const std::string& text) {
        return previewFieldInput(text, shown, key, input);
    });
}

void LessonWriter::check() {
    findings_.clear();
    std::vector<Step> steps = lesson().steps;
    std::ranges::stable_partition(steps,
                                  [&](const Step& other) { return other.table == current(); });
    checker_.start([this, steps](const std::stop_token& stop, const BackgroundJob::Post& post) {
        for (const Step& checked :
             steps | std::views::take_while([&](const Step&) { return !stop.stop_requested(); })) {
            auto found = untruthsIn(checked, stop);
            found.append_range(unknownFiguresIn(checked));

            for (const Untruth& untruth : found.empty() ? prematureStatementsIn(checked) : found) {
                post([this, table = checked.table, message = oneLine(untruth.message)] {
                    findings_[table] << message.left(1).toUpper() + message.mid(1) + u'.';
                    emit changed();
                });
            }
        }
    });
}

QStringList LessonWriter::steps() const {
    QStringList lines;
    for (int table = 0; getSession().isActive() && table < lesson().tableCount(); ++table) {
        lines << tr("%1. %2%3")
                     .arg(QString::number(table + 1),
                          findings_.contains(table) ? QStringLiteral("⚠ ") : QString(),
                          oneLine(lesson().beatsOf(table).front().title));
    }
    return lines;
}

QString LessonWriter::prompt() const {
    if (!getSession().isActive()) {
        return {};
    }
    return step().isAt(Prediction::Beat::asked) ? tr("Click here, and type the question.")
           : step().isAt(Prediction::Beat::answered)
               ? tr("Click here, and say why this is the answer.")
           : step().challenge ? tr("Click here, and say what the class is to achieve.")
                              : tr("Click here, and type. **Stars** make bold, and {throughput} "
                                   "shows a live figure.");
}

QString LessonWriter::finding() const {
    return isWorking()          ? tr("Working the answer out…")
           : isUntrue()         ? findings_.at(current()).join(u' ')
           : !findings_.empty() ? tr("Step %1 has a problem. Click it to see which.")
                                      .arg(findings_.begin()->first + 1)
           : checker_.isBusy()  ? tr("Checking…")
                                : tr("✓ All stated numbers and answers hold.");
}

bool LessonWriter::edit(const AuthoringSession::LessonEdit& change, int table) {
    return isDone(getSession().editLesson(change, table));
}

bool LessonWriter::isDone(const QString& refusal) {
    if (!refusal.isEmpty()) {
        workspace().getPrompts()->showError(refusal);
    }
    return refusal.isEmpty();
}

void LessonWriter::editInBackground(const SlowEdit& change) {
    workspace().getTransactions()->flushPendingInput();
    if (getSession().isActive()) {
        editInBackground(change, current(), document().scenario());
    }
}

void LessonWriter::editInBackground(const SlowEdit& change, int table, const Scenario& shown) {
    const SourceFile before = getSession().getSource();
    const auto flows =
        mapped(lesson().steps, [](const Step& any) { return any.present().liveValues(); });
    solver_.start([=, this](const std::stop_token& stop, const BackgroundJob::Post& post) {
        post([=, this, text = attempt([&] { return change(before, table, shown, stop); })] {
            workspace().getTransactions()->flushPendingInput();
            if (getSession().getSource().text == before.text) {
                edit(
                    [&](const SourceFile&) {
                        return text ? *text : throw InputError(text.error());
                    },
                    table);
            } else if (flows == mapped(lesson().steps, [](const Step& any) {
                           return any.present().liveValues();
                       })) {
                // Only words were typed meanwhile.
                editInBackground(change, table, shown);
            } else {
                workspace().getPrompts()->showError(
                    tr("The steps have changed while the answer was worked out. Try again."));
            }
        });
    });
}

void LessonWriter::show(int table) {
    workspace().getTransactions()->flushPendingInput();
    if (getSession().isActive() && table >= 0 && table < lesson().tableCount()) {
        workspace().getScriptedSession()->moveBySteps(
            static_cast<int>(lesson().beatsOf(table).data() - &step()));
    }
}

void LessonWriter::capture() {
    edit([this](const SourceFile& source) { return captureStep(source, current(), shownState()); },
         current() + 1);
}

void LessonWriter::addSlide() {
    edit([this](const SourceFile& source) { return kanbanflow::addSlide(source, current()); },
         current() + 1);
}

void LessonWriter::keepSliders() {
    if (hasExercise() && step().prediction && !step().isAt(Prediction::Beat::asked)) {
        addPrediction();
    } else {
        edit([this](
                 const SourceFile& source) { return updateStep(source, current(), shownState()); },
             current());
    }
}

void LessonWriter::move(int places) {
    const int to = current() + places;
    if (to >= 0 && to < lesson().tableCount()) {
        edit([&](const SourceFile& source) { return moveStep(source, current(), to); }, to);
    }
}

void LessonWriter::erase() {
    edit([this](const SourceFile& source) { return eraseStep(source, current()); }, current());
}

void LessonWriter::addPrediction() { editInBackground(predictChange); }

void LessonWriter::addChallenge() { editInBackground(kanbanflow::addChallenge); }

void LessonWriter::workOutAnswer() {
    editInBackground(
        [](const SourceFile& source, int table, const Scenario&, const std::stop_token& stop) {
            return kanbanflow::workOutAnswer(source, table, stop);
        });
}

void LessonWriter::removeExercise() {
    edit([this](const SourceFile& source) { return kanbanflow::removeExercise(source, current()); },
         current());
}

LessonKey LessonWriter::getKey(TextField field) const {
    return field == LessonTitle ? LessonKey::lessonTitle
           : field == StepTitle ? LessonKey::title
                                : getTextKey(step());
}

bool LessonWriter::setText(TextField field, const QString& text) {
    return isDone(getSession().editText([&](const SourceFile& source) {
        return applyFieldInput(source, step(), getKey(field), text.toStdString());
    }));
}

void LessonWriter::stageText(TextField field, const QString& text) {
    if (getSession().isActive()) {
        stageInput(getKey(field), text.toStdString());
    }
}

} // namespace kanbanflow
