// Writes the programs of all the cases into one file, which compiles far sooner than one for each.

#include "codegen/library_code.h"
#include "codegen/library_code_cases.h"
#include "codegen/source_text.h"
#include "examples/compiled_examples.h"

#include <format>
#include <fstream>
#include <set>

using namespace kanbanflow;

// NOLINTNEXTLINE(bugprone-exception-escape): an exception should fail the build.
int main(int argc, char** argv) {
    if (argc != 2) {
        return 2;
    }
    registerCompiledExamples();
    std::set<std::string> includes{"#include \"codegen/library_code_cases.h\""};
    std::string programs;
    std::string table;
    const std::vector<Scenario> cases = libraryCodeCases();
    for (std::size_t at = 0; at < cases.size(); ++at) {
        const std::string program = generateListing(cases[at]).program;
        std::string text;
        for (const std::string_view line : code::linesOf(program)) {
            if (line.starts_with("#include")) {
                includes.emplace(line);
            } else {
                text += std::format("{}\n", line == "int main() {" ? "void program() {" : line);
            }
        }
        // The last has no namespace, so that a clash with a name of the C library would show.
        const std::string space = at + 1 < cases.size() ? std::format("case{}", at) : "";
        programs += space.empty() ? text : std::format("namespace {} {{\n{}}}\n\n", space, text);
        table += std::format("{{{}::program, {{", space);
        for (const NodeSpec& node : cases[at].graph.nodes) {
            table += std::format("std::string({}), ", code::stringLiteral(node.name));
        }
        table += "}},\n";
    }
    std::ofstream file(argv[1]);
    for (const std::string& line : includes) {
        file << line << '\n';
    }
    file << programs << "std::vector<CompiledProgram> compiledPrograms() {\n"
         << "using namespace std::literals;\nreturn {\n"
         << table << "};\n}\n";
    return file.flush() ? 0 : 1;
}
