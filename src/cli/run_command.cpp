#include "cli/run_command.h"

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/quantity.h"
#include "cli/report.h"
#include "cli/trace.h"
#include "history/recent_events.h"
#include "platform/interruption.h"
#include "scenario/timed_work.h"

#include "engine/runner.h"
#include "engine/simulator.h"

#include <cmath>
#include <ostream>

namespace kanbanflow {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t defaultItems = 10'000;
constexpr auto mostLag = 1s;
/// How often a run looks for an interruption, on each clock.
constexpr auto timeBetweenLooks = 50ms;
constexpr std::int64_t roundsBetweenLooks = 256;

/// The log that the pattern's own example prints.
class TrayLog final : public Observer {
public:
    TrayLog(std::ostream& out, bool live) : out_(out), live_(live) {}

    void settled(Nanos /*now*/, const Rules& rules) override {
        for (const Event& event : rules.events()) {
            if (const std::string line = logLineOf(event); !line.empty()) {
                out_ << line << '\n';
            }
        }
        if (live_) {
            out_.flush();
        }
    }

private:
    std::ostream& out_;
    bool live_;
};

void limitItems(Scenario& scenario, const RunOptions& options) {
    for (NodeSpec& node : scenario.graph.nodes) {
        if (options.items != none) {
            node.items = options.items;
        } else if (node.items == unlimited && options.until == never) {
            node.items = defaultItems;
        }
    }
}

/// Returns why real threads gave up, or nothing if they ran until the end or an interruption.
std::string runOnThreads(Run& run, const Scenario& scenario, const RunOptions& options) {
    if (std::string reason = whyThreadsCannotKeepTime(scenario, options.speed); !reason.empty()) {
        return reason;
    }
    std::optional<Runner> runner;
    try {
        runner.emplace(run, Pace{.speed = options.speed}, options.until);
    } catch (const std::system_error& error) {
        return "No thread could be started: " + error.code().message() + '.';
    }
    while (!runner->waitForEnd(timeBetweenLooks) && !Interruption::hasCome()) {
        if (runner->lag() > mostLag) {
            return "Real threads fell more than a second behind.";
        }
    }
    return {};
}

/// Plays what is left of the run, or of the instant at which it is interrupted. Returns whether it
/// came to its end.
bool playOut(Run& run, Nanos until) {
    Simulator simulator(run);
    while (!Interruption::hasCome()) {
        if (simulator.playUntil(until, roundsBetweenLooks)) {
            return true;
        }
    }
    return simulator.playUntil(run.now(), roundsBetweenLooks) &&
           (run.isAtRest() || run.now() >= until);
}

int runAndReport(const Scenario& scenario, const RunOptions& options, Console console,
                 Trace* trace) {
    Metrics metrics(scenario.graph, options.warmup, options.json);
    // JSON on standard output stays fit to parse.
    TrayLog log(options.json ? console.err : console.out, options.realClock);
    Observers all;
    all.add(metrics);
    if (options.log) {
        all.add(log);
    }
    if (trace != nullptr) {
        all.add(*trace);
    }
    const auto run = makeRun(
        scenario, options.log || trace != nullptr ? static_cast<Observer*>(&all) : &metrics);

    bool onThreads = options.realClock;
    if (onThreads) {
        if (const std::string reason = runOnThreads(*run, scenario, options); !reason.empty()) {
            console.err << reason << " Going on with the virtual clock.\n";
            onThreads = false;
        }
    }
    const bool interrupted = !playOut(*run, options.until);

    if (trace != nullptr) {
        trace->finish(run->now());
    }
    const Ending ending = endingOf(*run);
    if (ending.end == End::fault) {
        console.err << "Stopped. " << ending.reason << '\n';
        return exitRunFailed;
    }
    Report report = makeReport(scenario.title, *run, metrics, ending, onThreads);
    if (interrupted) {
        report.end = "interrupted";
    }
    console.out << (options.json ? asJson(report) : asText(report)) << std::flush;
    if (interrupted) {
        console.err << "Interrupted. These are the figures so far.\n";
    }
    if (!ending.reason.empty()) {
        console.err << (ending.end == End::halted ? "Halted. " : "Deadlock. ") << ending.reason
                    << '\n';
    }
    if (options.warmup > 0 && options.warmup >= run->now()) {
        console.err << "The run ended after " << formatDuration(static_cast<double>(run->now()))
                    << ", within its warm-up, so it has no rates or means.\n";
    }
    return interrupted || ending.end == End::deadlock ? exitRunFailed : exitSuccess;
}

} // namespace

int runScenario(Scenario scenario, const RunOptions& options, Console console) {
    if (options.warmup > 0 && options.warmup >= options.until) {
        throw InputError("kanbanflow", "--warmup must be shorter than --until");
    }
    if (!std::isnormal(options.speed) || options.speed < 0) {
        throw InputError("kanbanflow", "--speed must be a number above 0");
    }
    if (options.speed != 1 && !options.realClock) {
        throw InputError("kanbanflow", "--speed has no effect without --clock real");
    }
    limitItems(scenario, options);

    const Interruption interruption;
    if (options.traceFile.empty()) {
        return runAndReport(scenario, options, console, nullptr);
    }
    int status = exitSuccess;
    writeFile(options.traceFile, [&](std::ostream& file) {
        Trace trace(file, scenario.graph);
        status = runAndReport(scenario, options, console, &trace);
    });
    return status;
}

} // namespace kanbanflow
