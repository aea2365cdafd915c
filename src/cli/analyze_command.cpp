#include "cli/analyze_command.h"

#include "analysis/analysis.h"
#include "analysis/theory.h"
#include "analysis/trial.h"
#include "base/diagnostic.h"
#include "base/files.h"
#include "base/quantity.h"
#include "cli/long_command.h"
#include "engine/text.h"
#include "scenario/setting_address.h"

#include <nlohmann/json.hpp>

#include <format>
#include <ostream>
#include <ranges>

namespace kanbanflow {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t mostLimitsShown = 8;

Json inSeconds(std::optional<double> nanos) { return nanos ? Json(*nanos / oneSecond) : Json(); }

void addTime(Json& json, const std::string& name, const std::optional<Measured>& nanos) {
    json[name + "_s"] = inSeconds(partOf(nanos));
    json[name + "_ci95"] = nanos ? Json{inSeconds(nanos->low), inSeconds(nanos->high)} : Json();
}

void addFigures(Json& json, const Estimate& estimate) {
    json["throughput_per_s"] = estimate.throughput.value;
    json["throughput_ci95"] = {estimate.throughput.low, estimate.throughput.high};
    const LeadTimeFigures& leadTime = estimate.leadTime;
    addTime(json, "lead_time_mean", leadTime.mean);
    addTime(json, "lead_time_p95", leadTime.p95);
    addTime(json, "lead_time_p99", leadTime.p99);
    json["lead_time_note"] = leadTime.whyAbsent.empty() ? Json() : Json(leadTime.whyAbsent);
    addTime(json, "total_time", estimate.totalTime);
    json["unstable"] = estimate.unstable;
}

Json jsonOf(const Fix& fix, const Graph& graph) {
    Json json{{"set", Json::object()}};
    for (const Setting& setting : fix.settings) {
        Json& place = json["set"][settingName(setting, graph)];
        (setting.detail == none ? place : place[graph.kinds[setting.detail]]) =
            isTime(setting.knob) ? inSeconds(setting.value) : Json(setting.count());
    }
    addFigures(json, fix.after);
    json["gain"] = gainOf(fix);
    return json;
}

Json jsonOf(const Bound& bound, const Graph& graph) {
    const char* const notNode = bound.type == Bound::Type::trays  ? "link"
                                : bound.type == Bound::Type::pool ? "pool"
                                                                  : "flow";
    return {{"kind", bound.isNode() ? "node" : notNode}, {"name", bound.name(graph)}};
}

template <class Members>
Json listOf(const Members& members, const Graph& graph) {
    Json list = Json::array();
    for (const auto& member : members) {
        list.push_back(jsonOf(member, graph));
    }
    return list;
}

Json verdictAsJson(const Verdict& verdict, const Graph& graph) {
    Json json;
    addFigures(json, verdict.estimate);
    json["ceiling_per_s"] = verdict.estimate.ceiling();
    json["bottleneck"] = listOf(verdict.bottleneck, graph);
    if (verdict.type == Verdict::Type::variability) {
        json["bottleneck"].push_back({{"kind", "flow"}, {"name", "variability"}});
    }
    json["verdict"] = verdict.sentence();
    json["headroom"] = verdict.headroom ? Json(*verdict.headroom) : Json();
    json["limits"] = listOf(verdict.estimate.bounds, graph);
    for (const auto [at, bound] : std::views::enumerate(verdict.estimate.bounds)) {
        json["limits"][static_cast<std::size_t>(at)]["allows_per_s"] = bound.perSecond();
    }
    for (const Verdict& flow : verdict.flows) {
        json["flows"].push_back(verdictAsJson(flow, graph));
    }
    return json;
}

std::string asJson(const Analysis& analysis, const Graph& graph) {
    Json json = verdictAsJson(analysis.verdict, graph);
    json["fixes"] = listOf(analysis.advice.fixes, graph);
    json["speedups"] = listOf(analysis.advice.speedups, graph);
    if (analysis.fewestTrays) {
        json["fewest_trays"] = jsonOf(*analysis.fewestTrays, graph);
    }
    if (analysis.moreForks) {
        json["more_forks"] = jsonOf(*analysis.moreForks, graph);
    }
    if (!analysis.targets.empty() && !analysis.cheapest) {
        json["cheapest"] = nullptr;
        json["cheapest_note"] = analysis.cheapest.error();
    } else if (!analysis.targets.empty()) {
        Json& cheapest = json["cheapest"] = jsonOf(
            Fix{.settings = analysis.cheapest->settings, .after = analysis.withCheapest}, graph);
        cheapest.erase("gain");
        cheapest["cost"] = analysis.cheapest->cost;
        for (const auto& [target, value] :
             std::views::zip(analysis.targets, analysis.cheapest->values)) {
            cheapest["figures"][target.name] =
                target.figure.is(FigureKind::Unit::time) ? value / oneSecond : value;
        }
    }
    return json.dump(2) + '\n';
}

std::string figuresAsText(const Verdict& verdict, Nanos typicalTime) {
    std::string text = verdict.sentence() + "\n\n";
    for (const auto& [name, value] : figureTextsOf(verdict.estimate, typicalTime)) {
        text += std::format("{:<16}{}\n", name, value);
    }
    const std::string missing = whyLeadTimesAreMissing(verdict.estimate);
    return missing.empty() ? text : text + missing + '\n';
}

std::string asText(const Analysis& analysis, const Scenario& scenario) {
    const Estimate& now = analysis.verdict.estimate;
    const auto rate = [&](double perSecond) { return formatRate(perSecond, scenario.rateBasis()); };
    std::string text = figuresAsText(analysis.verdict, scenario.rateBasis());
    for (const auto [index, flow] : std::views::enumerate(analysis.verdict.flows)) {
        text += std::format("\nFlow {}. {}", index + 1, figuresAsText(flow, scenario.rateBasis()));
    }
    const auto addFixes = [&](const char* heading, const std::vector<Fix>& fixes) {
        text += fixes.empty() ? "" : std::format("\n{}\n", heading);
        for (const Fix& fix : fixes) {
            text += std::format("  {:>9}  {}: {}\n", gainOf(fix), describe(fix, scenario),
                                effectOf(fix, scenario));
        }
    };
    if (!analysis.targets.empty()) {
        text += std::format(
            "\nThe cheapest way to meet {}\n  ",
            joinWith(mapped(analysis.targets,
                            [&](const Target& target) { return target.text(scenario); }),
                     ", "));
        if (analysis.cheapest && !analysis.cheapest->settings.empty()) {
            text += describe(Fix{analysis.cheapest->settings}, scenario) + ". ";
        }
        text += outcomeOf(analysis.cheapest, analysis.targets, scenario) + '\n';
    }
    addFixes("Fixes", analysis.advice.fixes);
    addFixes("Faster work", analysis.advice.speedups);
    if (analysis.fewestTrays) {
        addFixes(now.load && now.isSurelyStable()
                     ? "The fewest trays for 95% of capacity and a stable flow"
                     : "The fewest trays for 95% of capacity",
                 {*analysis.fewestTrays});
    }
    if (analysis.moreForks) {
        addFixes("The best place for more forks", {*analysis.moreForks});
    }
    text += now.bounds.empty() ? "" : "\nWhat each resource allows, in completed items\n";
    for (const Bound& bound :
         std::span(now.bounds).first(std::min(mostLimitsShown, now.bounds.size()))) {
        text += std::format("  {:>12}  {} ({} ÷ {})\n", rate(bound.perSecond()),
                            describe(bound, scenario.graph), exactNumber(bound.units),
                            formatDuration(bound.secondsPerItem * oneSecond));
    }
    text += '\n';
    for (const TheoryNote& note : theoryOf(scenario, now)) {
        text += std::format("{}: {}\n", note.title, note.text);
    }
    return text;
}

struct Findings {
    std::optional<Analysis> analysis;
    bool isInterrupted = false;
};

Findings findOut(const Scenario& scenario, const AnalyzeOptions& options, std::ostream& err) {
    const auto targets = mapped(
        options.targets, [&](const std::string& text) { return parseTarget(text, scenario); });
    std::atomic<const char*> task = "the verdict and the fixes";
    const LongCommand command(err, [&, begun = std::chrono::steady_clock::now()] {
        return std::format(
            "Looking for {}: {:%Q} s", task.load(),
            std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - begun));
    });
    const Effort effort = decidingEffort(scenario, command.stop());
    Findings found;
    try {
        Analysis& analysis = found.analysis.emplace(analysisOf(scenario, effort.stop));
        if (!targets.empty()) {
            task = "the cheapest way to meet the targets";
            analysis.cheapest = cheapestFor(scenario, targets, effort.stop);
            if (analysis.cheapest && options.json) {
                analysis.withCheapest =
                    estimate(with(scenario, analysis.cheapest->settings), effort);
            }
            analysis.targets = targets;
        }
        if (options.fewestTrays) {
            task = "the fewest trays";
            analysis.fewestTrays = fewestTrays(scenario, effort);
        }
        if (options.moreForks > 0) {
            task = "the best place for more forks";
            analysis.moreForks =
                bestPlacesForForks(scenario, static_cast<int>(options.moreForks), effort);
        }
        found.isInterrupted = effort.stop.stop_requested();
    } catch (const Cancelled&) {
        found.isInterrupted = true;
    }
    return found;
}

} // namespace

