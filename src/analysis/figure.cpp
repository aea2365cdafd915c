#include "analysis/figure.h"

#include "analysis/verdict.h"
#include "base/quantity.h"
#include "base/suggestion.h"
#include "scenario/setting_address.h"
#include "scenario/setting_text.h"

#include "engine/text.h"

#include <cmath>

namespace kanbanflow {
namespace {

template <auto state>
FigureKind::Value shareOf(const Figures& figures, NodeId id) {
    return figures.nodes[id].shares.transform([](const ForkTime& shares) { return shares.*state; });
}

} // namespace

std::span<const FigureKind> allFigureKinds() {
    using enum Scope;
    using enum FigureKind::Unit;
    using Value = FigureKind::Value;
    using F = const Figures&;
    using S = const RunSnapshot&;
    using Id = std::int32_t;
    // clang-format off
    static constexpr auto kinds = std::to_array<FigureKind>({
        {.name = "throughput", .scope = flow, .unit = rate, .label = sayLater("Throughput"),
         .help = sayLater("How many items are finished in a given time."),
         .mean = [](F f, Id) { return f.throughputPerSecond; },
         .longRun = [](const Estimate& run) -> Value { return run.throughput.value; }, .inPanel = true},
        {.name = "lead_time", .scope = flow, .unit = time, .label = sayLater("Lead time"),
         .help = sayLater("How long an item takes on average, from the start of its first job to the end of its last."),
         .mean = [](F f, Id) { return f.meanLeadTime; },
         .longRun = [](const Estimate& run) { return partOf(run.leadTime.mean); }, .inPanel = true},
        {.name = "in_flight", .scope = flow, .unit = count, .label = sayLater("In flight"),
         .help = sayLater("How many items have been started and are not finished yet."),
         .count = [](S s, Id) -> Value { return asValue(s.replay().rules().inFlight()); }, .inPanel = true},
        {.name = "completed", .scope = flow, .unit = count, .label = sayLater("Completed"),
         .help = sayLater("How many items have gone all the way through."),
         .count = [](S s, Id) -> Value { return asValue(s.replay().rules().counts().completed); }, .inPanel = true},
        {.name = "failed", .scope = flow, .unit = count, .label = sayLater("Failed"),
         .help = sayLater("How many items were dropped, or ended at a node that only takes failures."),
         .count = [](S s, Id) -> Value { return asValue(s.replay().rules().counts().failed); }, .inPanel = true},
        {.name = "merged", .scope = flow, .unit = count, .label = sayLater("Merged"),
         .help = sayLater("How many items have ended in a pairing, where another went on for both."),
         .count = [](S s, Id) -> Value { return asValue(s.replay().rules().counts().merged); }, .inPanel = true},
        {.name = "failed_share", .scope = flow, .unit = share, .label = sayLater("Share failed"),
         .help = sayLater("The share of the items that fail or are lost, of all that end."),
         .mean = [](F f, Id) { return f.failedShare; }, .inPanel = true},
        {.name = "threads_held", .scope = flow, .unit = count, .label = sayLater("Threads"),
         .help = sayLater("How many threads the forks hold now."),
         .count = [](S s, Id) -> Value { return asValue(s.replay().rules().threadsHeld()); }, .inPanel = true},
        {.name = "memory", .scope = flow, .unit = bytes, .label = sayLater("Memory"),
         .help = sayLater("The sizes of all the items in flight, added up."),
         .count = [](S s, Id) -> Value { return s.bytesInFlight(); }, .inPanel = true},
        {.name = "mean_in_flight", .scope = flow, .unit = count, .label = sayLater("Mean in flight"),
         .help = sayLater("How many items are in flight on average."),
         .mean = [](F f, Id) { return f.meanInFlight; },
         .longRun = [](const Estimate& run) { return run.unstable ? Value() : run.figures.meanInFlight; }},
        {.name = "capacity", .scope = flow, .unit = rate, .label = sayLater("Capacity"),
         .help = sayLater("The throughput that the forks would reach if they never lacked a tray."),
         .longRun = [](const Estimate& run) { return run.capacity(); }},
        {.name = "working", .scope = node, .unit = share, .label = sayLater("Working"),
         .help = sayLater("The share of their time that the node's forks work."),
         .mean = shareOf<&ForkTime::working>},
        {.name = "starved", .scope = node, .unit = share, .label = sayLater("Starved"),
         .help = sayLater("The share of their time that they have nothing to work on."),
         .mean = shareOf<&ForkTime::starved>},
        {.name = "blocked", .scope = node, .unit = share, .label = sayLater("Blocked"),
         .help = sayLater("The share of their time that they have work, but no tray, room or thread for it."),
         .mean = shareOf<&ForkTime::blocked>},
        {.name = "rate", .scope = node, .unit = rate, .label = sayLater("Rate"),
         .help = sayLater("How many jobs the node finishes in a given time."),
         .mean = [](F f, Id id) { return f.nodes[id].jobsPerSecond; }},
        {.name = "waiting", .scope = link, .unit = count, .label = sayLater("Waiting"),
         .help = sayLater("How many products wait on the link now."),
         .count = [](S s, Id id) -> Value { return s.replay().rules().link(id).downstream.size(); }},
        {.name = "wait", .scope = link, .unit = time, .label = sayLater("Wait"),
         .help = sayLater("How long a product waits on the link on average, of those that are then taken."),
         .mean = [](F f, Id id) { return f.links[id].meanWait; }},
        {.name = "busy", .scope = pool, .unit = share, .label = sayLater("Busy"),
         .help = sayLater("The share of the pool's units that are in use."),
         .mean = [](F f, Id id) { return f.poolsBusy[id]; }},
        {.name = "mean_waiting", .scope = link, .unit = count, .label = sayLater("Mean waiting"),
         .help = sayLater("How many products wait on the link on average."),
         .mean = [](F f, Id id) { return f.links[id].meanDownstream; }},
    });
    // clang-format on
    return kinds;
}

bool Figure::is(FigureKind::Unit unit) const {
    return kind != nullptr ? kind->unit == unit
                           : unit == FigureKind::Unit::time && isTime(setting.knob);
}

std::optional<double> Figure::now(const RunSnapshot& snapshot, const Figures& present,
                                  const Estimate* longRun) const {
    if (kind == nullptr) {
        return snapshot.scenario().valueOf(setting);
    }
    if (kind->count != nullptr) {
        return kind->count(snapshot, setting.target);
    }
    if (kind->mean != nullptr) {
        return kind->mean(present, setting.target);
    }
    return longRun != nullptr ? kind->longRun(*longRun) : std::nullopt;
}

std::optional<double> Figure::inLongRun(const Estimate& estimate, const Scenario& scenario) const {
    if (kind == nullptr) {
        return scenario.valueOf(setting);
    }
    if (kind->longRun != nullptr) {
        return kind->longRun(estimate);
    }
    // In a flow that is overloaded, a mean count grows for ever.
    const bool grows = estimate.unstable && is(FigureKind::Unit::count);
    return hasLongRun() && estimate.figures.period > 0 && !grows
               ? kind->mean(estimate.figures, setting.target)
               : std::nullopt;
}

std::string Figure::format(std::optional<double> value, const Scenario& scenario,
                           std::optional<double> beside) const {
    using enum FigureKind::Unit;
    if (!value) {
        return "–";
    }
    if (kind == nullptr) {
        return formatValue(setting.knob, *value);
    }
    if (is(rate)) {
        return formatRate(*value, scenario.rateBasis());
    }
    if (is(share)) {
        return std::to_string(std::lround(100 * *value)) + '%';
    }
    return is(bytes)  ? formatSize(*value)
           : is(time) ? formatDurationLike(*value, beside.value_or(*value))
                      : formatNumber(*value);
}

std::optional<double> Figure::parse(std::string_view text) const {
    text = trimmed(text);
    if (is(FigureKind::Unit::time)) {
        return parseDuration(text);
    }
    if (is(FigureKind::Unit::rate)) {
        const auto rate = parseRate(text);
        return rate && std::isfinite(*rate) ? rate : parseNumber(text);
    }
    return text.ends_with('%')
               ? parseNumber(text.substr(0, text.size() - 1)).transform([](double percent) {
                     return percent / 100;
                 })
               : parseNumber(text);
}

std::expected<Figure, std::string> figureNamed(const std::string& name, const Scenario& scenario) {
    const std::size_t dot = name.rfind('.');
    const std::string word = name.substr(dot + 1);
    const NodeOrLink element = dot != std::string::npos
                                   ? nodeOrLinkNamed(name.substr(0, dot), scenario.graph)
                                   : NodeOrLink{};
    const auto& pools = scenario.graph.pools;
    const auto pool = dot != std::string::npos
                          ? std::ranges::find(pools, name.substr(0, dot), &PoolSpec::name)
                          : pools.end();
    if (dot != std::string::npos && element == NodeOrLink{} && pool == pools.end()) {
        return std::unexpected(noSuchNodeOrLink(name.substr(0, dot), scenario.graph));
    }
    const Scope scope = element.node != none   ? Scope::node
                        : element.link != none ? Scope::link
                        : pool != pools.end()  ? Scope::pool
                                               : Scope::flow;
    std::vector<std::string_view> known;
    for (const FigureKind& entry : allFigureKinds()) {
        if (entry.scope == scope && entry.name == word) {
            return Figure{&entry,
                          {.target = scope == Scope::pool
                                         ? static_cast<PoolId>(pool - pools.begin())
                                         : std::max(element.node, element.link)}};
        }
        if (entry.scope == scope) {
            known.push_back(entry.name);
        }
    }
    const SettingAddress address = addressOf(name, scenario, Topology(scenario.graph));
    if (address.key == nullptr || !address.key->knob) {
        known.append_range(keyNames(scope));
        return std::unexpected(say("%1 is no figure or live setting of this flow", inQuotes(name)) +
                               didYouMean(word, known));
    }
    return Figure{nullptr, {*address.key->knob, address.targets.front()}};
}

Estimate longRunOf(const Scenario& scenario, const std::stop_token& stop) {
    Effort effort = decidingEffort(scenario, stop);
    effort.notesWaits = true;
    return estimate(endlessVersionOf(scenario), effort);
}

} // namespace kanbanflow
