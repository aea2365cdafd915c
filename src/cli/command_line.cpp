#include "cli/command_line.h"

#include "base/files.h"
#include "base/suggestion.h"
#include "cli/analyze_command.h"
#include "cli/check_command.h"
#include "cli/import_command.h"
#include "cli/mark_command.h"
#include "cli/record_command.h"
#include "cli/run_command.h"
#include "cli/sweep_command.h"
#include "cli/watch_command.h"
#include "lesson/lesson.h"
#include "scenario/override.h"
#include "scenario/reader.h"

#include <CLI/CLI.hpp>

namespace kanbanflow {
namespace {

constexpr const char* fileHelp = "A scenario file, or the name of a built-in example";

void addOverrideOptions(CLI::App& command, ScenarioChoice& choice) {
    command
        .add_option("--set", choice.overrides,
                    "Change a setting, as in wip=4 or NAME.max_forks=3 (repeatable)")
        ->type_name("SETTING=VALUE")
        ->allow_extra_args(false);
    command
        .add_option_function<std::string>(
            "--seed",
            [&choice](const std::string& seed) {
                choice.overrides.push_back(
                    "seed=" + std::to_string(readTypedCount("--seed", seed, unlimited)));
            },
            "Use other random numbers")
        ->type_name("N");
}

CLI::App* addScenarioCommand(CLI::App& app, const std::string& name, const std::string& help,
                             ScenarioChoice& choice) {
    CLI::App* command = app.add_subcommand(name, help);
    command->add_option("FILE", choice.file, fileHelp)->required();
    addOverrideOptions(*command, choice);
    return command;
}

void addTimeOption(CLI::App& command, const std::string& name, Nanos& time,
                   const std::string& help) {
    command
        .add_option_function<std::string>(
            name, [name, &time](const std::string& text) { time = readTypedDuration(name, text); },
            help)
        ->type_name("TIME");
}

/// CLI11 would read 010 as octal.
void addCountOption(CLI::App& command, const std::string& name, std::int64_t& count,
                    std::int64_t most, const std::string& help) {
    command
        .add_option_function<std::string>(
            name,
            [name, most, &count](const std::string& text) {
                count = readTypedCount(name, text, most);
            },
            help)
        ->type_name("N");
}

CLI::App* addRunCommand(CLI::App& app, ScenarioChoice& choice, RunOptions& options) {
    CLI::App* run = addScenarioCommand(app, "run", "Run a flow and print its figures", choice);
    addCountOption(*run, "--items", options.items, mostItemsOfSource,
                   "Give every source this many items");
    addTimeOption(*run, "--until", options.until, "Stop at this flow time");
    addTimeOption(*run, "--warmup", options.warmup,
                  "Leave the time up to this out of rates and means");
    run->add_option_function<std::string>(
           "--clock", [&options](const std::string& clock) { options.realClock = clock == "real"; },
           "virtual (the default), or real threads")
        ->check(CLI::IsMember({"virtual", "real"}));
    run->add_option("--speed", options.speed, "Flow seconds in each second on the real clock")
        ->type_name("X");
    run->add_flag("--log", options.log,
                  "Print [card:item] for each tray filled, and card:item for each emptied");
    run->add_flag("--json", options.json, "Print the figures as JSON");
    run->add_option("--trace", options.traceFile, "Write every job as a Chrome trace, for Perfetto")
        ->type_name("OUT.json");
    return run;
}

CLI::App* addAnalyzeCommand(CLI::App& app, ScenarioChoice& choice, AnalyzeOptions& options) {
    CLI::App* analyze =
        addScenarioCommand(app, "analyze", "Name what limits a flow, and rank the fixes", choice);
    analyze->add_flag("--fewest-trays", options.fewestTrays,
                      "Also find the fewest trays for 95% of capacity");
    addCountOption(*analyze, "--more-forks", options.moreForks, limits::forksPerNode,
                   "Also find the best place for this many more forks");
    analyze
        ->add_option("--target", options.targets,
                     "Also find the cheapest way to meet this, as in 'lead_time_p95<=2s'")
        ->type_name("FIGURE<=VALUE")
        ->allow_extra_args(false);
    analyze->add_flag("--json", options.json, "Print the result as JSON");
    analyze->add_option("-o,--output", options.reportFile, "Also write a report, as one web page")
        ->type_name("OUT.html");
    return analyze;
}

CLI::App* addSweepCommand(CLI::App& app, ScenarioChoice& choice, SweepOptions& options) {
    CLI::App* sweep =
        addScenarioCommand(app, "sweep", "Print long-run figures against settings, as CSV", choice);
    sweep
        ->add_option("--vary", options.axes,
                     "As in wip=1..12, cv=0..1:0.25 or a.time=1s,2s (repeatable)")
        ->type_name("SETTING=VALUES")
        ->allow_extra_args(false)
        ->required();
    addCountOption(*sweep, "--items", options.items, mostItemsOfSource,
                   "Measure at least this many items at each point, after the warm-up");
    sweep
        ->add_option("--precision", options.precisionPercent,
                     "Measure each throughput to within this many percent (0.5)")
        ->type_name("PERCENT")
        ->check(CLI::Range(0.01, 5.0))
        ->excludes("--items");
    sweep->add_option("--plot", options.plotFile, "Draw the curves, or for two settings a heat map")
        ->type_name("OUT.png");
    return sweep;
}

CLI::App* addRecordCommand(CLI::App& app, ScenarioChoice& choice, VideoOptions& options) {
    CLI::App* command =
        addScenarioCommand(app, "record", "Render a video, or a lesson's handout", choice);
    command
        ->add_option("-o,--output", options.file,
                     "A .mp4, .webm, .gif, .png or .svg file; for a lesson also .pdf or .html")
        ->type_name("OUT")
        ->required();
    const auto addText = [&](const std::string& name, const char* type, const char* help,
                             const std::function<void(const std::string&)>& take) {
        return command->add_option_function<std::string>(name, take, help)->type_name(type);
    };
    addText(
        "--duration", "TIME", "Video time; by default up to 5 s after the last cue, or 30 s",
        [&](const std::string& text) { options.duration = readTypedDuration("--duration", text); });
    addTimeOption(*command, "--at", options.at,
                  "The video time of a still, or at which a video begins");
    addText("--size", "WxH", "In pixels (1920x1080)",
            [&](const std::string& text) { options.setSize(text); });
    addText("--fps", "N", "Frames a second (30; for a GIF, 25)", [&](const std::string& text) {
        options.fps = static_cast<int>(readTypedCount("--fps", text, mostFramesPerSecond, 1));
    });
    std::vector<std::string> charts(chartNames.begin(), chartNames.end());
    charts.emplace_back("none");
    command
        ->add_option_function<std::vector<std::string>>(
            "--charts",
            [&](std::vector<std::string> names) {
                std::erase(names, "none");
                options.charts = std::move(names);
            },
            "Which to show, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(charts));
    command->add_flag("--title-card", options.titleCard, "Begin with 3 s of title");
    addText("--theme", "TEXT", "The colours (light)", [&](const std::string& theme) {
        options.dark = theme == "dark";
    })->check(CLI::IsMember({"light", "dark"}));
    return command;
}

/// Returns the option for its file.
CLI::Option* addWindowOptions(CLI::App& app, WindowRequest& window) {
    CLI::Option* file = app.add_option("FILE", window.scenario.file, fileHelp);
    app.add_option("--theme", window.theme, "The window's colours")
        ->check(CLI::IsMember({"light", "dark"}));
    app.add_flag("--present", window.present,
                 "Start in presenter mode; with no file, on the first lesson");
    addOverrideOptions(app, window.scenario);
    return file;
}

CLI::App* addImportCommand(CLI::App& app, ImportOptions& options) {
    CLI::App* import = app.add_subcommand(
        "import", "Make a scenario of a table of stages, an event log or a trace");
    import->add_option("TABLE", options.table, "A CSV, TSV or JSON file")->required();
    import
        ->add_option("--column", options.columns,
                     "Say what a column holds, as in 'Dauer=time (ms)' (repeatable)")
        ->type_name("HEADER=MEANING")
        ->allow_extra_args(false);
    import
        ->add_option("-o,--output", options.output,
                     "Write the scenario here, not to standard output")
        ->type_name("OUT.toml");
    import
        ->add_option("--arrivals", options.arrivals,
                     "Feed it with random arrivals: 6/h, or a bare number for each second")
        ->type_name("RATE");
    return import;
}

CLI::App* addMarkCommand(CLI::App& app, MarkOptions& options) {
    CLI::App* command = app.add_subcommand("mark", "Mark students' answers to a lesson, as CSV");
    command->add_option("LESSON", options.lesson, "A lesson's file, or a built-in lesson")
        ->required();
    command->add_option("FILES", options.files, "The answers that the students saved")->required();
    return command;
}

CLI::App* addWatchCommand(CLI::App& app, WatchOptions& options) {
    CLI::App* command =
        app.add_subcommand("watch", "Show and tune a program that uses the library, as it runs");
    command->add_option("PROGRAM", options.command, "The program and its arguments, after --")
        ->required();
    command->add_flag("--json", options.json, "Open no window, and print the figures at the end");
    command
        ->add_option("-o,--output", options.output,
                     "Save the flow with its measured times, as a scenario")
        ->type_name("OUT.toml");
    return command;
}

/// A misspelt command is taken for the window's file, and what follows it is then too much.
void suggestCommand(const CLI::App& app, const CLI::ParseError& error, const std::string& word,
                    Console console) {
    std::vector<std::string_view> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands.push_back(command->get_name());
    }
    const std::string hint = didYouMean(word, commands);
    if (app.get_subcommands().empty() && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr &&
        !word.empty() && !hint.empty()) {
        console.err << "There is no command " << inQuotes(word) << hint << '\n';
    }
}

/// The arguments of a watched program must reach it as they are, and CLI11 would take "[a,b]"
/// apart.
void parse(CLI::App& app, const std::vector<std::string>& arguments,
           std::vector<std::string>& watched) {
    const auto dashes = arguments.empty() || arguments.front() != "watch"
                            ? arguments.end()
                            : std::ranges::find(arguments, "--");
    std::vector<std::string> words(arguments.begin(), dashes);
    const bool hasProgram = arguments.end() - dashes > 1;
    words.resize(words.size() + (hasProgram ? 1 : 0), "PROGRAM");
    app.parse(std::vector(words.rbegin(), words.rend()));
    if (hasProgram) {
        watched.pop_back();
        watched.insert(watched.end(), dashes + 1, arguments.end());
    }
}

int runCommand(const std::vector<std::string>& arguments, Console console,
               const Graphics& graphics) {
    CLI::App app("KanbanFlow shows trays circulating between producers and consumers.\n"
                 "With no command, it opens the window.",
                 "kanbanflow");
    app.set_version_flag("--version", "KanbanFlow " KANBANFLOW_VERSION);
    app.require_subcommand(0, 1);

    WindowRequest window;
    const CLI::Option* windowFile = addWindowOptions(app, window);
    ScenarioChoice choice;
    RunOptions runOptions;
    AnalyzeOptions analyzeOptions;
    SweepOptions sweepOptions;
    ImportOptions importOptions;
    VideoOptions videoOptions;
    MarkOptions markOptions;
    WatchOptions watchOptions;
    const CLI::App* examples = app.add_subcommand("examples", "List the built-in examples");
    const CLI::App* lessons = app.add_subcommand("lessons", "List the built-in lessons");
    addScenarioCommand(app, "check", "Check a scenario, or a lesson and its numbers", choice);
    const CLI::App* run = addRunCommand(app, choice, runOptions);
    const CLI::App* analyze = addAnalyzeCommand(app, choice, analyzeOptions);
    const CLI::App* sweep = addSweepCommand(app, choice, sweepOptions);
    const CLI::App* import = addImportCommand(app, importOptions);
    const CLI::App* video = addRecordCommand(app, choice, videoOptions);
    const CLI::App* marking = addMarkCommand(app, markOptions);
    const CLI::App* watching = addWatchCommand(app, watchOptions);

    try {
        parse(app, arguments, watchOptions.command);
        if (app.get_subcommands().empty()) {
            return graphics.openWindow(window);
        }
        if (windowFile->count() > 0 || !window.theme.empty() || window.present ||
            !window.scenario.overrides.empty()) {
            throw InputError("kanbanflow", "write the command first, then its file and options");
        }
        for (const std::string& output :
             {runOptions.traceFile, analyzeOptions.reportFile, sweepOptions.plotFile,
              videoOptions.file, importOptions.output}) {
            refuseToReplace(import->parsed() ? importOptions.table : choice.file, output);
        }
        if (run->parsed()) {
            return runScenario(loadScenario(choice.file, choice.overrides), runOptions, console);
        }
        if (analyze->parsed()) {
            return analyzeScenario(loadScenario(choice.file, choice.overrides), analyzeOptions,
                                   console, graphics);
        }
        if (watching->parsed()) {

            return watch(watchOptions, console, graphics);
        }
        if (video->parsed()) {
            return record(choice, videoOptions, console, graphics);
        }
        if (sweep->parsed()) {
            return runSweep(loadScenario(choice.file, choice.overrides), sweepOptions, console,
                            graphics);
        }
        if (examples->parsed()) {
            listExamples(console.out);
        } else if (lessons->parsed()) {
            listLessons(console.out);
        } else if (import->parsed()) {
            runImport(importOptions, console);
        } else if (marking->parsed()) {
            mark(markOptions, console.out);
        } else {
            return check(choice, console);
        }
        return exitSuccess;
    } catch (const CLI::ParseError& error) {
        suggestCommand(app, error, window.scenario.file, console);
        return app.exit(error, console.out, console.err) == 0 ? exitSuccess : exitBadInput;
    }
}

} // namespace

int runCommandLine(const std::vector<std::string>& arguments, Console console,
                   const Graphics& graphics) {
    try {
        const int status = runCommand(arguments, console, graphics);
        if (console.out.flush()) {
            return status;
        }
        console.err << "kanbanflow: the output could not be written\n";
    } catch (const InputError& error) {
        console.err << error.what() << '\n';
        return exitBadInput;
    } catch (const std::bad_alloc&) {
        console.err << "kanbanflow: there is not enough memory for this\n";
    } catch (const std::exception& error) {
        console.err << "kanbanflow: " << error.what() << '\n';
    }
    return exitRunFailed;
}

} // namespace kanbanflow
