#include "scenario/reader.h"
#include "support/command.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

const QByteArray twoNodes =
    "[[node]]\nname = \"a\"\n\n[[node]]\nname = \"b\"\n\n[[link]]\nfrom = \"a\"\nto = \"b\"\n";

QByteArray nodeWith(const QByteArray& keys) { return "[[node]]\nname = \"a\"\n" + keys + '\n'; }

QByteArray many(int count, const QString& table) {
    QByteArray text;
    for (int index = 0; index < count; ++index) {
        text += table.arg(index).toUtf8();
    }
    return text;
}

} // namespace

class ReaderTest : public QObject {
    Q_OBJECT

private slots:
    void errorsNameThePlaceAndTheCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& text, const char* message) {
            QTest::newRow(name) << text << message;
        };
        row("empty", "", "flow.toml:1:1: there is no node");
        row("misspelt key", nodeWith("maxForks = 2"),
            R"(flow.toml:3:1: unknown key "maxForks"; did you mean "max_forks"?)");
        row("misplaced key", nodeWith("seed = 2"),
            "3:1: unknown key \"seed\"; it belongs at the top");
        row("single brackets", "[node]\nname = \"a\"",
            "1:2: write each node under a line [[node]]");
        row("no name", "\n[[node]]\ntime = 1", "2:1: this node needs \"name\"");
        row("unquoted time", nodeWith("time = 200ms"), "put a time with a unit in quotes");
        row("curly quotes", nodeWith("time = “1s”"), "use straight quotes");
        row("curly single quotes", nodeWith("time = ‘1s’"), "use straight quotes");
        row("unquoted word", nodeWith("work = cpu"), "put text in quotes");
        row("unquoted size", nodeWith("size = 2MB"), "put text in quotes");
        row("open quote", nodeWith("work = \"cpu"), "a closing quote may be missing");
        row("as in Python", nodeWith("join = True"), "in small letters");
        row("as in YAML", nodeWith("cv: 1"), "write it as key = value");
        row("as in C++", nodeWith("cv = 1 // random"), "a comment starts with #");
        row("bare point", nodeWith("cv = .5"), "a 0 before the point");
        row("percent", nodeWith("failure_rate = 10%"), "write a share as a number");
        row("braces on two lines", nodeWith("kinds = {\nx = 1}"), "must stay on one line");
        row("missing header", nodeWith("name = \"b\""), "[[node]] may be missing");
        row("Windows path", R"(title = "C:\data")", "write a backslash twice");
        row("from a web page", nodeWith("\u00a0cv = 1"), "no-break or invisible space");
        row("from Markdown", "```toml\n" + nodeWith("```"), "remove this line");
        row("from TextEdit", R"({\rtf1\ansi)", "as plain text");
        row("old Mac", nodeWith("").replace('\n', '\r'), "LF or CRLF");
        row("Windows-1252", nodeWith("# caf\xe9"), "save the file as UTF-8");
        row("misspelt step", "[[steps]]", R"(did you mean "step"?)");
        row("decimal comma", nodeWith("cv = 0,5"), "write decimals with a point");
        row("decimal comma in a time", nodeWith("time = \"1,5 s\""),
            R"(3:8: "time" must be a time such as)");
        row("no unit of time", nodeWith("time = \"5kg\""), "units: ns, us, ms, s, min, h, d");
        row("units out of order", nodeWith("time = \"30s 1m\""), "a time such as");
        row("a rate of nothing", nodeWith("time = \"0/h\""), "a time such as");
        row("negative", nodeWith("time = -1"), "3:8: \"time\" must be a time from 0");
        row("not finite", nodeWith("cv = nan"), "3:6: \"cv\" must be a number from 0 to 10");
        row("huge", nodeWith("time = 1e300"), "the limit of 10000 h");
        row("fraction of a fork", nodeWith("max_forks = 1.5"),
            "3:13: \"max_forks\" must be a whole number");
        row("one or a thousand", nodeWith("items = \"1.000\""), "must be a whole number");
        row("uniform too wide", nodeWith("cv = 0.6\ndistribution = \"uniform\""),
            "3:6: \"cv\" must be a number from 0 to 0.577");
        row("unknown word", nodeWith("work = \"CPU\""), R"(must be one of "blocking", "cpu")");
        row("time beside samples", nodeWith("samples = [1]\ntime = 2"),
            "4:1: \"time\" has no effect");
        row("kind without a time", nodeWith("kinds = {x = 1, y = 1}\ntime = {x = 1}"),
            "4:8: \"time\" has no value for the kind \"y\"");
        row("same name twice", nodeWith("") + nodeWith(""), "5:8: the name \"a\" is already taken");
        row("unknown node", nodeWith("") + "[[link]]\nfrom = \"a\"\nto = \"A\"",
            R"(6:6: there is no node "A"; did you mean "a"?)");
        row("wip on a queue", twoNodes + "capacity = 1\nwip = 2",
            "11:1: \"wip\" has no effect on \"a-b\"");
        row("bounded by what", twoNodes + "policy = \"bounded\"", "this link needs \"capacity\"");
        row("weight with no choice", twoNodes + "weight = 3", "\"weight\" has no effect");
        row("unknown kind", twoNodes + "when = \"x\"", "no source lists the kind \"x\"");
        row("cue on nothing", twoNodes + "[[cue]]\nat = 1\nset = {c.time = 1}",
            "there is no node or link \"c\"");
        row("cue on a fixed key", twoNodes + "[[cue]]\nat = 1\nset = {a.work = \"cpu\"}",
            "cannot change while the flow runs");
        row("newer format", "format = 2\nnovelty = 1", "1:10: this file has format 2");
        row("UTF-16", QByteArray("\xff\xfe[\0[\0", 6), "save the file as UTF-8");
        row("too many forks", nodeWith("max_forks = 1025"), "the limit of 1024");
        row("too many trays", twoNodes + "wip = 100001", "the limit of 100000");
        row("too many nodes", many(501, "[[node]]\nname = \"n%1\"\n"),
            "1001:1: more than 500 nodes");
        row("too many links", twoNodes + many(2000, "[[link]]\nname = \"l%1\"\n"),
            "more than 2000 links");
        row("too large", QByteArray((16 << 20) + 1, '#'), "larger than 16 MiB");
        row("endless dotted key",
            "title = '''a''''\n" + QByteArray("\"a,\".").repeated(200'000) + "a = 1",
            "2:1: a key has more than 32 dots");
    }

    void errorsNameThePlaceAndTheCause() {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, message);
        const CommandResult result = command({"check", fileWith(text)});
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.status, 2);
        QVERIFY(result.out.isEmpty());
    }

    void checkListsEveryErrorInTheOrderOfTheFile() {
        const auto placesIn = [](const QByteArray& text) {
            return command({"check", fileWith(text)})
                .err.split(u'\n', Qt::SkipEmptyParts)
                .replaceInStrings(QRegularExpression(R"(^.*?toml:(\d+:\d+).*)"), "\\1");
        };
        QCOMPARE(
            placesIn("[[node]]\nname = 'a'\ncv = 'x'\nmaxForks = 2\n[[node]]\nname = 'b'\nitems = "
                     "3\n[[link]]\nfrom = 'a'\nto = ['b', 'c', 'd']\n[[link]]\nfrom = 'b'\nto = "
                     "'b'\n[[cue]]\nset = {e.cv = 1, a.cv = -1}\n"),
            QStringList({"3:6", "4:1", "7:1", "10:12", "10:17", "11:1", "14:1", "15:10", "15:25"}));
        QCOMPARE(placesIn("[[step]]\nscenario = 'chain'\ntitle = 1\ntext = '{x}'\n[[step]]\ntitle "
                          "= ''\ntext = ''\nspeed = 0\n"),
                 QStringList({"3:9", "4:8", "8:9"}));
        QCOMPARE(placesIn(nodeWith(many(100'000, "key%1 = 1\n"))).size(), 101);
    }

    void durationsInEveryForm_data() {
        QTest::addColumn<QByteArray>("text");
        for (const char* time :
             {"0.25", "'0.25'", "'250ms'", "' 250 MS '", "'250000us'", "'250000 µs'", "'250000μs'",
              "'2.5e8ns'", "'250\u00a0ms'", "'.25s'", "'250 millis '"}) {
            QTest::newRow(time) << nodeWith(QByteArray("time = ") + time);
        }
        QTest::newRow("as Notepad saves it")
            << "\xef\xbb\xbf" + nodeWith("time = 0.25").replace("\n", "\r\n");
    }

    void durationsInEveryForm() {
        QFETCH(const QByteArray, text);
        QCOMPARE(runFile(fileWith(text), "--items 4")["elapsed_s"], 1);
    }

    void namesHoldAnyText() {
        const QString flow = R"(node = [{name = "读 v1.2", items = 1}, {name = "<b>a=b</b>"}]
                                link = [{from = "读 v1.2", to = "<b>a=b</b>"}]
                                cue = [{at = 0, set = {"读 v1.2.time" = 5}}])";
        const auto report =
            runFile(fileWith(flow.toUtf8(), "流程 ü.toml"), "--set <b>a=b</b>.time=2");
        QCOMPARE(report["elapsed_s"], 7);
        QCOMPARE(named(report, "读 v1.2-<b>a=b</b>")["wip"], 2);
    }

    void aCueTakesDottedNamesQuotedOrNotAndTimesByKind() {
        const Scenario scenario = readScenario(R"(node = [{name = "a", kinds = {x = 1, y = 1}}]
            cue = [{at = "2 min", set = {a.max_forks = 2, "a.time" = {y = "1h"}, threads = "unlimited"}}])",
                                               "test");
        QCOMPARE(scenario.cues.at(0).at, 120 * oneSecond);
        QCOMPARE(scenario.cues.at(0).settings,
                 (std::vector<Setting>{{Knob::maxForks, 0, 2},
                                       {Knob::time, 0, 3600e9, 1},
                                       {Knob::threads, none, noLimit}}));
    }

    void theDefaultWipIsThatOfTheFileAsWritten() {
        QCOMPARE(
            named(runText(chain({"max_forks=2", "max_forks=3"}), "--items 1 --set max_forks=9"),
                  "a-b")["wip"],
            5);
    }

    void bareSettingsPassOverArrivalsAndOtherLinks() {
        const Scenario scenario =
            loadScenario(fileWith(chain({"work='arrival'", "", ""}).toUtf8()).toStdString(),
                         {"wip=7", "max_forks=4", "cv=0.5"});
        QCOMPARE(scenario.graph.nodes[0].maxForks, 1);
        QCOMPARE(scenario.models[0].cv, 0.0);
        QCOMPARE(scenario.graph.nodes[2].maxForks, 4);
        QCOMPARE(scenario.models[1].cv, 0.5);
        QCOMPARE(scenario.graph.links[0].policy, Policy::unbounded);
        QCOMPARE(scenario.graph.links[1].trays, 7);
    }
};

TEST_SUITE(ReaderTest)
#include "reader_test.moc"
