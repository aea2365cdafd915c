#include "cli/mark_command.h"

#include "base/csv.h"
#include "base/files.h"
#include "base/suggestion.h"
#include "engine/text.h"
#include "lesson/answers.h"
#include "lesson/judge.h"

#include <format>
#include <ostream>

namespace kanbanflow {
namespace {

struct QuestionMark {
    double points = 0;
    std::string answer;
};

class Marker {
public:
    explicit Marker(const Lesson& lesson) : title_(lesson.title), questions_(questionsOf(lesson)) {}

    std::vector<Cell> header() const {
        std::vector<Cell> names{"file", "student", "points", "out_of", "problem"};
        for (std::size_t number = 1; number <= questions_.size(); ++number) {
            names.emplace_back(std::format("q{}_points", number));
            names.emplace_back(std::format("q{}_answer", number));
        }
        return names;
    }

    std::vector<Cell> rowFor(const std::string& file) {
        std::string student;
        try {
            const Answers answers = readAnswers(readFile(file, Answers::largestFile), file);
            student = answers.student;
            const std::vector<QuestionMark> marks = marksFor(answers);
            const double points =
                std::ranges::fold_left(mapped(marks, &QuestionMark::points), 0.0, std::plus{});
            std::vector<Cell> row{file, student, points, static_cast<double>(marks.size()), ""};
            for (const QuestionMark& one : marks) {
                row.insert(row.end(), {one.points, one.answer});
            }
            return row;
        } catch (const InputError& problem) {
            std::vector<Cell> row{file, student, "", "", problem.cause()};
            row.resize(header().size());
            return row;
        }
    }

private:
    std::vector<QuestionMark> marksFor(const Answers& answers) {
        if (answers.lesson != title_) {
            throw InputError(
                title_, say("these answers are for another lesson, %1", inQuotes(answers.lesson)));
        }
        std::vector<QuestionMark> marks(questions_.size());
        const auto markEach = [&](const auto& given) {
            for (const auto& [number, answer] : given) {
                if (number < 1 || number > std::ssize(questions_)) {
                    throw InputError(title_, say("the lesson has no question %1", number));
                }
                const auto marked =
                    attempt([&] { return markOf(*questions_[number - 1], answer); });
                if (!marked) {
                    throw InputError(title_,
                                     say("question %1: %2", number, marked.error().cause()));
                }
                marks[number - 1] = *marked;
            }
        };
        markEach(answers.predictions);
        markEach(answers.attempts);
        return marks;
    }

    static QuestionMark markOf(const Step& step, const std::string& guess) {
        const auto& asked = step.prediction;
        if (!asked || !asked->allows(guess)) {
            throw InputError(step.title, say("%1 is not among the choices", inQuotes(guess)));
        }
        return {asked->isRight(guess) ? 1.0 : 0.0, guess};
    }

    QuestionMark markOf(const Step& step, const Attempt& sliders) {
        if (!step.challenge) {
            throw InputError(step.title, say("it is no challenge, so it has no sliders"));
        }
        // Much of a class hands in the same settings.
        if (const auto known = simulated_.find({&step, sliders}); known != simulated_.end()) {
            return known->second;
        }
        const Scenario present = step.present();
        const Judgement judgement =
            judge(step, with(present, settingsOf(sliders, *step.challenge, present)));
        constexpr std::array pointsByGrade{0.0, 0.5, 1.0};
        const auto parts = mapped(
            sliders, [](const auto& slider) { return slider.first + " = " + slider.second; });
        return simulated_[{&step, sliders}] = {
                   pointsByGrade.at(std::to_underlying(judgement.grade)), joinWith(parts, ", ")};
    }

    std::string title_;
    std::vector<const Step*> questions_;
    std::map<std::pair<const Step*, Attempt>, QuestionMark> simulated_;
};

} // namespace

void mark(const MarkOptions& options, std::ostream& out) {
    const auto lesson = loadLesson(sourceNamed(options.lesson));
    if (!lesson || questionsOf(*lesson).empty()) {
        throw InputError(
            options.lesson,
            "there is nothing to mark: this is no lesson with a prediction or a challenge");
    }
    Marker marker(*lesson);
    Table table{marker.header()};
    for (const std::string& file : options.files) {
        table.push_back(marker.rowFor(file));
    }
    out << toCsv(table);
}

} // namespace kanbanflow
