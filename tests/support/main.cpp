// Compiled into each test program, so that it gets the kind of application that it links.

#include "examples/compiled_examples.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/waiting.h"

int main(int argc, char** argv) {
    const Suite* suite = argc > 1 ? Suite::named(argv[1]) : nullptr;
    if (suite == nullptr) {
        qCritical("Name a test file of this program's folder, without its \".cpp\".");
        return 2;
    }
    // Qt Test's watchdog bounds the waits that have no timeout of their own, as for a latch.
    if (!qEnvironmentVariableIsSet("QTEST_FUNCTION_TIMEOUT")) {
        qputenv("QTEST_FUNCTION_TIMEOUT", QByteArray::number(getTimeoutMs() * chooseSize(20, 4)));
    }
    kanbanflow::registerCompiledExamples();
    argv[1] = argv[0];
    ++argv;
    --argc;
    QTEST_MAIN_SETUP()
    return runTests(*suite->make(), QCoreApplication::arguments());
}
