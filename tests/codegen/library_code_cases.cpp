#include "codegen/library_code_cases.h"

#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/random_flow.h"

using namespace kanbanflow;

namespace {

constexpr auto hostileNames = R"(
title = "hostile names"
node = [{name = "翻译", kinds = {"\"" = 1, "a\u0000b" = 2, "*/" = 3}},
        {name = "say \"hi\" \\", time = {"\"" = "1.5s", "a\u0000b" = "2.5ms", "*/" = 0}},
        {name = "two\nlines\r\t*/ // ??/"}, {name = "int"}, {name = "Int"}, {name = "errno"},
        {name = "flow"}, {name = "work"}, {name = "3 {} \u202e"}, {name = "Größe\u00001"}]
link = [{from = "翻译", to = "say \"hi\" \\", when = ["\"", "a\u0000b", "*/"]},
        {from = "say \"hi\" \\", to = ["two\nlines\r\t*/ // ??/", "int", "Int", "errno", "flow",
                                       "work", "3 {} \u202e", "Größe\u00001"]}]
)";

// The kind that one link asks for must take the other as well, whose weight leaves it no choice.
constexpr auto linkForAnyKind = R"(
title = "link for any kind"
node = [{name = "a", kinds = {x = 1}}, {name = "b", failure_rate = 1}, {name = "c"}]
link = [{from = "a", to = "b", when = "x", weight = 1e-30}, {from = "a", to = "c"}]
)";

constexpr auto everyItemFails = R"(
title = "every item fails"
threads = 1
max_in_flight = 2
node = [{name = "arrive", work = "arrival", failure_rate = 0.5, cv = 0.5, distribution = "uniform"},
        {name = "call", work = "async", failure_rate = 1, cv = 2, distribution = "lognormal"},
        {name = "log", work = "async", failure_rate = 0.5, samples = [
            1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]}]
link = [{from = "arrive", to = "call"}, {from = "call", to = "log", on_error = true}]
)";

constexpr auto loopsToSourceAndJoin = R"(
title = "loops to a source and a join"
node = [{name = "start"}, {name = "split", route = "all", failure_rate = 0.3}, {name = "left"},
        {name = "right"}, {name = "zip", join = true, failure_rate = 0.3}]
link = [{from = "start", to = "start", loop = true}, {from = "start", to = "split"},
        {from = "split", to = "split", loop = true, on_error = true},
        {from = "split", to = "left"}, {from = "split", to = "right"},
        {from = "left", to = "zip"}, {from = "right", to = "zip"},
        {from = "zip", to = "zip", loop = true, on_error = true}]
)";

constexpr auto everyRule = R"(
title = "every rule"
pool = [{name = "cores", size = 3}]
node = [{name = "read", parts = 3}, {name = "map", max_forks = 3, ordered = true, uses = {cores = 2}},
        {name = "pack", batch = 4, batch_wait = 2, time_per_item = 0.1, failure_rate = 0.1},
        {name = "save", batch = 2, uses = {cores = 1}}]
link = [{from = "read", to = "map"}, {from = "map", to = "pack"}, {from = "pack", to = "save"},
        {from = "pack", to = "pack", loop = true, on_error = true, max_passes = 30}]
)";

} // namespace

std::vector<Scenario> libraryCodeCases() {
    std::vector<Scenario> cases;
    for (const char* text :
         {hostileNames, linkForAnyKind, everyItemFails, loopsToSourceAndJoin, everyRule}) {
        cases.push_back(readScenario(text, "case"));
    }
    for (const unsigned seed : {1U, 2U, 3U}) {
        cases.push_back(randomFlow(FlowShape::anyGraph, seed));
        cases.back().title = "random " + std::to_string(seed);
    }
    for (const Example& example : builtInExamples()) {
        cases.push_back(example.load());
        cases.back().title = example.name;
    }
    for (Scenario& scenario : cases) {
        double longest = 1;
        for (const WorkModel& model : scenario.models) {
            longest = std::max(longest, std::ranges::max(model.meanTimes()));
        }
        scenario.scaleTimes(1e6 / longest);
    }
    return cases;
}
