#include "app/sessions/lesson_player.h"

#include "engine/text.h"

namespace kanbanflow {

LessonPlayer::LessonPlayer() {
    constexpr int settleMs = 500;
    attemptSettled_.setSingleShot(true);
    attemptSettled_.setInterval(settleMs);
    attemptSettled_.callOnTimeout([this] { remember(); });
}

void LessonPlayer::open(Lesson lesson, const SourceFile& source) {
    rememberAttempt();
    progress_ = LessonProgress(lesson, source);
    // Homework is handed in at its end, so it opens there too.
    const bool isFinished =
        progress_.stepIndex + 1 >= std::ssize(lesson.steps) && !lesson.isHomework;
    const bool isReloaded =
        isFrom(source.name) && lesson.title == lesson_.title && !lesson.isHomework;
    index_ = isReloaded ? index_ : isFinished ? 0 : progress_.stepIndex;
    lesson_ = std::move(lesson);
    source_ = source;
    votes_.clear();
    isRehearsal_ = false;
    if (!std::ranges::contains(course_, source.name)) {
        course_ = mapped(source.builtIn != nullptr ? builtInLessons() : std::span<const Example>{},
                         [](const Example& example) { return std::string(example.name); });
    }
}

void LessonPlayer::rehearse(Lesson lesson) {
    close();
    lesson_ = std::move(lesson);
    progress_ = {};
    votes_.clear();
    isRehearsal_ = true;
}

void LessonPlayer::remember() const {
    if (!isRehearsal_) {
        progress_.save();
    }
}

void LessonPlayer::rememberAttempt() {
    if (attemptSettled_.isActive()) {
        attemptSettled_.stop();
        remember();
    }
}

std::string LessonPlayer::neighbour(int offset) const {
    const auto place = std::ranges::find(course_, source_.name);
    const std::ptrdiff_t index = place - course_.begin() + offset;
    return place != course_.end() && index >= 0 && index < std::ssize(course_) ? course_[index]
                                                                               : "";
}

const Prediction* LessonPlayer::openQuestion() const {
    if (!scripted_) {
        return nullptr;
    }
    const auto& prediction = step().prediction;
    return prediction && prediction->beat == Prediction::Beat::asked ? &*prediction : nullptr;
}

void LessonPlayer::close() {
    rememberAttempt();
    lesson_ = {};
    source_ = {};
    course_.clear();
    index_ = 0;
    leaveScript();
}

void LessonPlayer::begin(int index) {
    assert(isOpen());
    index_ = std::clamp(index, 0, count() - 1);
    scripted_ = true;
    ++revision_;
    if (!isBeforeClass()) {
        progress_.stepIndex = index_;
        for (const auto& [number, prediction] : answers().predictions) {
            if (isHomework() && number <= questionNumberAt(lesson_, index_ - 1)) {
                progress_.finalQuestions.insert(number);
            }
        }
        remember();
    }
}

void LessonPlayer::predict(const std::string& guess) {
    if (isBeforeClass()) {
        ++votes_[question()][guess];
    } else if (!isPredictionFinal()) {
        progress_.answers.predictions[question()] = guess;
        remember();
    }
}

void LessonPlayer::clearPredictions() {
    if (isBeforeClass()) {
        votes_.erase(question());
    } else if (!isPredictionFinal()) {
        progress_.answers.predictions.erase(question());
        remember();
    }
}

void LessonPlayer::noteAttempt(const Scenario& scenario) {
    if (!scripted_ || isBeforeClass()) {
        return;
    }
    if (const auto& challenge = step().challenge) {
        progress_.answers.attempts[question()] = attemptIn(scenario, *challenge);
        attemptSettled_.start();
    }
}

void LessonPlayer::setStudent(const std::string& name) {
    progress_.answers.student = name;
    remember();
}

bool LessonPlayer::awaitsPrediction() const {
    return isHomework() && step().isAt(Prediction::Beat::asked) &&
           !answers().predictions.contains(question());
}

std::vector<Setting> LessonPlayer::attemptToResume() const {
    const auto& challenge = step().challenge;
    const auto left = answers().attempts.find(question());
    if (!isHomework() || !challenge || left == answers().attempts.end()) {
        return {};
    }
    return attempt([&] { return settingsOf(left->second, *challenge, step().present()); })
        .value_or(std::vector<Setting>{});
}

void LessonPlayer::publishChanges() {
    if (publishedRevision_.update(revision_)) {
        emit stepChanged();
    }
}

std::map<std::string, int> LessonPlayer::predictions() const {
    using Counts = std::map<std::string, int>;
    if (isBeforeClass()) {
        return votes_.contains(question()) ? votes_.at(question()) : Counts{};
    }
    const auto& own = answers().predictions;
    return own.contains(question()) ? Counts{{own.at(question()), 1}} : Counts{};
}

} // namespace kanbanflow
