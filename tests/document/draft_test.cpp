#include "document/draft_flow.h"
#include "document/texts.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

const std::string twoNodes = "[[node]]\nname = \"a\"\n\n[[node]]\nname = \"b\"\n";

std::string mended(const std::string& text, const std::string& label) {
    for (const Repair& repair : readDraft(text).problem.value_or(Problem{}).repairs) {
        if (repair.label == label) {
            return repair.apply(text);
        }
    }
    return "no such mend";
}

void addColumns() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("place");
    QTest::addColumn<QStringList>("labels");
}

void row(const char* name, const QString& text, const char* place, const QStringList& labels) {
    QTest::newRow(name) << text << place << labels;
}

/// Each row has one problem, so each mend must leave none.
void checkRow() {
    QFETCH(QString, text);
    QFETCH(QString, place);
    QFETCH(QStringList, labels);
    const DraftFlow draft = readDraft(text.toStdString());
    QVERIFY(draft.problem);
    const Problem problem = draft.problem.value_or(Problem{});
    QCOMPARE((problem.node != none ? QString("node %1").arg(problem.node) : "") +
                 (problem.link != none ? QString("link %1").arg(problem.link) : ""),
             place);
    QStringList offered;
    for (const Repair& repair : problem.repairs) {
        offered << QString::fromStdString(repair.label);
        const auto left = readDraft(repair.apply(text.toStdString())).problem;
        QVERIFY2(!left, (repair.label + ": " + left.value_or(Problem{}).message).c_str());
    }
    QCOMPARE(offered.join(" | "), labels.join(" | "));
}

} // namespace

class DraftTest : public QObject {
    Q_OBJECT

private slots:
    void refusals_data() {
        addColumns();
        const QString erase = "Delete this link";
        row("a cycle", graph({"s", "a", "b", "c"}, {"s a", "a b", "b c", "b a wip=2"}), "link 3",
            {"Make this a loop link", "Allow deadlock", erase});
        row("two error links", graph({"a", "b", "c"}, {"a b on_error=true", "a c on_error=true"}),
            "link 0", {"Stop using this link for errors", erase});
        row("arrivals that wait", graph({"a work='arrival'", "b"}, {"a b policy='kanban'; wip=2"}),
            "link 0", {"Make this link unbounded", erase});
        row("a bounded loop",
            graph({"a", "b", "c"}, {"a b", "b c", "b a loop=true; policy='bounded'; capacity=1"}),
            "link 2", {"Make this link unbounded", erase});
        row("a loop that can be bypassed",
            graph({"s", "a", "b", "c"}, {"s a", "s b", "a b", "b c", "b a loop=true"}), "link 4",
            {"Lead the loop to \"s\"", erase});
        row("a loop that leads on", graph({"a", "b", "c"}, {"a b", "b c loop=true"}), "link 1",
            {"Make this an ordinary link", erase});
        row("no way out", graph({"a", "b"}, {"a b", "b a loop=true"}), "link 1",
            {"Add a way out of the loop", erase});
        row("a split in a loop",
            graph({"s route='all'", "a", "j", "z"}, {"s a", "s j", "a j", "j z", "j s loop=true"}),
            "link 4", {"Make \"j\" a join", "Stop splitting at \"s\"", erase});
        row("a link to arrivals", graph({"a", "b work='arrival'"}, {"a b"}), "node 1",
            {"Give \"b\" ordinary work", "Delete the links that lead to \"b\""});
        row("a join of one", graph({"a", "j join=true"}, {"a j"}), "node 1",
            {"Stop joining at \"j\""});
        row("a join with no split", graph({"s", "a", "j join=true"}, {"s a", "s j", "a j"}),
            "node 2", {"Split at \"s\"", "Stop joining at \"j\""});
        row("a join that shares",
            graph({"s route='all'", "a", "j join=true", "x"}, {"s a", "s j+x", "a j"}), "node 2",
            {"Give \"j\" a link of its own in place of \"s-j\"", "Stop joining at \"j\""});
        row("shared trays", graph({"a", "b", "c", "x", "y"}, {"a+b x", "a+c y"}), "node 0",
            {"Give \"a\" a link of its own in place of \"a-x\"",
             "Give \"a\" a link of its own in place of \"a-y\"", "Delete \"a-x\"",
             "Delete \"a-y\""});
        row("no source", graph({"a", "b"}, {"a b", "b a"}, "allow_deadlock=true"), "",
            {"Add a source"});
    }
    void refusals() { checkRow(); }

