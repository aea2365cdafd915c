#pragma once

#include "authoring/step_edits.h"

namespace kanbanflow {

// Edits of a step's prediction or challenge. They simulate the flow to work the answer out, so they
// can take seconds. All throw InputError.

/// Asks what becomes of a figure when the step's flow is changed to `changed`. A prediction that is
/// there keeps its figure and its words.
std::string predictChange(const SourceFile& lesson, int table, const Scenario& changed,
                          const std::stop_token& stop = {});

/// Asks for what `solved` achieves, with the sliders that differ from the step's.
std::string addChallenge(const SourceFile& lesson, int table, const Scenario& solved,
                         const std::stop_token& stop = {});

/// Makes the prediction's answer, or the challenge's solution, what the engine gives.
std::string workOutAnswer(const SourceFile& lesson, int table, const std::stop_token& stop = {});

std::string removeExercise(const SourceFile& lesson, int table);

/// What the challenge of a step with these sliders counts, as the value of `fewest`.
std::optional<std::string> countedAmong(const std::vector<std::string>& sliders,
                                        const Scenario& flow);

} // namespace kanbanflow
