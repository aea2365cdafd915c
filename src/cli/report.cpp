#include "cli/report.h"

#include "base/quantity.h"

#include <nlohmann/json.hpp>

#include <format>

namespace kanbanflow {
namespace {

using Json = nlohmann::ordered_json;
using TextTable = std::vector<std::vector<std::string>>;

constexpr auto percentiles =
    std::to_array<std::pair<const char*, double>>({{"p50", 0.5}, {"p95", 0.95}, {"p99", 0.99}});

Json orNull(std::optional<double> value, double unit = 1) {
    return value ? Json(*value / unit) : Json();
}

std::optional<double> shareOf(const NodeFigures& node, double ForkTime::* state) {
    return node.shares ? std::optional((*node.shares).*state) : std::nullopt;
}

template <class Format>
std::string orDash(std::optional<double> value, Format format) {
    return value ? format(*value) : "-";
}

/// Figures first and names last, so that the columns line up whatever the script of a name.
std::string aligned(const TextTable& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& row : table) {
        std::ranges::transform(row, widths, widths.begin(),
                               [](const std::string& cell, std::size_t width) {
                                   return std::max(cell.size(), width);
                               });
    }
    std::string text = "\n";
    for (const auto& row : table) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            text += std::format("{:>{}}  ", row[column], widths[column]);
        }
        text += row.back() + '\n';
    }
    return text;
}

std::string nodeTable(const Report& report) {
    const auto percent = [](double share) { return std::format("{:.1f}%", 100 * share); };
    TextTable table{{"processed", "working", "starved", "blocked", "peak forks", "node"}};
    for (NodeId id = 0; id < report.rules.graph().nodeCount(); ++id) {
        const NodeFigures& node = report.figures.nodes[id];
        table.push_back({std::to_string(report.rules.node(id).processed),
                         orDash(shareOf(node, &ForkTime::working), percent),
                         orDash(shareOf(node, &ForkTime::starved), percent),
                         orDash(shareOf(node, &ForkTime::blocked), percent),
                         std::to_string(report.metrics.peakForks(id)),
                         report.rules.graph().nodes[id].name});
    }
    return aligned(table);
}

std::string linkTable(const Report& report) {
    TextTable table{{"trays", "mean waiting", "peak waiting", "link"}};
    for (LinkId id = 0; id < report.rules.graph().linkCount(); ++id) {
        const LinkSpec& link = report.rules.graph().links[id];
        const std::string limit = (link.policy == Policy::kanban ? "WIP " : "capacity ") +
                                  std::to_string(report.rules.link(id).limit);
        table.push_back({link.policy == Policy::unbounded ? "unbounded" : limit,
                         orDash(report.figures.links[id].meanDownstream,
                                [](double mean) { return std::format("{:.2f}", mean); }),
                         std::to_string(report.metrics.peakWaiting(id)), link.name});
    }
    return table.size() > 1 ? aligned(table) : "";
}

Json jsonOf(const LeadTimes& times) {
    Json json{{"mean", orNull(times.mean(), oneSecond)}};
    for (const auto& [name, share] : percentiles) {
        json[name] = orNull(times.percentile(share), oneSecond);
    }
    return json;
}

const char* wordFor(Cause cause) {
    constexpr std::array words{"",         "error",         "no_route",  "full",
                               "patience", "max_in_flight", "no_partner"};
    return words.at(std::to_underlying(cause));
}

const std::string& placeOf(Mishap mishap, const Graph& graph) {
    return mishap.isOnLink() ? graph.links[mishap.place].name : graph.nodes[mishap.place].name;
}

void addLists(Json& json, const Report& report) {
    const Graph& graph = report.rules.graph();
    json["failures"] = json["kinds"] = json["pools"] = Json::array();
    for (const auto& [mishap, count] : report.rules.failures()) {
        json["failures"].push_back({{"place", placeOf(mishap, graph)},
                                    {"cause", wordFor(mishap.cause)},
                                    {"count", count}});
    }
    for (Kind kind = 0; kind < std::ssize(graph.kinds); ++kind) {
        const Metrics::KindTally& tally = report.metrics.tallyOf(kind);
        json["kinds"].push_back({{"name", graph.kinds[kind]},
                                 {"completed", tally.leadTimes.count()},
                                 {"failed", tally.failed},
                                 {"lead_time_s", jsonOf(tally.leadTimes)}});
    }
    for (const auto& [pool, busy] : std::views::zip(graph.pools, report.figures.poolsBusy)) {
        json["pools"].push_back({{"name", pool.name}, {"busy", orNull(busy)}});
    }
}

