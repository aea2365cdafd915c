#include "document/edits.h"
#include "document/texts.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/command.h"
#include "support/suite.h"

using namespace kanbanflow;

namespace {

std::string typedValueOf(const std::string& text, Scope scope, std::int32_t id,
                         std::string_view key) {
    return typedValuesOf(text, scope, id)[std::string(key)];
}

std::string nodeText(const std::string& name, const std::string& keys = {}) {
    return "\n[[node]]\nname = \"" + name + "\"\n" + keys;
}

std::string linkText(const std::string& from, const std::string& to, const std::string& keys = {}) {
    return "\n[[link]]\nfrom = \"" + from + "\"\nto = \"" + to + "\"\n" + keys;
}

std::string cueText(const std::string& keys) { return "\n[[cue]]\nat = 1\n" + keys + '\n'; }

const std::string top(newScenarioText);
const std::string ab = top + nodeText("a") + nodeText("b");
const std::string abc = ab + nodeText("c");

Scenario read(const std::string& text) { return readScenario(text, "flow.toml"); }

#define VERIFY_REFUSED(edit) QVERIFY_THROWS_EXCEPTION(InputError, edit)

} // namespace

class EditsTest : public QObject {
    Q_OBJECT

private slots:
    void anExampleCanBeBuiltFromNothing() {
        std::string text = top;
        const auto type = [&](Scope scope, int id, const char* key, const std::string& typed) {
            text = setTyped(text, scope, id, key, typed);
        };
        type(Scope::flow, none, "title", "Spanish and German as branches");
        type(Scope::flow, none, "description", loadScenario("branches").description);
        type(Scope::flow, none, "pace", "500ms");
        text = link(addNode(addNode(text, "Read"), "Spanish"), 0, 1);
        type(Scope::node, 0, "time", "1");
        type(Scope::node, 0, "kinds", "spanish = 1, german = 1");
        type(Scope::node, 1, "time", "3s");
        type(Scope::node, 1, "cv", "0,2");
        type(Scope::link, 0, "when", "spanish");
        type(Scope::link, 0, "capacity", "3");
        text = rename(duplicateNodes(text, {1}), Scope::node, 2, "German");
        type(Scope::link, 1, "when", "german");
        text = link(addNode(text, "Save"), 1, 3);
        type(Scope::node, 3, "time", "500ms");
        type(Scope::link, 2, "from", "Spanish, German");
        type(Scope::link, 2, "name", "Translated");
        type(Scope::link, 2, "capacity", "3");

        const auto example = std::ranges::find(builtInExamples(), "branches", &Example::name);
        COMPARE_TEXT(text, std::string(example->text));
        QCOMPARE(runText(QString::fromStdString(text)), runFile("branches"));
    }

    void namesMustBeFree() {
        const std::string text = ab + linkText("a", "b");
        VERIFY_REFUSED(addNode(text, "a-b"));
        VERIFY_REFUSED(addNode(text, " "));
        VERIFY_REFUSED(rename(text, Scope::link, 0, "b"));
        VERIFY_REFUSED(rename(text, Scope::node, 2, "c"));
        COMPARE_TEXT(freeName(readDraft(text), "c"), "c");
        COMPARE_TEXT(freeName(readDraft(text + nodeText("a 2")), "a 2"), "a 3");
        COMPARE_TEXT(link(text, 0, 1),
                     text + "\n[[link]]\nname = \"a-b 2\"\nfrom = \"a\"\nto = \"b\"\n");
    }

    void limitsHold() {
        const std::string full = chain(QStringList(limits::nodes)).toStdString();
        VERIFY_REFUSED(addNode(full, "more"));
        VERIFY_REFUSED(duplicateNodes(full, {0}));
        VERIFY_REFUSED(moveNodes(full, {{0, {1e6, 0}}}));
    }

    void linksAndCuesFollowAName() {
        const std::string text = "node = [{name='a'}, {name='b'}]\n"
                                 "link = [{from=['a'], to='b'}]\n"
                                 "[[cue]]\nat = 1\nset = { a.cv = 1, 'a-b.wip' = 2, b.cv = 1 }\n"
                                 "[[cue]]\nat = 2\n[cue.set.a] # slower\ntime = 3\n";
        COMPARE_TEXT(rename(text, Scope::node, 0, "x y"),
                     "node = [{name=\"x y\"}, {name='b'}]\n"
                     "link = [{from=[\"x y\"], to='b'}]\n"
                     "[[cue]]\nat = 1\nset = { \"x y\".cv = 1, \"x y-b.wip\" = 2, b.cv = 1 }\n"
                     "[[cue]]\nat = 2\n[cue.set.\"x y\"] # slower\ntime = 3\n");
        const std::string dotted = top + nodeText("a") + nodeText("a.b");
        COMPARE_TEXT(
            rename(dotted + cueText("set = { a.b.cv = 1, a.cv = 2 }"), Scope::node, 1, "b"),
            ab + cueText("set = { \"b.cv\" = 1, \"a.cv\" = 2 }"));
    }

