#include "document/edits.h"
#include "document/patches.h"
#include "document/texts.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/suite.h"

#include "document/allocations.h"
#include "engine/shape_errors.h"
#include "support/sampling.h"

#include <random>

using namespace kanbanflow;

namespace {

const std::vector<std::string> arrays{"pool", "node", "link", "cue"};

/// Each list over several lines, each table as a section, and a numbered comment on every line.
std::string spreadOut(const TomlText& toml) {
    std::string text;
    int comments = 0;
    const auto line = [&](const std::string& content) {
        text += "  " + content + " # é" + std::to_string(++comments) + ".\n";
    };
    const auto write = [&](const TableRef& table) {
        auto entries = entriesExcept(toml, table, {arrays.begin(), arrays.end()});
        std::ranges::stable_partition(entries,
                                      [](const auto& entry) { return entry.second[0] != '{'; });
        for (const auto& [key, source] : entries) {
            const TomlValue value(source);
            if (value.isTable()) {
                line('[' + table.array + '.' + key + ']');
                for (const TomlItem& item : value.item().items) {
                    line(std::string(item.whole.in(value.text())));
                }
            } else if (source[0] == '[') {
                line(key + " = [");
                std::ranges::for_each(value.members(),
                                      [&](const auto& member) { line(member + ','); });
                line("]");
            } else {
                line(tomlKey({key}) + '=' + source);
            }
        }
    };
    write({});
    for (const std::string& array : arrays) {
        for (int index = 0; index < toml.count(array); ++index) {
            line("[[" + array + "]]");
            write({array, index});
        }
    }
    return text;
}

std::string inLists(const TomlText& toml) {
    std::string text;
    for (const auto& [key, value] : entriesExcept(toml, {}, {arrays.begin(), arrays.end()})) {
        text += tomlKey({key}) + " = " + value + '\n';
    }
    for (const std::string& array : arrays) {
        text += array + " = [";
        for (int index = 0; index < toml.count(array); ++index) {
            text += (index % 2 == 0 ? "\n  " : " ") +
                    tomlTable(entriesExcept(toml, {array, index}, {}));
            text += index + 1 < toml.count(array) ? "," : "";
        }
        text += "]\n";
    }
    return text;
}

std::set<std::string_view> commentsOf(const std::string& text) {
    std::set<std::string_view> comments;
    for (const TextSpan span : outlineOf(text).comments) {
        comments.insert(span.in(text));
    }
    return comments;
}

int tablesIn(const TomlText& toml) {
    return toml.count("node") + toml.count("link") + toml.count("cue");
}

/// What is wrong with a change, if anything. Throws if the result is not TOML.
std::string flawOf(const std::string& before, const std::string& after) {
    const TomlText was(before);
    const TomlText is(after);
    const auto kept = commentsOf(after);
    // A lost comment must be in a table, and no more tables may lose comments than are erased.
    std::set<std::pair<std::string, int>> losers;
    TableRef table;
    std::map<std::string, int> counts;
    for (const QString& line : QString::fromStdString(before).split(u'\n')) {
        if (const std::string array =
                line.trimmed().section("[[", 1).section("]]", 0, 0).toStdString();
            std::ranges::contains(arrays, array)) {
            table = {array, counts[array]++};
        }
        const std::string comment = "# é" + line.section("# é", 1).trimmed().toStdString();
        if (line.contains("# é") && !kept.contains(comment)) {
            losers.emplace(table.array, table.index);
        }
    }
    // A comment line directly above a header goes with that header.
    if (std::ssize(losers) > 2 * std::max(0, tablesIn(was) - tablesIn(is))) {
        return "a comment is lost";
    }
    const bool mixesLineEnds =
        before.contains('\r') &&
        replaced(after, "\r\n", "").find_first_of("\r\n") != std::string::npos;
    return mixesLineEnds ? "line ends are mixed" : "";
}

class RandomEditor {
public:
    explicit RandomEditor(unsigned seed) : random_(seed) {}

    int below(std::size_t count) { return count == 0 ? 0 : static_cast<int>(random_() % count); }

