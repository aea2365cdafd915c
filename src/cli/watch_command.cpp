#include "cli/watch_command.h"

#include "base/diagnostic.h"
#include "base/files.h"
#include "cli/report.h"
#include "engine/flow_clock.h"
#include "platform/interruption.h"
#include "watch/watched_program.h"

#include <format>
#include <print>

namespace kanbanflow {

namespace {

using namespace std::chrono_literals;

/// For the first times and ways, so that the window does not open on an empty picture.
constexpr auto measuringTime = 400ms;

/// Returns whether it came true within the time.
bool comesTrue(const std::function<bool()>& condition, WallClock::duration time) {
    for (const auto end = WallClock::now() + time; !condition(); std::this_thread::sleep_for(5ms)) {
        if (WallClock::now() > end) {
            return false;
        }
    }
    return true;
}

std::string figuresOf(const WatchedFlow& flow) {
    std::string json;
    flow.account([&](const WatchedFlow::Account& run) {
        json =
            asJson(Report{flow.title(), run.isInterrupted ? "interrupted" : "done", true,
                          run.elapsed, run.rules, run.metrics, run.metrics.figures(run.elapsed)});
    });
    return json;
}

void showInWindow(const std::shared_ptr<WatchedProgram>& program, Console console,
                  const Graphics& graphics) {
    const auto isKnown = [&] {
        return !program->flows().empty() || program->exitStatus() || !program->problem().empty();
    };
    if (!comesTrue(isKnown, 2s)) {
        console.err << "Waiting for the program to start a flow…\n";
        comesTrue(isKnown, std::chrono::years(100));
    }
    if (const auto flows = program->flows(); !flows.empty()) {
        comesTrue([&] { return flows.front()->getModel() || flows.front()->hasEnded(); },
                  measuringTime);
        try {
            graphics.openWindow({.program = program});
        } catch (const std::runtime_error& error) {
            std::println(console.err, "kanbanflow: {}; --json needs no window", error.what());
        }
        console.err << (program->exitStatus() ? "" : "The program goes on. Ctrl-C ends it.\n");
    }
}

/// The first under this name, and the others as in "model-2.toml".
void saveModels(const WatchedProgram& program, const std::string& output, Console console) {
    for (const auto [index, flow] : std::views::enumerate(program.flows())) {
        std::filesystem::path path = pathOf(output);
        if (index > 0) {
            path.replace_filename(
                std::format("{}-{}{}", nameOf(path.stem()), index + 1, nameOf(path.extension())));
        }
        const std::string toml = flow->modelAsToml(nameOf(path));
        writeFile(nameOf(path), [&](std::ostream& file) { file << toml; });
        std::println(console.err, "{} is written. {}", nameOf(path), flow->caveat());
    }
}

} // namespace

int watch(const WatchOptions& options, Console console, const Graphics& graphics) {
    if (!options.output.empty()) {
        for (const std::string& word : options.command) {
            refuseToReplace(word, options.output);
        }
        // Before the run, so that a wrong name does not waste it.
        const PendingFile trial(options.output);
    }
    std::string reports;
    auto program = std::make_shared<WatchedProgram>(
        WatchedProgram::Options{options.command, options.json, [&](const WatchedFlow& flow) {
                                    reports += options.json ? figuresOf(flow) : "";
                                }});
    if (!options.json) {
        showInWindow(program, console, graphics);
    }
    program->forgetNews();
    const Interruption interruption;
    const auto hasExited = [&] { return program->exitStatus().has_value(); };
    comesTrue([&] { return hasExited() || Interruption::hasCome(); }, std::chrono::years(100));
    // Ctrl-C has reached the program too.
    comesTrue(hasExited, 2s);
    program->stopWatching();

    console.out << reports << std::flush;
    const std::string problem = program->flows().empty() && program->problem().empty()
                                    ? "The program has started no flow that could be watched. It "
                                      "must use this release of the KanbanFlow library, run as the "
                                      "same user, and keep the variable KANBANFLOW_WATCH."
                                    : program->problem();
    console.err << problem << (problem.empty() ? "" : "\n");
    if (!options.output.empty()) {
        saveModels(*program, options.output, console);
    }
    const int status = program->exitStatus().value_or(exitRunFailed);
    return status == exitSuccess && !problem.empty() ? exitRunFailed : status;
}

} // namespace kanbanflow
