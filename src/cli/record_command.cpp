#include "cli/record_command.h"

#include "lesson/loaded_file.h"
#include "platform/interruption.h"

#include <chrono>
#include <ostream>

namespace kanbanflow {

int record(const ScenarioChoice& choice, const VideoOptions& options, Console console,
           const Graphics& graphics) {
    using Clock = std::chrono::steady_clock;
    if (options.duration && options.isStill()) {
        throw InputError(options.file, "a still has no --duration; choose its time with --at");
    }
    const LoadedFile loaded(sourceNamed(choice.file), choice.overrides);
    const Interruption interruption;
    const auto began = Clock::now();
    double nextReport = 2;
    const auto progress = [&](std::int64_t done, std::int64_t frames) {
        const double spent = std::chrono::duration<double>(Clock::now() - began).count();
        if (spent >= nextReport) {
            nextReport = spent + 2 + (spent / 10);
            console.err << progressText(done, frames, spent) << '\n';
        }
        return !Interruption::hasCome();
    };
    try {
        graphics.record(loaded, options, {progress, [&](const std::string& remark) {
                                              console.err << remark << '\n';
                                          }});
    } catch (const std::exception&) {
        // Ctrl-C reaches ffmpeg too, which may be the first to stop.
        if (!Interruption::hasCome()) {
            throw;
        }
        console.err << "Interrupted. Nothing was written.\n";
        return exitRunFailed;
    }
    return exitSuccess;
}

} // namespace kanbanflow