    std::string edit(const std::string& text, const DraftFlow& draft) {
        const Graph& graph = draft.scenario.graph;
        const NodeId node = below(graph.nodes.size());
        const NodeId other = below(graph.nodes.size());
        const LinkId someLink = below(graph.links.size());
        const std::string name = oneOf({"Step", "日本", "a.b", "a", "wip", "x\"y", "a, b", "a-b"});
        switch (below(14)) {
        case 0:
            return addNode(text, freeName(draft, name), Position{1, 2});
        case 1:
            return rename(text, Scope::node, node, name);
        case 2:
            return rename(text, Scope::link, someLink, name);
        case 3:
            return duplicateNodes(text, {node, other});
        case 4:
            return below(3) == 0 ? tidy(text) : moveNodes(text, {{node, {3, 4}}, {other, {5, 6}}});
        case 5:
            return erase(text, {node}, {});
        case 6:
            return erase(text, {}, {someLink});
        case 7:
        case 8:
            return link(text, node, other);
        case 9:
            return insertOnLink(text, node, someLink);
        default:
            const Key& key = allKeys()[below(allKeys().size())];
            return setTyped(text, key.scope, key.scope == Scope::link ? someLink : node, key.name,
                            typedFor(key, graph));
        }
    }

    /// As the sliders would make them.
    std::vector<Setting> settings(const Scenario& scenario) {
        const Topology topology(scenario.graph);
        std::vector<Setting> settings;
        for (const Key& key : allKeys()) {
            const auto count = static_cast<int>(idsIn(key.scope, scenario.graph).size());
            const int id = key.scope == Scope::flow ? none : below(count);
            if (!key.knob || count == 0 || below(2) == 0 ||
                !key.appliesTo({scenario, topology, id})) {
                continue;
            }
            Setting& setting = settings.emplace_back(Setting{*key.knob, id, 1.0 * below(2)});
            if (key.knob == Knob::time) {
                const auto& byKind = scenario.models[id].time.values;
                setting.value = below(100'000) * std::pow(10.0, below(9));
                setting.detail = byKind.empty() || below(2) == 0 ? none : byKind.begin()->first;
            } else if (key.knob != Knob::weight) {
                setting.value =
                    key.type == ValueType::number ? below(50) / 99.0 : key.least + below(9);
            }
        }
        return settings;
    }

private:
    std::string oneOf(const std::vector<std::string>& words) { return words[below(words.size())]; }

    std::string typedFor(const Key& key, const Graph& graph) {
        if (const auto choices = wordsOf(key); !choices.empty()) {
            return std::string(choices[below(choices.size())]);
        }
        if ((key.name == "from" || key.name == "to") && !graph.nodes.empty()) {
            const auto names =
                namesOf({below(graph.nodes.size()), below(graph.nodes.size())}, graph);
            return tomlNames(names);
        }
        return oneOf(
            {"", "0", "1", "3", "0,5", "2, 3", "spanish", "spanish = 1, german = 2", "x = 1"});
    }

    std::mt19937 random_;
};

void checkMends(const std::string& text, const Problem& problem) {
    QVERIFY2(!problem.repairs.empty(), (problem.message + '\n' + text).c_str());
    for (const Repair& repair : problem.repairs) {
        const std::string mended = repair.apply(text);
        const std::string story = repair.label + " for " + problem.message + '\n' + text;
        const Problem next = readDraft(mended).problem.value_or(Problem{});
        QVERIFY2(next.message != problem.message || next.node != problem.node ||
                     next.link != problem.link ||
                     tablesIn(TomlText(mended)) < tablesIn(TomlText(text)),
                 story.c_str());
        QVERIFY2(flawOf(text, mended).empty(), story.c_str());
    }
}

void checkSettings(const std::string& text, const Scenario& before,
                   const std::vector<Setting>& settings) {
    Scenario expected = before;
    std::ranges::for_each(settings, [&](const Setting& setting) { expected.apply(setting); });
    const std::string changed = applySettings(text, settings);
    COMPARE_TEXT(flawOf(text, changed), "");
    const DraftFlow draft = readDraft(changed);
    const Scenario& written = draft.scenario;
    // A weight of 0 can close the way out of a loop.
    QCOMPARE(draft.problem.has_value(), !shapeErrorsOf(Topology(expected.graph)).empty());
    QVERIFY(sameStructure(written, before));
    QCOMPARE(written.liveValues(), expected.liveValues());
    Scenario live = before;
    std::ranges::for_each(settingsBetween(before, written),
                          [&](const Setting& setting) { live.apply(setting); });
    QCOMPARE(live.liveValues(), expected.liveValues());
}

void checkRetyping(const std::string& text, Scope scope, int id) {
    for (const auto& [key, typed] : typedValuesOf(text, scope, id)) {
        COMPARE_TEXT(setTyped(text, scope, id, key, typed), text);
    }
}

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

private slots:
    void editsKeepTheFileSound_data() {
        QTest::addColumn<std::string>("start");
        QTest::addColumn<unsigned>("seed");
        auto seed = static_cast<unsigned>(qEnvironmentVariableIntValue("FIRST_SEED"));
        for (const Example& example : builtInExamples()) {
            if (example.load().procedure) {
                continue;
            }
            const TomlText toml{std::string(example.text)};
            for (const std::string& text :
                 sampleEvery(4, std::array{toml.text(), spreadOut(toml),
                                           asOnWindows(spreadOut(toml)), inLists(toml)})) {
                ++seed;
                QTest::addRow("%s, seed %u", std::string(example.name).c_str(), seed)
                    << text << seed;
            }
        }
    }
    void editsKeepTheFileSound() {
        QFETCH(std::string, start);
        QFETCH(unsigned, seed);
        RandomEditor editor(seed);
        std::string text = start;
        QVERIFY(!readDraft(text).problem);
        for (int step = 0; step < chooseSize(60, 20) && !QTest::currentTestFailed(); ++step) {
            const DraftFlow draft = readDraft(text);
            QCOMPARE(draft.scenario.graph.nodeCount(), TomlText(text).count("node"));
            if (draft.problem) {
                checkMends(text, *draft.problem);
                if (const auto& repairs = draft.problem->repairs;
                    !repairs.empty() && editor.below(3) > 0) {
                    text = repairs[editor.below(repairs.size())].apply(text);
                    continue;
                }
            } else {
                checkSettings(text, draft.scenario, editor.settings(draft.scenario));
                const NodeId node = editor.below(draft.scenario.graph.nodes.size());
                checkRetyping(text, Scope::node, node);
                const Scenario renamed = readScenario(
                    rename(text, Scope::node, node, freeName(draft, "a.b")), "renamed");
                QVERIFY(std::ranges::equal(renamed.cues, draft.scenario.cues, {}, &Cue::settings,
                                           &Cue::settings));
            }
            std::string edited = text;
            try {
                edited = editor.edit(text, draft);
            } catch (const InputError& error) {
                // That would be the place of an error in the patched text.
                QVERIFY2(!std::string_view(error.what()).starts_with("text:"), error.what());
            }
            COMPARE_TEXT(flawOf(text, edited), "");
            text = edited;
        }
    }

