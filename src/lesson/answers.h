#pragma once

#include "lesson/lesson.h"

#include <map>

namespace kanbanflow {

/// Where a challenge's sliders were left: the name of each setting, and its value as it is typed.
using Attempt = std::map<std::string, std::string>;

/// What a student hands in. The keys are the numbers of the lesson's questions, from 1.
struct Answers {
    static constexpr int format = 1;
    static constexpr std::size_t largestFile = std::size_t{1} << 20U;

    /// Its title.
    std::string lesson;
    std::string student;
    std::map<int, std::string> predictions;
    std::map<int, Attempt> attempts;
};

std::string toJson(const Answers& answers);
/// `origin` names the text in messages. Throws InputError.
Answers readAnswers(std::string_view json, const std::string& origin);

/// The steps that ask for a prediction or set a challenge.
std::vector<const Step*> questionsOf(const Lesson& lesson);
/// The number of the question that the step at this index asks, or that was asked last before it.
int questionNumberAt(const Lesson& lesson, int index);

Attempt attemptIn(const Scenario& scenario, const Challenge& challenge);
/// Throws InputError for what the challenge's sliders could not have set.
std::vector<Setting> settingsOf(const Attempt& attempt, const Challenge& challenge,
                                const Scenario& scenario);

/// As in "wip = 3, Consumer.max_forks = 2".
std::string describeSolution(const Challenge& challenge, const Scenario& scenario);

} // namespace kanbanflow
