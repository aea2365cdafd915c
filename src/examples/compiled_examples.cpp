#include "examples/compiled_examples.h"

#include "examples/translation_procedure.h"
#include "scenario/examples.h"

namespace kanbanflow {

void registerCompiledExamples() {
    // The window shows the lines that run, so the example's text is its own source file.
    static constexpr std::string_view source =
#include "translation_procedure.inc"
        ;
    registerExample({"procedural", "threads", source, translationProcedure});
}

} // namespace kanbanflow
