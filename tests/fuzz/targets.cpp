#include "fuzz/targets.h"

#include "analysis/sweep.h"
#include "base/quantity.h"
#include "document/cue_edits.h"
#include "document/edits.h"
#include "import/table_import.h"
#include "lesson/lesson.h"
#include "scenario/examples.h"
#include "scenario/override.h"
#include "scenario/timed_work.h"
#include "toml_edit/toml_text.h"

#include "engine/ending.h"
#include "engine/simulator.h"

#include <cmath>

using namespace kanbanflow;

namespace {

using Texts = std::vector<std::string>;

const std::string everyForm = R"(title = "Every form" # of TOML
threads = 8
cue = [{at = "2 s", set = {read.max_forks = 2, 'a b.time' = {x = 1.5}}, caption = """two
lines"""},
       {at = 3, speed = 2, zoom = 2, focus = "read"}, # the last
]
[[node]]
name = 'read'
kinds.x = 1
kinds."y" = 2.5
size = {x = "2MB", y = 1_000}
position = [0, -4e2]

[[ node ]]
name = "a\u0020b"
cv = 0.5
[node.time]
x = "1ms"
y = 2

[[node]]
name = "save"
samples = ["1s", 2]

[[link]]
from = ["read"]
to = "a b"
when = ["x", "y"]

[[link]]
name = "out"
from = "a b"
to = "save"
capacity = 0x2
)";

void require(bool holds, const std::string& what) {
    if (!holds) {
        throw std::logic_error(what);
    }
}

/// What the program has written itself, it may not refuse.
template <class Read>
auto surely(Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw std::logic_error(std::string("its own text is refused: ") + error.what());
    }
}

void playBriefly(const Scenario& scenario) {
    require(std::isnormal(scenario.timeScale()), "a flow has a pace");
    const auto run = makeRun(scenario, nullptr);
    Simulator(*run).playUntil(never, 30);
    const Ending ending = endingOf(*run);
    require(ending.end == End::running || ending.end == End::done || !ending.reason.empty(),
            "a flow that stands still says why");
}

void readAsScenario(const std::string& input) { playBriefly(readScenario(input, "input")); }

void readAsLesson(const std::string& input) {
    // As a built-in one, it can name no file.
    const auto lesson = loadLesson({"input", input, &builtInLessons().front()});
    for (const Step& step : lesson.value_or(Lesson{}).steps) {
        const Scenario present = step.present();
        require(step.start >= 0 && step.start <= limits::flowTime, "a step starts in flow time");
        step.text.render([&](const Figure& figure) { return figure.format(1.5, present); });
    }
}

void readAsTable(const std::string& input) {
    const Import import = importTable(input, {"input", input.size() % 2 == 0 ? "2.5" : ""});
    playBriefly(surely([&] { return readScenario(import.toml, "import"); }));
}

void readAsOptions(const std::string& input) {
    for (const auto parse : {parseNumber, parseDuration, parseSize}) {
        require(std::isfinite(parse(input.substr(input.find('=') + 1)).value_or(0)),
                "a quantity is finite");
    }
    static const Scenario start = readScenario(everyForm, "");
    if (input.contains("..")) {
        require(!parseSweepAxis(input, start).values.empty(), "a range has values");
        return;
    }
    Scenario scenario = start;
    applyOverride(scenario, input);
    playBriefly(scenario);
}

void checkEachValue(const TomlText& toml, const KeyRef& parent) {
    for (const std::string& name : toml.keysIn(parent)) {
        KeyRef key = parent;
        key.path.push_back(name);
        if (const auto value = toml.valueAt(key)) {
            surely([&] { return TomlValue(*value); });
        }
        checkEachValue(toml, key);
    }
}

void readAsToml(const std::string& input) {
    TomlText toml(input);
    checkEachValue(toml, {});
    for (const char* array : {"node", "link", "cue"}) {
        const int count = toml.count(array);
        if (count == 0) {
            continue;
        }
        const TableRef last{array, count - 1};
        checkEachValue(toml, {last, {}});
        toml.set(last, "time", "7");
        require(toml.valueOf(last, "time") == "7", "a value that is set is found");
        toml.remove(last, "time");
        require(!toml.valueOf(last, "time"), "a value that is removed is gone");
        toml.append(array, {{"name", "'new'"}});
        toml.erase({array, 0});
        require(toml.count(array) == count, "one table has come and one gone");
    }
}

