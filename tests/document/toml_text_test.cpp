#include "document/allocations.h"
#include "document/texts.h"
#include "support/suite.h"
#include "toml_edit/toml_text.h"

using namespace kanbanflow;

namespace {

using Change = std::function<void(TomlText&)>;

const TableRef first{"node", 0};
const TableRef second{"node", 1};

Change setting(const TableRef& table, const char* key, const char* value) {
    return [=](TomlText& text) { text.set(table, key, value); };
}

Change removing(const TableRef& table, const char* key) {
    return [=](TomlText& text) { text.remove(table, key); };
}

Change erasing(const std::vector<TableRef>& tables) {
    return [=](TomlText& text) { text.eraseAll(tables); };
}

Change appending(const char* array) {
    return [=](TomlText& text) { text.append(array, {{"k", "1"}}); };
}

void addPatchColumns() {
    QTest::addColumn<std::string>("before");
    QTest::addColumn<Change>("change");
    QTest::addColumn<std::string>("after");
}

void row(const char* name, const std::string& before, const Change& change,
         const std::string& after) {
    QTest::newRow(name) << before << change << after;
    if (std::ranges::count(before, '\n') > 1) {
        QTest::addRow("%s, on Windows", name)
            << asOnWindows(before) << change << asOnWindows(after);
    }
}

void checkPatch() {
    QFETCH(std::string, before);
    QFETCH(Change, change);
    QFETCH(std::string, after);
    TomlText text(before);
    change(text);
    COMPARE_TEXT(text.text(), after);
}

} // namespace

class TomlTextTest : public QObject {
    Q_OBJECT

private slots:
    void sets_data() {
        addPatchColumns();
        row("a value", "[[node]]\n  cv   = 1  # wild\n", setting(first, "cv", "0.5"),
            "[[node]]\n  cv   = 0.5  # wild\n");
        row("a new key", "[[node]]\n\ta = 1 # one\n\n# next\n[[node]]\n", setting(first, "b", "2"),
            "[[node]]\n\ta = 1 # one\n\tb = 2\n\n# next\n[[node]]\n");
        row("at the end", "[[node]]\n[[node]]\n", setting(second, "b c", "2"),
            "[[node]]\n[[node]]\n\"b c\" = 2\n");
        row("above a sub-table", "[[node]]\na = 1\n[node.kinds]\nx = 1\n", setting(first, "b", "2"),
            "[[node]]\na = 1\nb = 2\n[node.kinds]\nx = 1\n");
        row("after other scripts", "node = [{name = '日本é', cv = 1}]\n", setting(first, "cv", "2"),
            "node = [{name = '日本é', cv = 2}]\n");
        row("in braces", "node = [{a=1}, { b = 2 }]\n", setting(second, "c", "3"),
            "node = [{a=1}, { b = 2, c = 3 }]\n");
        row("in empty braces", "node = [{}]\n", setting(first, "c", "3"), "node = [{ c = 3 }]\n");
        row("top, with no key yet", "# File\n\n# First\n[[node]]\n", setting({}, "seed", "2"),
            "# File\n\nseed = 2\n\n# First\n[[node]]\n");
        row("top, above lists", "format = 1\nnode = [{}]\n", setting({}, "seed", "2"),
            "format = 1\nseed = 2\nnode = [{}]\n");
        row("in nothing", "", setting({}, "seed", "2"), "seed = 2\n");
        row("a long string", "a = \"\"\"\n[[node]]\n# \\\"\"\"\"\" # real\nb = 1\n",
            setting({}, "a", "'x'"), "a = 'x' # real\nb = 1\n");
        row("a member", "a = [\n  'x', # one\n  'y',\n]\n", setting({}, "a", R"(["x", "z"])"),
            "a = [\n  'x', # one\n  \"z\",\n]\n");
        row("one member more", "a = [\n  1 # one\n]\n", setting({}, "a", "[1, 2]"),
            "a = [\n  1, # one\n  2\n]\n");
        row("one member fewer", "a = [\n  1, # one\n  2, # two\n]\n", setting({}, "a", "[2]"),
            "# one\na = [\n  2, # two\n]\n");
        row("a list to a value", "a = [\n  1, # one\n]\n", setting({}, "a", "2"), "# one\na = 2\n");
        row("a sub-table", "[[node]]\n[[link]]\n[node.kinds] # mix\nx = 1 # ex\ny = 2\n",
            setting(first, "kinds", "{ x = 3, z = 4 }"),
            "[[node]]\n[[link]]\n[node.kinds] # mix\nx = 3 # ex\nz = 4\n");
        row("dotted keys", "[[node]]\ntime . x = 1\ncv = 1\n", setting(first, "time", "{x=1, y=2}"),
            "[[node]]\ntime . x = 1\ntime.y = 2\ncv = 1\n");
        row("a sub-table to a value", "[[node]]\na = 1\n\n[node.time]\nx = 1\n\n[[node]]\n",
            setting(first, "time", "2"), "[[node]]\na = 1\ntime = 2\n\n[[node]]\n");
    }
    void sets() { checkPatch(); }