int analyzeScenario(const Scenario& scenario, const AnalyzeOptions& options, Console console,
                    const Graphics& graphics) {
    if (!options.reportFile.empty() &&
        !sameWord(nameOf(pathOf(options.reportFile).extension()), ".html")) {
        throw InputError(options.reportFile, "a report is an .html file");
    }
    const auto [found, isInterrupted] = findOut(scenario, options, console.err);
    if (!found) {
        console.err << "Interrupted before there was a verdict.\n";
        return exitRunFailed;
    }
    const Analysis& analysis = *found;
    if (!isInterrupted && options.fewestTrays && !analysis.fewestTrays) {
        console.err << "No number of trays decides this flow's throughput.\n";
    }
    if (!isInterrupted && options.moreForks > 0 && !analysis.moreForks) {
        console.err << "That many more forks gain nothing, wherever they go.\n";
    }
    console.out << (options.json ? asJson(analysis, scenario.graph) : asText(analysis, scenario));
    if (isInterrupted) {
        console.err << "Interrupted. This is what had been found so far.\n";
        return exitRunFailed;
    }
    if (!options.reportFile.empty()) {
        writeFile(options.reportFile,
                  [&](std::ostream& file) { file << graphics.report(scenario, analysis); });
    }
    const Estimate& now = analysis.verdict.estimate;
    return std::max(now.ending.end, now.standstill.end) >= End::deadlock ? exitRunFailed
                                                                         : exitSuccess;
}

} // namespace kanbanflow
