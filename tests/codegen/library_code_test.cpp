// Runs the programs that are shown as a flow's code, and reads some of them.

#include "codegen/library_code.h"
#include "codegen/library_code_cases.h"
#include "codegen/source_text.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include "engine/topology.h"

#include <QRegularExpression>

#include <iostream>
#include <sstream>

using namespace kanbanflow;

namespace {

QString outputOf(const CompiledProgram& program) {
    const std::ostringstream output;
    const auto restore =
        qScopeGuard([own = std::cout.rdbuf(output.rdbuf())] { std::cout.rdbuf(own); });
    program.run();
    return QString::fromStdString(output.str());
}

std::int64_t itemsOf(const Scenario& scenario) {
    const Topology topology(scenario.graph);
    std::int64_t total = 0;
    for (const NodeId source : topology.sources()) {
        const std::int64_t items = topology.node(source).items;
        total += items == unlimited ? itemsOfEndlessSource : items;
    }
    return total;
}

QString codeOf(const std::string& example, const std::vector<std::string>& overrides = {}) {
    return QString::fromStdString(generateListing(loadScenario(example, overrides)).program);
}

} // namespace

class LibraryCodeTest : public QObject {
    Q_OBJECT

    std::vector<Scenario> cases_ = libraryCodeCases();
    std::vector<CompiledProgram> programs_ = compiledPrograms();

private slots:
    void everyItemEnds_data() {
        QTest::addColumn<std::size_t>("at");
        for (std::size_t at = 0; at < cases_.size(); ++at) {
            QTest::newRow(cases_[at].title.c_str()) << at;
        }
    }

    void everyItemEnds() {
        QFETCH(std::size_t, at);
        const Scenario& scenario = cases_[at];
        const QString output = outputOf(programs_.at(at));
        const auto counts = QRegularExpression("(\\d+) completed, (\\d+) failed\n$").match(output);
        QVERIFY2(counts.hasMatch(), qPrintable(output));
        if (scenario.title == "loop-deadlock" && output.startsWith("Deadlock")) {
            return;
        }
        const std::int64_t completed = counts.captured(1).toLongLong();
        QCOMPARE(completed + counts.captured(2).toLongLong(), itemsOf(scenario));

        const bool failsByChance =
            scenario.title == "faulted-documents" || scenario.title.starts_with("random");
        if (!failsByChance) {
            QCOMPARE(completed, scenario.title == "every item fails" ? 0 : itemsOf(scenario));
        }
    }

    void namesAreKeptAsText() {
        const Scenario& hostile = cases_.front();
        const std::string program = generateListing(hostile).program;
        for (NodeId id = 0; id < hostile.graph.nodeCount(); ++id) {
            const std::string& name = hostile.graph.nodes[id].name;
            QCOMPARE(programs_.front().names[id], name);
            QVERIFY(program.contains('(' + code::stringLiteral(name) + ','));
        }
        VERIFY_CONTAINS(QString::fromStdString(program), "\"翻译\"");
    }

    void variablesFollowTheNames() {
        const std::vector<std::string> expected{"toSpanish", "toSpanish_2", "ubersetzen", "node4",
                                                "newNode",   "node3D",      "httpGet"};
        QCOMPARE(code::variablesFor(
                     {"To Spanish", "toSpanish", "Übersetzen", "翻译", "new", "3D", "HTTP get"}),
                 expected);
    }

    void itFitsAProjector() {
        for (const Example& example : builtInExamples()) {
            for (const QString& line : codeOf(std::string(example.name)).split(u'\n')) {
                QVERIFY2(line.size() <= 80, qPrintable(line));
            }
        }
        QVERIFY(codeOf("kanban-3-3-6").count(u'\n') <= 28);
        QVERIFY(!codeOf("one-to-one").contains("random"));
    }

    void itHasTheScenariosValues() {
        const QString chain = codeOf("chain", {"Translate.time=90s", "Read-Translate.wip=7"});
        VERIFY_CONTAINS(chain, "work(90s, 0.2);");
        VERIFY_CONTAINS(chain, "flow.link(read, translate, {.wip = 7});");
        VERIFY_CONTAINS(codeOf("async-work"), "flow({.threads = 9})");
        VERIFY_CONTAINS(codeOf("conwip"), "flow({.maxInFlight = 3})");
        VERIFY_CONTAINS(codeOf("broadcast"), "read.broadcast();");
        VERIFY_CONTAINS(codeOf("early-release"), "{.wip = 1, .earlyRelease = true}");
        VERIFY_CONTAINS(codeOf("two-fork-stage", {"Translate.time={spanish='1.5s', german='2s'}"}),
                        "work(item.kind == \"german\" ? 2s : 1500ms, 0.2);");

        const QString procedure = codeOf("procedural", {"saver.max_forks=4", "saver.time=7s"});
        VERIFY_CONTAINS(procedure, "flow.block(\"saver\", {.maxForks = 4})");
        VERIFY_CONTAINS(procedure, "work(7s, 0.2);");
        QVERIFY(!procedure.contains("Takes the time"));
    }

    void itSaysWhatDiffers() {
        VERIFY_CONTAINS(codeOf("wip-tour"), "// Left out: the cues");
        VERIFY_CONTAINS(codeOf("wip-tour"), "// A limit of 0");
        VERIFY_CONTAINS(codeOf("dedicated-threads"), "// Left out: dedicated threads");
        VERIFY_CONTAINS(codeOf("chain", {"Save.stalled=1"}), "// Left out: stalled forks");
        VERIFY_CONTAINS(codeOf("arrivals", {"max_in_flight=3"}), "// At maxInFlight");
        QVERIFY(codeOf("chain").startsWith("#include"));
    }
};

TEST_SUITE(LibraryCodeTest)
#include "library_code_test.moc"
