#pragma once

#include "app/change_detector.h"
#include "app/sessions/lesson_progress.h"
#include "scenario/examples.h"
#include "scenario/reader.h"

#include <cassert>
#include <map>

#include <QTimer>

namespace kanbanflow {

/// The open lesson, the step that it is at, and the answers that have been given.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer();
    ~LessonPlayer() override { rememberAttempt(); }

    /// At the step where it was left, unless it was finished. One that is opened again, while it is
    /// being written, stays at its step.
    void open(Lesson lesson, const SourceFile& source);
    /// As it is being written: nothing is remembered or hidden, and no other lesson follows.
    void rehearse(Lesson lesson);
    /// The lessons that lead on to each other, while one of them is open.
    void setCourse(std::vector<std::string> names) { course_ = std::move(names); }
    void close();
    void begin(int index);
    void leaveScript() {
        scripted_ = false;
        ++revision_;
    }
    /// Before a class, answers are votes, and nothing is remembered. Homework is never that.
    void setPresenting(bool presenting) { presenting_ = presenting; }
    bool isPresenting() const { return presenting_; }
    bool isBeforeClass() const { return presenting_ && !isHomework(); }
    bool isHomework() const { return lesson_.isHomework && !isRehearsal_; }

    /// One more of a class's votes, or else the user's only answer.
    void predict(const std::string& guess);
    void clearPredictions();
    /// Of the step's challenge, if it has one.
    void noteAttempt(const Scenario& scenario);
    void setStudent(const std::string& name);

    const Answers& answers() const { return progress_.answers; }
    /// In homework, a prediction is due before its answer shows, and then it stays.
    bool awaitsPrediction() const;
    bool isPredictionFinal() const {
        return isHomework() && progress_.finalQuestions.contains(question());
    }
    /// Null unless the step that is shown asks one.
    const Prediction* openQuestion() const;
    /// In homework, what brings a challenge's sliders back to where they were left.
    std::vector<Setting> attemptToResume() const;

    bool isOpen() const { return !lesson_.steps.empty(); }
    /// The window shows the step, and only its controls.
    bool isScripted() const { return scripted_; }
    bool isFrom(const std::string& file) const {
        return isOpen() && source_.builtIn == nullptr && file == source_.name;
    }
    const Lesson& lesson() const { return lesson_; }
    const Step& step() const {
        assert(isOpen());
        return lesson_.steps[index_];
    }
    int index() const { return index_; }
    int count() const { return static_cast<int>(lesson_.steps.size()); }
    bool shows(const char* word) const {
        return scripted_ && std::ranges::contains(step().shows, word);
    }
    /// How often each answer has been given to the question that this step asks or follows.
    std::map<std::string, int> predictions() const;
    const SourceFile& source() const { return source_; }
    /// The name of the lesson beside this one in its course; empty if there is none.
    std::string neighbour(int offset) const;

    void publishChanges();

signals:
    /// A step has been begun or left.
    void stepChanged();

private:
    int question() const { return questionNumberAt(lesson_, index_); }

    void remember() const;
    void rememberAttempt();

    Lesson lesson_;
    SourceFile source_;
    int index_ = 0;
    bool scripted_ = false;
    bool presenting_ = false;
    bool isRehearsal_ = false;
    std::vector<std::string> course_;
    /// By the number of the question.
    std::map<int, std::map<std::string, int>> votes_;
    LessonProgress progress_;
    /// The settings file is not written at every move of a slider.
    QTimer attemptSettled_;
    std::int64_t revision_ = 0;
    ChangeDetector<std::int64_t> publishedRevision_;
};

} // namespace kanbanflow