    void aFocusFollowsItsNode() {
        const std::string text = ab + cueText("focus = 'b'\nzoom = 2");
        COMPARE_TEXT(rename(text, Scope::node, 1, "c"),
                     top + nodeText("a") + nodeText("c") + cueText("focus = \"c\"\nzoom = 2"));
        COMPARE_TEXT(erase(text, {1}, {}), top + nodeText("a") + cueText("zoom = 2"));
    }

    void positionsComeAndGo() {
        const std::string moved = moveNodes(ab, {{1, {549.6, -0.2}}});
        COMPARE_TEXT(moved, ab + "position = [550, 0]\n");
        COMPARE_TEXT(tidy(moved), ab);
    }

    void copiesAreLinkedLikeTheirOriginals() {
        const std::string links = linkText("a", "b", "wip = 3\n") + linkText("b", "c");
        COMPARE_TEXT(duplicateNodes(abc + "cv = 1\n" + links, {2, 1}),
                     abc + "cv = 1\n" + nodeText("b 2") + nodeText("c 2", "cv = 1\n") + links +
                         linkText("a", "b 2", "wip = 3\n") + linkText("b 2", "c 2"));
    }

    void erasingAStepLinksItsNeighbours() {
        const std::string text = abc + nodeText("d") + linkText("a", "b", "wip = 3\n") +
                                 linkText("b", "c") + linkText("c", "d") +
                                 cueText("set = { b.cv = 1, a-b.wip = 1 }") +
                                 cueText("set.b-c.wip = 1");
        COMPARE_TEXT(erase(text, {1, 2}, {}), top + nodeText("a") + nodeText("d") +
                                                  linkText("a", "d", "wip = 3\n") +
                                                  cueText("set = { a-d.wip = 1 }"));
        COMPARE_TEXT(erase(text, {0, 1, 2, 3}, {}), top);
    }

    void erasingTakesWhatLosesItsEffect() {
        const std::string split = top + nodeText("a", "route = \"all\"\n") + nodeText("b") +
                                  nodeText("c", "join = true\n") + linkText("a", "b") +
                                  linkText("b", "c") + linkText("a", "c");
        COMPARE_TEXT(erase(split, {1}, {}),
                     top + nodeText("a") + nodeText("c") + linkText("a", "c"));

        const std::string stays = top + nodeText("a", "kinds = { x = 1 }\n");
        const std::string kinds =
            stays + nodeText("b", "kinds = { y = 1 }\n") +
            nodeText("c", "time = { x = 1, y = 2 }\n") +
            "\n[[link]]\nfrom = [\"b\", \"a\"]\nto = \"c\"\nwhen = [\"x\", \"y\"]\n" +
            cueText("set = { c.time.y = 3 }\ncaption = 'Hi'");
        COMPARE_TEXT(erase(kinds, {1}, {}), stays + nodeText("c", "time = { x = 1 }\n") +
                                                linkText("a", "c", "when = \"x\"\n") +
                                                cueText("caption = 'Hi'"));
    }

    void aNodeGoesOntoALink() {
        COMPARE_TEXT(insertOnLink(abc + linkText("a", "b", "wip = 3\n"), 2, 0),
                     abc + linkText("a", "c", "wip = 3\n") + linkText("c", "b"));
        COMPARE_TEXT(insertOnLink(abc + linkText("b", "a", "loop = true\non_error = true\n"), 2, 0),
                     abc + linkText("c", "a", "loop = true\n") +
                         linkText("b", "c", "on_error = true\n"));
        VERIFY_REFUSED(insertOnLink(abc + linkText("a", "b"), 0, 0));
    }

