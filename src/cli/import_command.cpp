#include "cli/import_command.h"

#include "base/files.h"

#include "cli/progress_line.h"
#include "import/table_import.h"

#include <format>
#include <ostream>

namespace kanbanflow {

void runImport(const ImportOptions& options, Console console) {
    ImportRequest request{options.table, options.arrivals};
    for (const std::string& choice : options.columns) {
        const std::size_t equals = choice.rfind('=');
        if (equals == std::string::npos) {
            throw InputError("--column",
                             "write the header and what it holds, as in 'Dauer=time (ms)'");
        }
        request.columns[choice.substr(0, equals)] = choice.substr(equals + 1);
    }
    ProgressLine line(console.err);
    request.progress = [&](double share) {
        line.show(std::format("Reading: {:.0f}%", 100 * share));
    };
    const Import import = importTable(readFile(options.table, largestTable), request);
    line.clear();
    for (const std::string& assumption : import.assumptions) {
        console.err << "Assumed: " << assumption << '\n';
    }
    for (const std::string& sentence : import.comparison) {
        console.err << sentence << '\n';
    }
    if (options.output.empty()) {
        console.out << import.toml;
    } else {
        writeFile(options.output, [&](std::ostream& file) { file << import.toml; });
    }
}

} // namespace kanbanflow
