#pragma once

#include "scenario/scenario.h"

#include <functional>

namespace kanbanflow {

struct Repair {
    /// As in "Make this a loop link".
    std::string label;
    /// Takes the text that had the problem. Another problem may show in the result.
    std::function<std::string(const std::string& text)> apply;
};

struct Problem {
    std::string message;
    NodeId node = none;
    LinkId link = none;
    /// The gentlest first.
    std::vector<Repair> repairs;
};

/// With no problem, the scenario is what readScenario gives. With one, it can be drawn but not
/// run: it may have no nodes, and a link's `from` or `to` is empty if it names no node.
struct DraftFlow {
    Scenario scenario;
    std::optional<Problem> problem;
};

/// Takes any text, TOML or not.
DraftFlow readDraft(const std::string& text);

} // namespace kanbanflow
