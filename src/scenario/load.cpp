#include "base/files.h"
#include "base/suggestion.h"
#include "scenario/examples.h"
#include "scenario/override.h"
#include "scenario/reader.h"

#include "engine/text.h"

namespace kanbanflow {

std::string SourceFile::defaultTitle() const { return nameOf(pathOf(name).stem()); }

SourceFile sourceNamed(const std::string& pathOrName) {
    std::error_code ignored;
    const auto status = std::filesystem::status(pathOf(pathOrName), ignored);
    if (!exists(status) || is_directory(status)) {
        std::vector<std::string_view> names;
        for (const auto builtIns : {builtInExamples(), builtInLessons()}) {
            for (const Example& example : builtIns) {
                if (example.name == pathOrName) {
                    return example.source();
                }
                names.push_back(example.name);
            }
        }
        if (status.type() == std::filesystem::file_type::not_found) {
            throw InputError(pathOrName, say("there is no such file or example") +
                                             didYouMean(pathOrName, names));
        }
    }
    if (isTableFile(pathOrName)) {
        throw InputError(pathOrName,
                         say("this is a table; make a scenario of it with \"kanbanflow import\""));
    }
    return {pathOrName, readFile(pathOrName, largestScenario)};
}

Scenario loadScenario(const SourceFile& source, const std::vector<std::string>& overrides) {
    Scenario scenario = source.builtIn != nullptr && source.builtIn->loader != nullptr
                            ? source.builtIn->load()
                            : readScenario(source.text, source.name);
    if (scenario.title.empty()) {
        scenario.title = source.defaultTitle();
    }
    for (const std::string& assignment : overrides) {
        applyOverride(scenario, assignment);
    }
    return scenario;
}

Scenario loadScenario(const std::string& pathOrExample, const std::vector<std::string>& overrides) {
    return loadScenario(sourceNamed(pathOrExample), overrides);
}

} // namespace kanbanflow