    void anyValueOfAnyKeyCanBeMended() {
        const TomlText sound(
            "[[pool]]\nname = 'p'\n[[node]]\nname = 'a'\nkinds.x = 1\n[[node]]\nname = 'b'\n"
            "[[link]]\nfrom = 'a'\nto = 'b'\n[[cue]]\nat = 1\nset.wip = 1\n");
        std::vector<KeyRef> places{
            {{"cue", 0}, {"at"}}, {{"cue", 0}, {"set"}}, {{"cue", 0}, {"set", "a.time"}},
            {{}, {"cue"}},        {{}, {"link"}},        {{}, {"node"}}};
        for (const Key& key :
             allKeys() | std::views::filter([](const Key& any) { return any.name != "format"; })) {
            places.push_back({tableOf(key.scope, 0), {std::string(key.name)}});
        }
        for (const KeyRef& place : places) {
            for (const char* value : {"''", "-1", "nan", "[]", "{}", "[[1], 'a']", "[{}]",
                                      "[1, {}]", "{ x = {} }", "{ y.z = 1 }", "07:32:00"}) {
                TomlText toml = sound;
                toml.apply({{place, value}});
                if (const auto problem = readDraft(toml.text()).problem) {
                    checkMends(toml.text(), *problem);
                }
            }
        }
    }

    void editsOfTheLargestFlowCostFewReadingsOfIt() {
        std::string text;
        std::vector<NodeId> half;
        std::map<NodeId, Position> positions;
        for (NodeId id = 0; id < limits::nodes; ++id) {
            text += "[[node]]\nname = 'n" + std::to_string(id) + "'\n";
            for (NodeId from = std::max(0, id - 4); from < id; ++from) {
                text +=
                    QString("[[link]]\nfrom = 'n%1'\nto = 'n%2'\n").arg(from).arg(id).toStdString();
            }
            half.push_back(id / 2 * 2);
            positions[id] = {1, 2};
        }
        const auto reading = allocationsIn([&] { readScenario(text, "flow.toml"); });
        const auto editing = allocationsIn([&] {
            QVERIFY(tidy(moveNodes(text, positions)) == text);
            QCOMPARE(readDraft(erase(text, half, {})).scenario.graph.nodeCount(),
                     limits::nodes / 2);
            QVERIFY(!readDraft(rename(text, Scope::node, 9, "x")).problem);
            QCOMPARE(readDraft(link(text, 400, 1)).problem.value_or(Problem{}).repairs.size(), 3U);
        });
        // Reading the text again for each node would cost 500 times as much.
        QCOMPARE_LT(editing, 100 * reading);
    }
};

TEST_SUITE(RandomEditsTest)
#include "random_edits_test.moc"
