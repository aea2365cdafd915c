#include "cli/check_command.h"

#include "base/suggestion.h"
#include "engine/text.h"
#include "lesson/judge.h"
#include "lesson/loaded_file.h"
#include "scenario/examples.h"

#include <format>
#include <ostream>

namespace kanbanflow {
namespace {

std::string counted(std::size_t count, const char* noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

int checkLesson(const Lesson& lesson, const ScenarioChoice& choice, Console console) {
    const auto report = [&](const auto& find, const char* kind) {
        const auto found =
            mapped(lesson.steps, find) | std::views::join | std::ranges::to<std::vector>();
        for (const auto& [place, message] : found) {
            std::println(console.err, "{}: {}{}", place, kind, message);
        }
        return !found.empty();
    };
    if (report([](const Step& step) { return untruthsIn(step); }, "")) {
        return exitBadInput;
    }
    report(prematureStatementsIn, "warning: ");
    std::println(console.out, "{}: ok (a lesson of {})", choice.file,
                 counted(lesson.steps.size(), "step"));
    return exitSuccess;
}

} // namespace

void listExamples(std::ostream& out) {
    for (const Example& example : builtInExamples()) {
        std::println(out, "{:<24} {}", example.name, example.load().title);
    }
}

void listLessons(std::ostream& out) {
    for (const Example& entry : builtInLessons()) {
        if (const auto lesson = loadLesson(entry.source())) {
            std::println(out, "{:<12} {}", entry.name, lesson->title);
        }
    }
}

int check(const ScenarioChoice& choice, Console console) {
    const LoadedFile loaded(sourceNamed(choice.file), choice.overrides);
    if (loaded.lesson) {
        return checkLesson(*loaded.lesson, choice, console);
    }
    const Scenario& scenario = loaded.scenario;
    const Topology topology(scenario.graph);
    for (const NodeId id : topology.sources()) {
        if (scenario.graph.nodeCount() > 1 && topology.linksAt(id, Direction::downstream).empty()) {
            console.err << "No link leads to or from " << inQuotes(topology.node(id).name)
                        << ", so it runs as a flow of its own.\n";
        }
    }
    std::println(console.out, "{}: ok ({}, {}, {})", choice.file,
                 counted(scenario.graph.nodes.size(), "node"),
                 counted(scenario.graph.links.size(), "link"),
                 counted(scenario.cues.size(), "cue"));
    return exitSuccess;
}

} // namespace kanbanflow