void readAsDraft(const std::string& input) {
    const DraftFlow draft = surely([&] { return readDraft(input); });
    for (const Repair& repair : draft.problem.value_or(Problem{}).repairs) {
        surely([&] { return TomlText(repair.apply(input)); });
    }
    const NodeId last = draft.scenario.graph.nodeCount() - 1;
    const Texts edits{erase(input, {last}, {}), duplicateNodes(input, {last}),
                      rename(input, Scope::node, 0, freeName(draft, "new"))};
    for (const std::string& edited : edits) {
        surely([&] { return TomlText(edited); });
    }
}

/// The name of a key, "=", and what is typed into its field.
void readAsTyped(const std::string& input) {
    const std::string name = input.substr(0, input.find('='));
    const std::string typed = input.substr(input.find('=') + 1);
    if (std::ranges::contains(cueKeys, name)) {
        int index = 0;
        const std::string edited = setCueTyped(everyForm, index, name, typed);
        surely([&] { return typedValuesOfCue(edited, index); });
        return;
    }
    // The flow has no pool, whose keys have the names of a node's.
    const auto key = std::ranges::find_if(
        allKeys(), [&](const Key& any) { return any.name == name && any.scope != Scope::pool; });
    const Scope scope = key != allKeys().end() ? key->scope : Scope::node;
    const std::int32_t id = scope == Scope::flow ? none : 0;
    const std::string edited = setTyped(everyForm, scope, id, name, typed);
    surely([&] { return readDraft(edited); });
    const std::string shown =
        surely([&] { return typedValuesOf(edited, scope, id)[std::string(name)]; });
    surely([&] { return setTyped(edited, scope, id, name, shown); });
}

Texts textsOf(std::span<const Example> examples) {
    Texts texts;
    for (const Example& example : examples) {
        if (example.loader == nullptr || !example.load().procedure) {
            texts.emplace_back(example.text);
        }
    }
    return texts;
}

Texts scenarios() {
    Texts texts = textsOf(builtInExamples());
    texts.push_back(everyForm);
    return texts;
}

Texts lessons() { return textsOf(builtInLessons()); }

Texts tables() {
    return {"Stage,Mean (ms),Std dev,Workers,WIP\nread,2.5,1,1,\n\"a, b\",\"1,500\",3,4,2\n",
            "Title\r\nStep;p50;p95;Unit;Queue\r\na;1,5;3;ms;2\r\nb;1 200;2.400;s;\r\nTotal;1;2;s;",
            "stage\tdurationMs\tsd\na\t1\nA\t0:00:02\nb\t3 s\na\t4\na Total\t5\nAverage\t2\n",
            "| Name | Mean | CV % |\n|---|--:|--:|\n| | (min) | |\n| a | 2 | 50 |\n"};
}

Texts records() {
    return {
        R"(case,activity,start,end,resource,status
1,a,2025-03-03 09:00,2025-03-03 09:02,x,
1,b,2025-03-03T09:02:00Z,2025-03-03 09:12,y,
2,b,2025-03-03 09:04,2025-03-03 09:06,x,
2,a,2025-03-03 09:06,2025-03-03 09:16,y,
2,b,2025-03-03 09:16,2025-03-03 09:17,y,failed
)",
        R"(Case ID,concept:name,lifecycle:transition,time:timestamp
1,a,start,13/3/25 9:00 AM
1,a,complete,13/3/25 1:00 PM
1,b,complete,14/3/25
)",
        "Stage,Duration (s),Case\nread,1,a\nsave,1,a\nread,1,b\nfix,2,b\nread,1,b\n",
        "ID,Build,Review,Done\n1,03.03.2025,05.03.2025,06.03.2025\n2,5/Mar/25,,2025/03/10\n",
        "timeStamp,elapsed,label,success\n1700000000000,200,in,true\n1700000000200,500,pay,false\n",
        "name\tstatus\tsubmit\tduration\trealtime\n" +
            std::string("A:B (s1)\tCOMPLETED\t2025-01-01 10:00:00.000\t1m 5s\t10s\n") +
            "C (s1)\tFAILED\t2025-01-01 10:02:00.000\t9s\t8s\n",
        R"(Label,# Samples,Average,Median,95% Line,Error %,Throughput
