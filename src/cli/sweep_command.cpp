#include "cli/sweep_command.h"

#include "analysis/sweep.h"
#include "analysis/trial.h"
#include "base/diagnostic.h"
#include "base/files.h"
#include "cli/long_command.h"
#include "engine/text.h"

#include <cmath>
#include <format>
#include <ostream>

namespace kanbanflow {

namespace {

Effort effortFor(const SweepOptions& options) {
    // Enough for the usual precision where times vary as widely as exponential ones.
    constexpr double usualItems = 50'000;
    const double precision = options.precisionPercent / 100;
    return options.items > 0
               ? Effort{options.items}
               : Effort{.items = std::llround(usualItems * std::pow(usualPrecision / precision, 2)),
                        .precision = precision};
}

/// Returns false if it was interrupted.
bool measureAll(Sweep& sweep, Effort effort, std::ostream& err) {
    std::atomic<int> measured = 0;
    const LongCommand command(err, [&, all = sweep.points().size()] {
        return std::format("{} of {} points", measured.load(), all);
    });
    effort.stop = command.stop();
    try {
        sweep.measure(effort, [&] { ++measured; });
        return true;
    } catch (const Cancelled&) {
        return false;
    }
}

} // namespace

int runSweep(const Scenario& scenario, const SweepOptions& options, Console console,
             const Graphics& graphics) {
    if (!options.plotFile.empty() &&
        (options.axes.size() > 2 || pathOf(options.plotFile).extension() != ".png")) {
        throw InputError("--plot " + options.plotFile,
                         "a plot is a .png file, and shows one or two settings");
    }
    const auto axes = mapped(
        options.axes, [&](const std::string& text) { return parseSweepAxis(text, scenario); });
    Sweep sweep(scenario, axes);
    const bool isWhole = measureAll(sweep, effortFor(options), console.err);
    console.out << toCsv(sweep.table());
    if (!isWhole) {
        console.err << "Interrupted. These are the rows so far.\n";
        return exitRunFailed;
    }
    if (!options.plotFile.empty()) {
        writeFile(options.plotFile, [&](std::ostream& file) { file << graphics.plot(sweep); });
    }
    return exitSuccess;
}

} // namespace kanbanflow