    void keys_data() {
        addColumns();
        const QString erase = "Delete this link";
        const QString cue = graph({"a", "b"}, {"a b"}) + "[[cue]]\nat=1\n";
        row("an empty stage", "format = 1\n", "", {"Add a node"});
        row("no text", "", "", {"Add a node"});
        row("not TOML", "a = ", "", {});
        row("a newer format", graph({"a"}, {}, "format=2"), "", {});
        row("a bad seed", graph({"a"}, {}, "seed='x'"), "", {"Remove \"seed\""});
        row("no effect", chain({"", "items=3"}), "node 1", {"Remove \"items\""});
        row("misspelt", graph({"é maxForks=2"}, {}), "node 0",
            {"Change \"maxForks\" to \"max_forks\"", "Remove \"maxForks\""});
        row("a name twice", graph({"a", "a"}, {}), "node 1",
            {"Name it \"a 2\"", "Delete this node"});
        row("a link twice", graph({"a", "b"}, {"a b", "a b"}), "link 1",
            {"Name it \"a-b 2\"", erase});
        row("no capacity", chain({"", ""}, "policy='bounded'"), "link 0",
            {"Give it a capacity of 2", "Make this a kanban link", erase});
        row("a missing node", graph({"a", "b"}, {"a b+c"}), "link 0",
            {"Add the node \"c\"", "Keep only \"b\"", erase});
        row("a missing kind", chain({"kinds={x=1}", ""}, "when=['x', 'y']"), "link 0",
            {"Keep only \"x\"", "Remove \"when\""});
        const QStringList byKind{"Match \"time\" to the kinds that come here", "Remove \"time\""};
        row("a time for a missing kind", chain({"kinds={x=1}", "time={x=1, y=2}"}), "node 1",
            byKind);
        row("no time for a kind", graph({"a kinds={x=1, y=1}; time.x=1"}, {}), "node 0", byKind);
        row("no kinds at all", graph({"a [node.time]; x=1"}, {}), "node 0", byKind);
        row("a cue for what is gone", cue + "set={ c.cv=1, 'c.time'=2, a.cv=1 }", "",
            {"Remove such settings of \"c\"", "Delete this cue"});
        row("a cue for a missing kind", cue + "[cue.set]\na.time.x=1", "",
            {"Remove \"a.time\"", "Delete this cue"});
        row("a cue with a bad value", cue + "set.wip=-1", "",
            {"Remove this setting", "Delete this cue"});
    }
    void keys() { checkRow(); }

    void aMendChangesOnlyWhatItMust() {
        const std::string start =
            twoNodes + "\n[[link]]\nfrom = 'a'\nto = 'b'\n\n[[link]] # back\n";
        const std::string cycle = start + "from = 'b'\nwip = 2\nto = 'a'\n";
        COMPARE_TEXT(mended(cycle, "Make this a loop link"),
                     start + "from = 'b'\nto = 'a'\nloop = true\n");
        COMPARE_TEXT(mended(cycle, "Allow deadlock"), "allow_deadlock = true\n\n" + cycle);
    }

    void aSecondProblemDoesNotHideTheMendsOfTheFirst() {
        const std::string text =
            graph({"a", "b", "c", "d"}, {"a b", "b a loop=true", "c d", "d c loop=true"})
                .toStdString();
        QCOMPARE(
            readDraft(mended(text, "Add a way out of the loop")).problem.value_or(Problem{}).link,
            3);
    }

    void whatCanBeReadIsThere() {
        const std::string text =
            graph({"a max_forks=3; cv='x'", "b position=[1,2]"}, {"a+x b", "y b capacity=4"})
                .toStdString();
        const DraftFlow draft = readDraft(text);
        const Graph& flow = draft.scenario.graph;
        QCOMPARE(flow.nodeCount(), 2);
        QCOMPARE(draft.scenario.models[1].position.value_or(Position{}).y, 2.0);
        QCOMPARE(flow.linkCount(), 2);
        QCOMPARE(flow.links[0].from, std::vector{0});
        QCOMPARE(flow.links[0].trays, 4);
        QVERIFY(flow.links[1].from.empty());
        QVERIFY(flow.links[1].policy == Policy::bounded);
        try {
            readScenario(text, "flow.toml");
            QFAIL("it was read");
        } catch (const InputError& error) {
            COMPARE_TEXT(draft.problem.value_or(Problem{}).message, error.cause());
        }
    }
};

TEST_SUITE(DraftTest)
#include "draft_test.moc"
