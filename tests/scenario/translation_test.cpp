#include "analysis/verdict.h"
#include "base/quantity.h"
#include "import/table_import.h"
#include "scenario/override.h"
#include "scenario/reader.h"
#include "scenario/setting_text.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include "engine/text.h"

using namespace kanbanflow;

namespace {

/// In capitals, so that what stays in small letters has not been translated.
std::string shout(const char* english) { return QString(english).toUpper().toStdString(); }

Scenario scenarioOf(const QString& toml) { return readScenario(toml.toStdString(), "test"); }

Verdict verdictFor(const QString& toml) { return verdictOn(scenarioOf(toml), {2'000}); }

QString ring(const QString& top) {
    return graph({"s", "a", "b", "k"}, {"s a", "a b wip=1", "b a wip=1", "b k"}, top);
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class TranslationTest : public QObject {
    Q_OBJECT

private slots:
    void init() { setTranslator(shout); }
    void cleanup() { setTranslator(nullptr); }

    void aVerdict() {
        const Verdict verdict = verdictFor(chain({"", "time=3, max_forks=2"}, "wip=9"));
        QCOMPARE(verdict.headline.c_str(), R"("b" IS THE BOTTLENECK)");
        VERIFY_CONTAINS(
            verdict.sentence().c_str(),
            R"(2 FORKS AT 3 s AN ITEM ALLOW 0.667 /s; THE NEXT LIMIT IS "a", AT 1.00 /s)");
        QCOMPARE(verdict.gist.c_str(), "ITS 2 WORKERS CAN DO 0.667 ITEMS A SECOND");
    }

    void aDeadlock() {
        const Verdict verdict = verdictFor(ring("allow_deadlock=true"));
        QCOMPARE(verdict.headline.c_str(), "THE FLOW ENDS IN DEADLOCK");
        VERIFY_CONTAINS(verdict.estimate.ending.reason.c_str(),
                        R"("b" WAITS FOR AN EMPTY TRAY ON "b-a", WHICH ONLY "a" CAN FREE.)");
        QCOMPARE(verdict.gist.c_str(),
                 R"("a" WAITS FOR AN EMPTY TRAY ON "a-b", WHICH ONLY "b" CAN FREE)");
    }

    void aHaltInBriefIsItsCause() {
        const Verdict verdict = verdictFor(chain({"", ""}, "wip=0", "threads=0"));
        QCOMPARE(verdict.gist.c_str(), R"("a-b" HAS WIP 0. THE POOL HAS 0 THREADS)");
        VERIFY_CONTAINS(verdict.sentence().c_str(), R"(THREADS. "a" WAITS)");
    }

    void aFullStopOfSeveralBytesGoesWhole() {
        setTranslator(
            [](const char* english) { return QString(english).replace(".", "。").toStdString(); });
        QCOMPARE(verdictFor(chain({"", ""}, "wip=0")).gist.c_str(), R"("a-b" has WIP 0)");
    }

    void aRefusal() {
        VERIFY_CONTAINS(errorOf([] { scenarioOf(ring({})); }), R"("b-a" CLOSES A CYCLE)");
    }

    void aBadKey() {
        Scenario scenario = scenarioOf(chain({"", ""}));
        const auto set = [&](const char* text) {
            return errorOf([&] { applyOverride(scenario, text); });
        };
        VERIFY_CONTAINS(set("a.max_fork=1"),
                        R"(THE NODE "a" HAS NO KEY "max_fork"; DID YOU MEAN "max_forks"?)");
        VERIFY_CONTAINS(set("a.cv=11"), R"("cv" MUST BE A NUMBER FROM 0 TO 10, NOT "11")");
        VERIFY_CONTAINS(set("a-b.capacity=1"),
                        R"("capacity" HAS NO EFFECT ON "a-b": IT IS NOT A BOUNDED LINK)");
    }

    void anImport() {
        const Import import = importTable("Stage,Mean (ms),Notes\nread,2,x\n", {"t.csv"});
        QCOMPARE(import.assumptions.front().c_str(), "THESE COLUMNS ARE NOT USED: Notes.");
        QCOMPARE(readScenario(import.toml, "test").graph.nodes.front().name.c_str(), "read");
        QCOMPARE(
            errorOf([] { importTable("Stage,Mean (ms),Workers\nread,2,many\n", {"t.csv"}); }),
            R"(t.csv: CELL C2: "Workers" MUST BE A WHOLE NUMBER FROM 0 TO THE LIMIT OF 1024, NOT "many")");
    }

    void aShownValueCanBeTypedBack() {
        const Scenario scenario = scenarioOf(chain({"", ""}));
        const Key& threads = *findKey(Scope::flow, "threads");
        QCOMPARE(formatValue(Knob::threads, noLimit).c_str(), "UNLIMITED");
        QCOMPARE(readTypedValue(threads, "UNLIMITED", scenario, none), noLimit);
        QCOMPARE(readTypedValue(threads, "unlimited", scenario, none), noLimit);
    }

    void aNameIsNotAPlaceholder() {
        const Verdict verdict = verdictFor(
            "node=[{name='x%1%2'}, {name='b'}]\nlink=[{from='x%1%2', to='b', name='l%1', wip=0}]");
        QCOMPARE(
            verdict.sentence().c_str(),
            R"(THE FLOW COMES TO A HALT: "l%1" HAS WIP 0. "x%1%2" WAITS FOR AN EMPTY TRAY ON "l%1".)");
    }
};

TEST_SUITE(TranslationTest)

#include "translation_test.moc"
