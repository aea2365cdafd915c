#pragma once

#include "playback/video_options.h"

#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

namespace kanbanflow {

enum ExitStatus : std::uint8_t { exitSuccess = 0, exitRunFailed = 1, exitBadInput = 2 };

/// The options that choose a scenario and change it before it runs.
struct ScenarioChoice {
    std::string file;
    std::vector<std::string> overrides;
};

struct WindowRequest {
    /// With no file, the first example.
    ScenarioChoice scenario;
    /// "light", "dark", or empty for the one used last.
    std::string theme;
    bool present = false;
    /// To be shown in place of a file.
    std::shared_ptr<class WatchedProgram> program;
};

struct Console {
    std::ostream& out;
    std::ostream& err;
};

class Sweep;
struct Analysis;
struct LoadedFile;
struct Scenario;

/// What needs Qt, which the commands themselves do without.
struct Graphics {
    /// Returns the exit status.
    std::function<int(const WindowRequest&)> openWindow;
    /// Returns the content of a PNG file.
    std::function<std::string(const Sweep&)> plot;
    std::function<void(const LoadedFile&, const VideoOptions&, const RenderWatcher&)> record;
    /// Returns a web page.
    std::function<std::string(const Scenario&, const Analysis&)> report;
};

/// Does what the arguments (without the program's name) ask, and returns the exit status.
int runCommandLine(const std::vector<std::string>& arguments, Console console,
                   const Graphics& graphics);

} // namespace kanbanflow