    void theSameMeaningChangesNoByte() {
        const std::string before =
            "a = 'x'\nb = 1_000\nc = 2.0\nd = [ 1,\n 2.0 ]\ne = {y=1,x=2}\n[f]\n'k' = 0x10\n";
        TomlText text(before);
        for (const auto& [key, value] : TomlEntries{{"a", "\"x\""},
                                                    {"b", "1000"},
                                                    {"c", "2"},
                                                    {"d", "[1, 2]"},
                                                    {"e", "{ x = 2, y = 1 }"},
                                                    {"f", "{ k = 16 }"}}) {
            text.set({}, key, value);
        }
        text.remove({}, "absent");
        COMPARE_TEXT(text.text(), before);
    }

    void removes_data() {
        addPatchColumns();
        row("a line", "[[node]]\n  a = 1\n  b = 2\n", removing(first, "b"), "[[node]]\n  a = 1\n");
        row("not its comments", "[[node]]\n# above\n  a = 1 # beside\nb = 2\n",
            removing(first, "a"), "[[node]]\n# above\n  # beside\nb = 2\n");
        row("first in braces", "node = [{ a = 1, b = 2 }]\n", removing(first, "a"),
            "node = [{ b = 2 }]\n");
        row("last in braces", "node = [{ a = 1, b.x = 2, b.y = 3 }]\n", removing(first, "b"),
            "node = [{ a = 1 }]\n");
        row("a list in braces", "node = [\n  { a = 1, b = [ # why\n 2] },\n]\n",
            removing(first, "b"), "node = [\n  # why\n  { a = 1 },\n]\n");
        row("sub-tables", "[[cue]]\nat = 1\n\n[cue.set]\na = 1\n[cue.set.b]\nc = 1\n",
            removing({"cue", 0}, "set"), "[[cue]]\nat = 1\n");
    }
    void removes() { checkPatch(); }

    void appends_data() {
        addPatchColumns();
        row("to nothing", "", appending("node"), "[[node]]\nk = 1\n");
        row("to the top", "format = 1\n", appending("node"), "format = 1\n\n[[node]]\nk = 1\n");
        row("after its kind", " [[node]]\n   a = 1\n[node.b]\n# c = 1\n\n# Links\n\n[[link]]\n",
            appending("node"),
            " [[node]]\n   a = 1\n[node.b]\n# c = 1\n\n [[node]]\n   k = 1\n\n# "
            "Links\n\n[[link]]\n");
        row("between kinds", "[[node]]\n\n# Cue\n[[cue]]\n", appending("link"),
            "[[node]]\n\n[[link]]\nk = 1\n\n# Cue\n[[cue]]\n");
        row("before all", "# Cue\n[[cue]]\n", appending("node"),
            "[[node]]\nk = 1\n\n# Cue\n[[cue]]\n");
        row("to a line", "node = [{a=1}]\n", appending("node"), "node = [{a=1}, { k = 1 }]\n");
        row("to an empty list", "link = []\n", appending("link"), "link = [{ k = 1 }]\n");
        row("to lines", "node = [\n  {a=1}, # one\n]\n", appending("node"),
            "node = [\n  {a=1}, # one\n  { k = 1 },\n]\n");
        row("below a list", "node = [\n{}]\n", appending("link"),
            "node = [\n{}]\n\n[[link]]\nk = 1\n");
    }
    void appends() { checkPatch(); }