in,100,200,180,400,1.5%,4.0
pay,50,500,450,900,0,12/min
TOTAL,150,300,,,,
)",
        R"(Step,Cycle time (s),Operators,Uptime (%),Scrap (%),Batch size,Changeover (min),Resource,Cost
a,30,1,60,2,10,5,x,3
b,40,2,100,0,1,,x,4
)"};
}

Texts traces() {
    return {
        R"([{"traceId":"1","id":"1","name":"a","timestamp":10,"duration":90,"tags":{"error":""}},{"traceId":"1","id":"2","parentId":"1","name":"b","timestamp":20,"duration":5}])",
        R"({"data":[{"processes":{"p":{"serviceName":"s"}},"spans":[{"traceID":"1","spanID":"2","processID":"p","operationName":"a","startTime":1,"duration":7,"references":[{"refType":"CHILD_OF","spanID":"1"}]}]}]})",
        R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"1","spanId":"1","name":"a","startTimeUnixNano":"5","endTimeUnixNano":"900","status":{"code":2}}]}]}]})",
        R"([{"ph":"B","name":"a","pid":1,"tid":1,"ts":1},{"ph":"X","name":"b","pid":1,"tid":1,"ts":2,"dur":1.5},{"ph":"E","pid":1,"tid":1,"ts":9},{"ph":"b","name":"c","id":3,"ts":4},{"ph":"e","id":3,"ts":6},)"};
}

Texts options() {
    return {"wip=4",          "a b.time={x='2 ms', y=1}", "save.samples=[1, '2h']",
            "read.size=3KiB", "threads=unlimited",        "read.work=async",
            "out.when='x'",   "cv=0..1:0.25,2",           "read.time=1ms..1s:0.1s"};
}

Texts typedValues() {
    return {"time=1,5 s",
            "time=x = 1s, \"y\" = 2",
            "kinds={x = 1, y = 2}",
            "samples=1s, 2",
            "position=400,0",
            "name=a \"b\"",
            "to=a b, 'save'",
            "when=[x]",
            "seed=12",
            "policy=Bounded",
            "title=A title",
            "at=4 s",
            "set=read.cv = 1",
            "caption=Hello",
            "zoom=1.5",
            "size=2 MB"};
}

} // namespace

bool FuzzTarget::accepts(const std::string& input) const {
    try {
        read(input);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::span<const FuzzTarget> fuzzTargets() {
    static constexpr auto targets = std::to_array<FuzzTarget>({
        {"scenario", readAsScenario, scenarios},
        {"lesson", readAsLesson, lessons},
        {"table", readAsTable, tables},
        {"records", readAsTable, records},
        {"trace", readAsTable, traces},
        {"options", readAsOptions, options},
        {"toml", readAsToml, scenarios},
        {"draft", readAsDraft, scenarios},
        {"typed", readAsTyped, typedValues},
    });
    return targets;
}

Texts fuzzWords() {
    Texts words{
        "0",      "-1",   "1e308",  "5e-324",    "nan",     "inf",      "9223372036854775807",
        "1025",   "true", "\"\"\"", "'''",       "\\u0000", "[[node]]", "[[link]]",
        "\r\n",   "{}",   "[]",     "[[step]]",  "[[cue]]", "\u00a0",   "1979-05-27 07:32:00",
        "\ufeff", "\xff", "10000h", "unlimited", "1,000",   "é",        "%"};
    for (const Key& key : allKeys()) {
        words.push_back('\n' + std::string(key.name) + " = 1\n");
        words.emplace_back(key.name);
        for (const std::string_view choice : wordsOf(key)) {
            words.emplace_back(choice);
        }
    }
    return words;
}
