#pragma once

#include "lesson/lesson.h"

namespace kanbanflow {

struct Judgement {
    enum class Grade : std::uint8_t { notYet, reached, solved };

    Grade grade = Grade::notYet;
    std::string sentence;
};

/// How an attempt at the step's challenge does in the long run.
Judgement judge(const Step& step, const Scenario& attempt, const std::stop_token& stop = {});

/// Settings that meet the challenge's goals with the fewest of what it counts. The search begins at
/// `present`, and changes only what is counted. Throws InputError if it finds none.
std::vector<Setting> solutionOf(const Challenge& challenge, const Scenario& present,
                                const std::stop_token& stop = {});

/// Something that a step says, and the engine does not bear out.
struct Untruth {
    std::string place;
    std::string message;
};

/// Among its stated numbers, its answer and its solution.
std::vector<Untruth> untruthsIn(const Step& step, const std::stop_token& stop = {});

/// Numbers that may hold in the long run, but not yet in the picture as the step appears.
std::vector<Untruth> prematureStatementsIn(const Step& step);

/// Why the picture of a prediction's answer does not show that answer. Empty if it does.
std::string contradictionOfAnswer(const Step& step, const std::stop_token& stop = {});

/// As in "throughput at least 1.2 /s".
std::string describeGoals(const Challenge& challenge, const Scenario& scenario);

} // namespace kanbanflow