    void erases_data() {
        addPatchColumns();
        const std::string two = "a = 1\n\n# Nodes\n\n# One\n[[node]] # head\nb = 1\n\n[[node]]\n";
        row("with its comments", two, erasing({first}), "a = 1\n\n# Nodes\n\n[[node]]\n");
        row("all", two, erasing({first, second}), "a = 1\n\n# Nodes\n");
        row("with a distant sub-table", "[[node]]\n[[link]]\na = 1\n[node.kinds]\nx = 1\n",
            erasing({first}), "[[link]]\na = 1\n");
        row("not a string's last line", "a = '''\n# text'''\n[[node]]\n", erasing({first}),
            "a = '''\n# text'''\n");
        row("from a line", "node = [{a=1}, {b=2}, {c=3}]\n", erasing({second, {"node", 2}}),
            "node = [{a=1}]\n");
        row("from lines", "node = [\n {a=1}, # one\n # two\n {b=2} # too\n]\n", erasing({second}),
            "node = [\n {a=1} # one\n]\n");
        row("with leading commas", "node = [ {a=1}\n       , {b=2}\n]\n", erasing({first}),
            "node = [ \n        {b=2}\n]\n");
    }
    void erases() { checkPatch(); }

    void givesValuesOnOneLine() {
        const TomlText text("[[node]]\na = [ # c\n 1,\n '#',\n]\nb = '''\nx\ny'''\nc.x = 1\n"
                            "d = 1979-05-27 07:32:00 # date\n[node.e]\n'x y' = 2 # c\n");
        const auto valueOf = [&](const char* key) {
            return text.valueOf(first, key).value_or("-");
        };
        COMPARE_TEXT(valueOf("a"), "[1, '#']");
        COMPARE_TEXT(valueOf("b"), "\"x\\ny\"");
        COMPARE_TEXT(valueOf("c"), "{ x = 1 }");
        COMPARE_TEXT(valueOf("d"), "1979-05-27 07:32:00");
        COMPARE_TEXT(valueOf("e"), "{ \"x y\" = 2 }");
        COMPARE_TEXT(valueOf("f"), "-");
        QCOMPARE(text.count("node"), 1);
        QCOMPARE(text.count("link"), 0);
    }

    void findsTheKeyAtAPlace() {
        const TomlText text("\xef\xbb\xbfnode = [{}, {n = 'ééé', a.b = 1}]\r\n[[link]]\r\nc = 1");
        QVERIFY((text.keyAt(1, 13) == KeyRef{second, {}}));
        QVERIFY((text.keyAt(1, 25) == KeyRef{second, {"a"}}));
        QVERIFY((text.keyAt(1, 31) == KeyRef{second, {"a", "b"}}));
        QVERIFY((text.keyAt(2, 1) == KeyRef{{"link", 0}, {}}));
        QVERIFY((text.keyAt(2, 3) == KeyRef{{}, {"link"}}));
    }

    void quotesAnyText() {
        const std::string odd = "\"é\\\n\t\x01\x7f";
        COMPARE_TEXT(tomlString(odd), "\"\\\"é\\\\\\n\\t\\u0001\\u007F\"");
        COMPARE_TEXT(plainText(tomlString(odd)), odd);
    }

    void aRefusedChangeLeavesTheText() {
        QVERIFY_THROWS_EXCEPTION(InputError, TomlText("a = "));
        TomlText text("node = 1\n");
        QVERIFY_THROWS_EXCEPTION(InputError, text.set({}, "a", "200ms"));
        QVERIFY_THROWS_EXCEPTION(InputError, text.set({}, "a", "1\nb = 2"));
        QVERIFY_THROWS_EXCEPTION(InputError, text.set(first, "a", "1"));
        QVERIFY_THROWS_EXCEPTION(InputError, text.append("node", {}));
        COMPARE_TEXT(text.text(), "node = 1\n");
    }

    void manyPatchesCostLittleMoreThanOne() {
        TomlText text("");
        text.appendAll("link", std::vector<TomlEntries>(2500, {{"from", "'a'"}, {"to", "'b'"}}));
        const auto one = allocationsIn([&] { text.set({"link", 0}, "to", "'c'"); });
        std::vector<TomlPatch> patches;
        for (int index = 0; index < 2500; ++index) {
            patches.push_back({{{"link", index}, {"wip"}}, "3"});
            patches.push_back({{{"link", index}, {"to"}}, {}});
        }
        QCOMPARE_LT(allocationsIn([&] { text.apply(patches); }), 20 * one);
        QVERIFY(text.text().ends_with("\n\n[[link]]\nfrom = 'a'\nwip = 3\n"));
    }
};

TEST_SUITE(TomlTextTest)
#include "toml_text_test.moc"
