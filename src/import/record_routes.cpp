#include "import/record_routes.h"

#include "engine/text.h"
#include "engine/topology.h"
#include "import/flow_parts.h"
#include "scenario/scenario_writer.h"

#include <utility>

namespace kanbanflow {

namespace {

constexpr std::ptrdiff_t mostStages = 100;
constexpr std::size_t mostSteps = 1'000;

/// `order` has the stages that stay, and all others become one more.
void renumber(Records& records, const std::vector<std::int32_t>& order) {
    NameTable names;
    std::vector<std::int32_t> ids(records.stages.size(), none);
    for (const std::int32_t stage : order) {
        ids[stage] = names.idOf(records.stages[stage]);
    }
    for (Span& span : records.spans) {
        std::int32_t& id = ids[span.stage];
        span.stage = id = id == none ? names.idOf(say("other stages")) : id;
    }
    records.stages = std::move(names);
}

/// Those that have spans, by the sum of what `measure` gives for each, over their number if
/// `byMean`.
std::vector<std::int32_t>
stagesBy(const Records& records, bool byMean,
         const std::function<double(const Span&, std::ptrdiff_t place)>& measure) {
    std::vector<double> sums(records.stages.size());
    std::vector<double> counts(sums.size());
    for (const auto item : byItem(records)) {
        for (const auto [place, span] : std::views::enumerate(item)) {
            sums[span.stage] += measure(span, place);
            ++counts[span.stage];
        }
    }
    auto order = std::views::iota(0, records.stages.size()) |
                 std::views::filter([&](std::int32_t stage) { return counts[stage] > 0; }) |
                 std::ranges::to<std::vector>();
    std::ranges::stable_sort(
        order, {}, [&](std::int32_t stage) { return sums[stage] / (byMean ? counts[stage] : 1); });
    return order;
}

/// Whether no item gets to `later` but through `earlier`.
bool isAlwaysBefore(NodeId earlier, NodeId later, const Topology& topology) {
    return earlier == later || earlier == 0 ||
           !topology.reach({0}, Direction::downstream,
                           [&](NodeId from, LinkId) { return from != earlier; })[later];
}

/// A circle that items left only by failing gets a rare way out, as the rules ask of every loop.
void addWaysOut(Steps& steps, std::int32_t stages) {
    std::vector<bool> canLeave(stages + 1, true);
    for (const auto& [from, to] : steps | std::views::keys) {
        canLeave[from + 1] = from == none;
    }
    for (bool changed = true; std::exchange(changed, false);) {
        for (const auto& [from, to] : steps | std::views::keys | std::views::reverse) {
            changed = changed || (canLeave[to + 1] && !canLeave[from + 1]);
            canLeave[from + 1] = canLeave[from + 1] || canLeave[to + 1];
        }
    }
    constexpr double rarely = 0.01;
    for (std::int32_t stage = 0; stage < stages; ++stage) {
        if (!canLeave[stage + 1]) {
            steps[{stage, none}] = rarely;
        }
    }
}

} // namespace

int orderStages(Records& records) {
    std::ranges::stable_sort(records.spans, {},
                             [](const Span& span) { return std::pair(span.item, span.start); });
    const auto byWork = [&] {
        return stagesBy(records, false, [](const Span& span, std::ptrdiff_t) {
            return -static_cast<double>(span.work);
        });
    };
    const auto all = std::ssize(byWork());
    std::ptrdiff_t kept = all;
    // So few stages cannot have too many steps between them.
    while (kept > mostStages || (std::cmp_greater((kept + 2) * (kept + 2), mostSteps) &&
                                 stepsIn(records).size() > mostSteps)) {
        auto order = byWork();
        kept = kept > mostStages ? mostStages : kept * 2 / 3;
        order.resize(kept);
        renumber(records, order);
    }
    renumber(records, stagesBy(records, true, [](const Span&, std::ptrdiff_t place) {
                 return static_cast<double>(place);
             }));
    return static_cast<int>(all - kept);
}

Steps stepsIn(const Records& records) {
    Steps steps;
    for (const auto item : byItem(records)) {
        std::int32_t before = none;
        for (const Span& span : item) {
            ++steps[{std::exchange(before, span.stage), span.stage}];
        }
        if (!item.back().failed) {
            ++steps[{before, none}];
        }
    }
    addWaysOut(steps, records.stages.size());
    return steps;
}

void addRoutes(Scenario& scenario, NodeId first, const Steps& steps, Policy policy) {
    std::map<std::int32_t, double> leaving;
    for (const auto& [step, count] : steps) {
        leaving[step.first] += count;
    }
    NodeId end = none;
    for (const auto& [step, count] : steps) {
        const auto [from, to] = step;
        const bool isSink = to == none && count == leaving[from];
        if (isSink || (from == none && first == 0)) {
            continue;
        }
        end = to == none && end == none ? addInstantNode(scenario, say("done")) : end;
        addLink(scenario, from == none ? 0 : first + from, to == none ? end : first + to, policy,
                100 * count / leaving[from]);
    }
    const Topology topology(scenario.graph);
    for (LinkSpec& link : scenario.graph.links) {
        if (const NodeId to = link.to.front(); isAlwaysBefore(to, link.from.front(), topology)) {
            link = {.from = link.from,
                    .to = link.to,
                    .policy = Policy::unbounded,
                    .weight = link.weight,
                    .loop = true};
        }
    }
    // What is left of circles has several ways in. With no limit on any link, none can block.
    const Topology forward(scenario.graph);
    for (const LinkSpec& link : forward.graph().links) {
        if (!link.loop && link.to.front() < link.from.front() && !scenario.graph.allowDeadlock) {
            scenario.graph.allowDeadlock =
                forward.reach(link.to, Direction::downstream, [&](NodeId, LinkId by) {
                    return !forward.link(by).loop;
                })[link.from.front()];
        }
    }
    if (scenario.graph.allowDeadlock && policy != Policy::unbounded) {
        std::ranges::for_each(scenario.graph.links, [](LinkSpec& link) {
            link.policy = Policy::unbounded;
            link.trays = 0;
        });
        scenario.graph.maxInFlight =
            2 * std::ranges::fold_left(mapped(scenario.graph.nodes, &NodeSpec::maxForks), 0,
                                       std::plus{});
    }
}

} // namespace kanbanflow
