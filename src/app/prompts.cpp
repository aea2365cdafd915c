#include "app/prompts.h"

#include "engine/text.h"

#include <algorithm>

namespace kanbanflow {

void Prompts::showRepairableError(const QString& error, Callback repair) {
    transactions_.run([&] {
        error_ = error;
        repair_ = std::move(repair);
    });
}

void Prompts::repair() {
    // A copy, because the repair dismisses the error.
    if (const Callback action = repair_) {
        action();
    }
}

void Prompts::ask(const QString& question, std::vector<Answer> answers) {
    transactions_.run([&] {
        if (!std::ranges::contains(questions_, question, &Question::text)) {
            questions_.push_back({question, std::move(answers)});
        }
    });
}

void Prompts::answer(int index) {
    transactions_.run([&] {
        if (questions_.empty()) {
            return;
        }
        const Question question = std::move(questions_.front());
        questions_.pop_front();
        if (index >= 0 && index < std::ssize(question.answers) && question.answers[index].action) {
            question.answers[index].action();
        }
    });
}

QStringList Prompts::getAnswers() const {
    return questions_.empty() ? QStringList()
                              : mapped<QStringList>(questions_.front().answers, &Answer::label);
}

void Prompts::publishChanges() {
    if (publishedError_.update(error_, canRepair())) {
        emit errorChanged();
    }
    if (publishedQuestion_.update(getQuestion())) {
        emit questionChanged();
    }
}

} // namespace kanbanflow