    void typedText_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char* key, const char* typed, const char* written,
                            const char* shown) {
            QTest::addRow("%s %s", key, typed) << key << typed << written << shown;
        };
        row("max_forks", " 03 ", "3", "3");
        row("time", "1,5 s", "\"1.5 s\"", "1.5 s");
        row("time", "x=1,5, y = 2ms", "{ x = \"1.5s\", y = \"2ms\" }", "x = 1.5s, y = 2ms");
        row("cv", ".5", "0.5", "0.5");
        row("join", "True", "true", "true");
        row("work", "async", "\"async\"", "async");
        row("samples", "1,5 s, 200ms", "[\"1.5 s\", \"200ms\"]", "1.5 s, 200ms");
        row("position", "400,-2", "[400, -2]", "400, -2");
        row("kinds", "{ \"a, b\" = 1, it's = 0,5 }", "{ \"a, b\" = 1, \"it's\" = 0.5 }",
            "\"a, b\" = 1, it's = 0.5");
        row("size", "2MB", "\"2MB\"", "2MB");
        for (const char* bad : {"1,000", "1.000", "-1", "1025", "many", "\"3"}) {
            row("max_forks", bad, "", "");
        }
        row("time", "z = 1", "", "");
        row("kinds", "x", "", "");
        row("kinds", "x = 1, x = 2", "", "");
        row("colour", "red", "", "");
    }
    void typedText() {
        QFETCH(QString, key);
        QFETCH(QString, typed);
        QFETCH(QString, written);
        QFETCH(QString, shown);
        const std::string name = key.toStdString();
        const std::string text = nodeText("a", "kinds = { x = 1, y = 1 }\n") + nodeText("b");
        if (written.isEmpty()) {
            VERIFY_REFUSED(setTyped(text, Scope::node, 1, name, typed.toStdString()));
            return;
        }
        const std::string changed = setTyped(text, Scope::node, 1, name, typed.toStdString());
        COMPARE_TEXT(changed, text + name + " = " + written.toStdString() + '\n');
        COMPARE_TEXT(typedValueOf(changed, Scope::node, 1, name), shown.toStdString());
        COMPARE_TEXT(setTyped(changed, Scope::node, 1, name, ""), text);
        COMPARE_TEXT(typedValueOf(text, Scope::node, 1, name), "");
    }

    void dependentKeysComeAndGo() {
        const std::string text = ab + linkText("a", "b");
        const std::string bounded =
            setTyped(text + "wip = 5\nrelease = 'early'\n", Scope::link, 0, "policy", "bounded");
        COMPARE_TEXT(bounded, text + "policy = \"bounded\"\ncapacity = 5\n");
        COMPARE_TEXT(setTyped(bounded, Scope::link, 0, "policy", "kanban"),
                     text + "policy = \"kanban\"\n");
        COMPARE_TEXT(setTyped(bounded, Scope::link, 0, "loop", "true"), text + "loop = true\n");
        COMPARE_TEXT(setTyped(ab + "time = 2\ncv = 1\n", Scope::node, 1, "samples", "1,2"),
                     ab + "samples = [\"1s\", \"2s\"]\n");
    }

    /// The reader names a key's words when it refuses another.
    void choicesAreThoseOfTheReader() {
        const std::string text = ab + linkText("a", "b");
        for (const Key& key : allKeys()) {
            QString refusal;
            try {
                setTyped(text, key.scope, 0, key.name, "?");
            } catch (const InputError& error) {
                refusal = error.cause();
            }
            QStringList words;
            for (const std::string_view word : wordsOf(key)) {
                words << QString::fromUtf8(word);
                COMPARE_TEXT(typedValueOf(setTyped(text, key.scope, 0, key.name, std::string(word)),
                                          key.scope, 0, key.name),
                             std::string(word));
            }
            QCOMPARE(refusal.contains(QRegularExpression("true( or|,) false")),
                     words.contains("true"));
            QCOMPARE(refusal.contains("one of"),
                     refusal.contains("of \"" + words.join("\", \"") + "\", not"));
        }
    }

    void slidersAreWrittenAsAPersonWould() {
        const std::string source = nodeText("a", "kinds = { x = 1, y = 1 }\n");
        const std::string text =
            "threads = 4\nseed = 2\n" + source + nodeText("b") + linkText("a", "b");
        const std::vector<Setting> settings{{Knob::threads, none, noLimit},
                                            {Knob::time, 0, 130e9},
                                            {Knob::time, 1, 1.5e9, 1},
                                            {Knob::maxForks, 1, 3},
                                            {Knob::cv, 1, 0.1}};
        COMPARE_TEXT(
            applySettings(text, settings),
            "seed = 2\n" + source + "time = \"130s\"\n" +
                nodeText("b", "time = { x = \"1s\", y = \"1.5s\" }\nmax_forks = 3\ncv = 0.1\n") +
                linkText("a", "b", "wip = 2\n"));
    }

    void roundNumbersAreWrittenInFull() {
        const std::string nodes = nodeText("a") + nodeText("b");
        COMPARE_TEXT(applySettings(nodes + linkText("a", "b"),
                                   std::vector<Setting>{{Knob::trays, 0, 100'000},
                                                        {Knob::failureRate, 1, 0.0001}}),
                     nodeText("a") + nodeText("b", "failure_rate = 0.0001\n") +
                         linkText("a", "b", "wip = 100000\n"));
    }

    void liveEditsAreToldFromOthers() {
        const std::string text = ab + linkText("a", "b");
        const Scenario before = read(text);
        const Scenario forked = read(setTyped(text, Scope::node, 1, "max_forks", "3"));
        QVERIFY(sameStructure(before, forked));
        QVERIFY((settingsBetween(before, forked) ==
                 std::vector<Setting>{{Knob::maxForks, 1, 3}, {Knob::trays, 0, 4}}));
        QVERIFY(sameStructure(
            before, read("title = 't'\n" + moveNodes(text, {{0, {}}}) + cueText("caption = 'c'"))));
        for (const auto& [key, typed] : {std::pair{"name", "x"},
                                         {"work", "cpu"},
                                         {"items", "3"},
                                         {"kinds", "x=1"},
                                         {"size", "1"},
                                         {"samples", "1"},
                                         {"distribution", "uniform"}}) {
            QVERIFY2(!sameStructure(before, read(setTyped(text, Scope::node, 0, key, typed))), key);
        }
        QVERIFY(!sameStructure(before, read(text + "release = 'early'\n")));
        QVERIFY(!sameStructure(before, read("seed = 2\n" + text)));
    }
};

TEST_SUITE(EditsTest)
#include "edits_test.moc"