std::string poolsAndFailures(const Report& report) {
    const Graph& graph = report.rules.graph();
    TextTable pools{{"size", "busy", "pool"}};
    for (PoolId id = 0; id < graph.poolCount(); ++id) {
        pools.push_back({std::to_string(report.rules.poolSize(id)),
                         orDash(report.figures.poolsBusy[id],
                                [](double share) { return std::format("{:.1f}%", 100 * share); }),
                         graph.pools[id].name});
    }
    TextTable failures{{"failed", "cause", "place"}};
    for (const auto& [mishap, count] : report.rules.failures()) {
        failures.push_back({std::to_string(count), wordFor(mishap.cause), placeOf(mishap, graph)});
    }
    return (pools.size() > 1 ? aligned(pools) : "") +
           (failures.size() > 1 ? aligned(failures) : "");
}

} // namespace

Report makeReport(const std::string& title, const Run& run, const Metrics& metrics,
                  const Ending& ending, bool onThreads) {
    constexpr std::array endNames{"until", "done", "halted", "deadlock", "fault"};
    return {title,
            endNames.at(static_cast<std::size_t>(ending.end)),
            onThreads,
            run.now(),
            run.rules(),
            metrics,
            metrics.figures(run.now())};
}

std::string asJson(const Report& report) {
    const Rules& rules = report.rules;
    const Figures& figures = report.figures;
    Json json{{"end", report.end},
              {"clock", report.onThreads ? "real" : "virtual"},
              {"elapsed_s", toSeconds(report.elapsed)},
              {"started", rules.counts().started},
              {"completed", rules.counts().completed},
              {"failed", rules.counts().failed},
              {"merged", rules.counts().merged},
              {"in_flight", rules.inFlight()},
              {"failed_share", orNull(figures.failedShare)},
              {"throughput_per_s", orNull(figures.throughputPerSecond)},
              {"mean_in_flight", orNull(figures.meanInFlight)},
              {"peak_in_flight", report.metrics.peakInFlight()},
              {"lead_time_s", {{"mean", orNull(figures.meanLeadTime, oneSecond)}}},
              {"nodes", Json::array()},
              {"links", Json::array()}};
    for (const auto& [name, share] : percentiles) {
        json["lead_time_s"][name] = orNull(report.metrics.leadTimes().percentile(share), oneSecond);
    }
    for (NodeId id = 0; id < rules.graph().nodeCount(); ++id) {
        json["nodes"].push_back(
            {{"name", rules.graph().nodes[id].name},
             {"processed", rules.node(id).processed},
             {"working", orNull(shareOf(figures.nodes[id], &ForkTime::working))},
             {"starved", orNull(shareOf(figures.nodes[id], &ForkTime::starved))},
             {"blocked", orNull(shareOf(figures.nodes[id], &ForkTime::blocked))},
             {"peak_forks", report.metrics.peakForks(id)}});
    }
    for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
        const LinkSpec& link = rules.graph().links[id];
        const auto limitIf = [&](Policy policy) {
            return link.policy == policy ? Json(rules.link(id).limit) : Json();
        };
        json["links"].push_back({{"name", link.name},
                                 {"wip", limitIf(Policy::kanban)},
                                 {"capacity", limitIf(Policy::bounded)},
                                 {"mean_waiting", orNull(figures.links[id].meanDownstream)},
                                 {"peak_waiting", report.metrics.peakWaiting(id)},
                                 {"wait_s", jsonOf(report.metrics.waitsOn(id))}});
    }
    addLists(json, report);
    return json.dump(2) + '\n';
}

std::string asText(const Report& report) {
    const ItemCounts& items = report.rules.counts();
    const Figures& figures = report.figures;
    std::string text = std::format("{}: {} after {} on {}\n\n", report.title,
                                   report.end == "until" ? "stopped" : report.end,
                                   formatDuration(static_cast<double>(report.elapsed)),
                                   report.onThreads ? "real threads" : "the virtual clock");
    text += std::format("Items       {} started, {} completed, {} failed, {}{} in flight\n",
                        items.started, items.completed, items.failed,
                        items.merged > 0 ? std::format("{} merged, ", items.merged) : "",
                        report.rules.inFlight());
    text += "Throughput  " + orDash(figures.throughputPerSecond,
                                    [](double rate) { return formatNumber(rate) + " per s"; });
    text += "\nLead time   mean " + orDash(figures.meanLeadTime, formatDuration);
    for (const auto& [name, share] : percentiles) {
        text += std::format(", {} {}", name,
                            orDash(report.metrics.leadTimes().percentile(share), formatDuration));
    }
    text += std::format("\nIn flight   mean {}, peak {}\n",
                        orDash(figures.meanInFlight, formatNumber), report.metrics.peakInFlight());
    return text + nodeTable(report) + linkTable(report) + poolsAndFailures(report);
}

} // namespace kanbanflow
