// libFuzzer's way to the targets. The last argument is the folder of the corpus, and its name is
// that of the target.

#include "examples/compiled_examples.h"
#include "fuzz/targets.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

const FuzzTarget* chosen = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    kanbanflow::registerCompiledExamples();
    const std::filesystem::path corpus = (*arguments)[*count - 1];
    const auto target =
        std::ranges::find(fuzzTargets(), corpus.filename().string(), &FuzzTarget::name);
    if (target == fuzzTargets().end()) {
        std::cerr << "The last argument must be a folder with one of these names:\n";
        for (const FuzzTarget& known : fuzzTargets()) {
            std::cerr << known.name << '\n';
        }
        std::quick_exit(2);
    }
    chosen = &*target;
    create_directories(corpus);
    int number = 0;
    for (const std::string& seed : target->seeds()) {
        std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosen->accepts({data, size});
    return 0;
}
