#include "cli/command_line.h"
#include "examples/compiled_examples.h"
#include "export/without_display.h"
#include "platform/temporary_file.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "ui/window.h"

#include <iostream>

int main(int argc, char** argv) {
    using namespace kanbanflow;
    removeTemporaryFilesOnSignals();
    registerCompiledExamples();
    const auto openWindow = [](const WindowRequest& request) {
        const ScenarioChoice& choice = request.scenario;
        const Example& first = (request.present ? builtInLessons() : builtInExamples()).front();
        LoadedFile loaded(choice.file.empty() ? first.source() : sourceNamed(choice.file),
                          choice.overrides);
        return runWindow(std::move(loaded), request.theme, request.present,
                         choice.file.empty() && choice.overrides.empty() && !request.present &&
                             !request.program,
                         request.program);
    };
    return runCommandLine(
        {argv + 1, argv + argc}, {std::cout, std::cerr},
        {openWindow, plotWithoutDisplay, recordWithoutDisplay, reportWithoutDisplay});
}
