#include "engine/shape_errors.h"

#include "engine/names.h"
#include "engine/text.h"

#include <set>

namespace kanbanflow {
namespace {

using enum ShapeError::Code;
using Finding = std::optional<ShapeError>;

bool anyMarked(const std::vector<NodeId>& ids, const std::vector<bool>& marked) {
    return std::ranges::any_of(ids, [&](NodeId id) { return marked[id]; });
}

std::vector<bool> reachWithoutLoops(const Topology& flow, std::vector<NodeId> starts,
                                    Direction direction) {
    return flow.reach(std::move(starts), direction,
                      [&](NodeId, LinkId by) { return !flow.link(by).loop; });
}

bool isSplit(const Topology& flow, NodeId id) {
    return flow.node(id).route == Route::all && flow.wiring(id).outputs.size() > 1;
}

Finding checkLink(const Topology& flow, LinkId id) {
    const LinkSpec& link = flow.link(id);
    for (const NodeId producer : link.from) {
        const NodeSpec& node = flow.node(producer);
        if (link.onError && flow.wiring(producer).errorLink != id &&
            flow.wiring(producer).retryLink != id) {
            return ShapeError{twoErrorLinks,
                              say("%1 has two error links; remove one", nameOf(node)), none, id};
        }
        if (node.work == Work::arrival && link.policy != Policy::unbounded &&
            link.whenFull != WhenFull::drop) {
            return ShapeError{boundedArrivals,
                              say("arrivals never wait, so %1 from %2 must be unbounded, or have a "
                                  "capacity and drop the rest",
                                  nameOf(link), nameOf(node)),
                              none, id};
        }
    }
    if (link.loop && link.policy != Policy::unbounded) {
        return ShapeError{
            boundedLoop,
            say("the loop link %1 must be unbounded, so that rework cannot deadlock", nameOf(link)),
            none, id};
    }
    if (link.policy != Policy::unbounded && link.prefilled > link.trays) {
        return ShapeError{overfilled,
                          say("%1 starts with more products than it has trays", nameOf(link)), none,
                          id};
    }
    return {};
}

Finding checkArrival(const Topology& flow, NodeId id) {
    if (flow.node(id).work == Work::arrival && !flow.linksAt(id, Direction::upstream).empty()) {
        return ShapeError{
            linkToArrivals,
            say("no link may lead to %1, since its work is \"arrival\"; lead it to the node after",
                nameOf(flow.node(id))),
            id};
    }
    return {};
}

Finding checkCycle(const Topology& flow, LinkId id) {
    const LinkSpec& link = flow.link(id);
    if (link.loop || flow.graph().allowDeadlock) {
        return {};
    }
    // Blame the link that closes the cycle, which is the last of it to be written.
    const auto reached = flow.reach(link.to, Direction::downstream, [&](NodeId, LinkId by) {
        return by < id && !flow.link(by).loop;
    });
    if (anyMarked(link.from, reached)) {
        return ShapeError{cycle, say("%1 closes a cycle, which can deadlock", nameOf(link)), none,
                          id};
    }
    return {};
}

Finding checkLoopLeadsBack(const Topology& flow, LinkId id) {
    const LinkSpec& link = flow.link(id);
    if (!link.loop) {
        return {};
    }
    const auto bypassing =
        flow.reach(flow.sources(), Direction::downstream, [&](NodeId from, LinkId by) {
            return !flow.link(by).loop && !std::ranges::contains(link.to, from);
        });
    for (const NodeId producer : link.from) {
        if (bypassing[producer] && !std::ranges::contains(link.to, producer)) {
            return ShapeError{
                loopBypassed,
                say("the loop %1 does not lead back: items can reach %2 without passing %3, so its "
                    "queue could grow without bound; lead it to a node that they all pass",
                    nameOf(link), nameOf(flow.node(producer)), nameOf(flow.node(link.to.front()))),
                none, id};
        }
    }
    return {};
}

/// The nodes from which an item of this kind can come to an end.
std::vector<bool> nodesWithWayOut(const Topology& flow, Kind kind) {
    std::vector<bool> hasWayOut(flow.graph().nodes.size());
    for (bool grew = true; grew;) {
        grew = false;
        for (NodeId id = flow.graph().nodeCount() - 1; id >= 0; --id) {
            if (hasWayOut[id]) {
                continue;
            }
            int open = 0;
            int leadingOut = 0;
            for (const LinkId output : flow.wiring(id).outputs) {
                const LinkSpec& link = flow.link(output);
                if (link.fits(kind) && link.weight > 0) {
                    ++open;
                    leadingOut += anyMarked(link.to, hasWayOut) ? 1 : 0;
                }
            }
            if (leadingOut == open || (leadingOut > 0 && flow.node(id).route == Route::one)) {
                hasWayOut[id] = grew = true;
            }
        }
    }
    return hasWayOut;
}

void checkWayOut(const Topology& flow, Kind kind, std::vector<ShapeError>& errors) {
    const auto hasWayOut = nodesWithWayOut(flow, kind);
    const auto visited = flow.nodesVisitedBy(kind);
    for (LinkId id = 0; id < flow.graph().linkCount(); ++id) {
        const LinkSpec& link = flow.link(id);
        if (link.loop && link.maxPasses == unlimited && link.fits(kind) &&
            anyMarked(link.from, visited) && !anyMarked(link.to, hasWayOut) &&
            !std::ranges::contains(errors, id, &ShapeError::link)) {
            errors.push_back({noWayOut,
                              kind == none ? say("items have no way out of the loop %1; add a link "
                                                 "by which they can leave",
                                                 nameOf(link))
                                           : say("items of kind \"%1\" have no way out of the loop "
                                                 "%2; add a link by which they can leave",
                                                 flow.graph().kinds[kind], nameOf(link)),
                              none, id});
        }
    }
}

Finding checkSplitInLoop(const Topology& flow, LinkId id) {
    const LinkSpec& link = flow.link(id);
    if (!link.loop) {
        return {};
    }
    const auto inLoop = reachWithoutLoops(flow, link.to, Direction::downstream);
    const auto unjoined = flow.reach(link.from, Direction::upstream, [&](NodeId from, LinkId by) {
        return !flow.link(by).loop && !flow.node(from).joins();
    });
    for (NodeId node = 0; node < flow.graph().nodeCount(); ++node) {
        const bool failsBeforeSplitting = link.onError && std::ranges::contains(link.from, node);
        if (inLoop[node] && unjoined[node] && isSplit(flow, node) && !failsBeforeSplitting) {
            return ShapeError{
                splitInLoop,
                say("the parts that %1 splits off can go round the loop %2 and multiply",
                    nameOf(flow.node(node)), nameOf(link)),
                none, id};
        }
    }
    return {};
}

Finding checkJoin(const Topology& flow, NodeId id) {
    if (!flow.node(id).joins()) {
        return {};
    }
    const std::string join = nameOf(flow.node(id));
    const auto& inputs = flow.wiring(id).inputs;
    if (inputs.size() < 2) {
        return ShapeError{
            joinOfOne,
            say("the join %1 needs a link of its own from each of two or more branches", join), id};
    }
    std::vector<bool> feedsAll(flow.graph().nodes.size(), true);
    for (const LinkId input : inputs) {
        const LinkSpec& link = flow.link(input);
        if (link.to.size() > 1) {
            return ShapeError{joinShares,
                              say("the join %1 shares %2 with another consumer, which could take a "
                                  "part that it needs; give each its own link",
                                  join, nameOf(link)),
                              id};
        }
        const auto feeds = reachWithoutLoops(flow, link.from, Direction::upstream);
        std::transform(feeds.begin(), feeds.end(), feedsAll.begin(), feedsAll.begin(),
                       std::logical_and{});
    }
    const auto leadsHere = reachWithoutLoops(flow, {id}, Direction::upstream);
    for (NodeId node = 0; node < flow.graph().nodeCount(); ++node) {
        const auto isBranch = [&](LinkId output) {
            return anyMarked(flow.link(output).to, leadsHere);
        };
        if (feedsAll[node] && isSplit(flow, node) &&
            std::ranges::count_if(flow.wiring(node).outputs, isBranch) > 1) {
            return {};
        }
    }
    return ShapeError{
        joinWithoutSplit,
        say("no split feeds all the links of the join %1, so every item would fail", join), id};
}

Finding checkParts(const Topology& flow, NodeId id) {
    if (flow.node(id).parts == 1) {
        return {};
    }
    const auto after = flow.reach({id}, Direction::downstream, [](NodeId, LinkId) { return true; });
    for (NodeId other = 0; other < flow.graph().nodeCount(); ++other) {
        if (other != id && after[other] && flow.node(other).joins()) {
            return ShapeError{
                manyParts,
                say("%1 makes several parts of an item, which the join %2 could not tell apart",
                    nameOf(flow.node(id)), nameOf(flow.node(other))),
                id};
        }
    }
    for (const LinkSpec& link : flow.graph().links) {
        // A job that fails has made no parts yet.
        const bool onlyFails = link.onError && link.from == std::vector{id};
        if (link.loop && !onlyFails && anyMarked(link.from, after) &&
            reachWithoutLoops(flow, link.to, Direction::downstream)[id]) {
            return ShapeError{manyParts,
                              say("the parts that %1 makes can go round the loop %2 and multiply",
                                  nameOf(flow.node(id)), nameOf(link)),
                              id};
        }
    }
    return {};
}

Finding checkPair(const Topology& flow, NodeId id) {
    const NodeSpec& node = flow.node(id);
    const auto& inputs = flow.wiring(id).inputs;
    const auto refusal = [&](const char* english, const std::string& other = {}) {
        return ShapeError{badPair, say(english, nameOf(node), other), id};
    };
    if (node.join != Join::pair) {
        return {};
    }
    if (inputs.size() < 2 ||
        std::ranges::any_of(inputs, [&](LinkId input) { return flow.link(input).to.size() > 1; })) {
        return refusal(
            sayLater("%1 pairs products, so it needs two or more links that lead only to it"));
    }
    if (flow.graph().maxInFlight != unlimited) {
        return refusal(sayLater("%1 pairs products, so max_in_flight could leave it waiting for a "
                                "partner that may never start"));
    }
    if (node.batch > 1) {
        return refusal(
            sayLater("%1 cannot both pair products and take batches; give each its own node"));
    }
    std::vector<bool> feeds(flow.graph().nodes.size());
    for (const LinkId input : inputs) {
        for (const NodeId feeder : flow.feedersOf(input)) {
            if (feeds[feeder]) {
                return refusal(
                    sayLater("%1 pairs independent streams, but %2 feeds two of its links"),
                    nameOf(flow.node(feeder)));
            }
            feeds[feeder] = true;
        }
    }
    return {};
}

Finding checkSharedTrays(const Topology& flow, NodeId id) {
    std::vector<LinkId> shared;
    std::ranges::copy_if(flow.wiring(id).kanbanOutputs, std::back_inserter(shared),
                         [&](LinkId link) { return flow.link(link).from.size() > 1; });
    std::ranges::stable_sort(shared, {}, [&](LinkId link) { return flow.link(link).from.size(); });
    for (std::size_t at = 1; at < shared.size(); ++at) {
        const LinkSpec& smaller = flow.link(shared[at - 1]);
        const LinkSpec& larger = flow.link(shared[at]);
        if (!std::ranges::includes(std::set(larger.from.begin(), larger.from.end()),
                                   std::set(smaller.from.begin(), smaller.from.end()))) {
            return ShapeError{sharedTrays,
                              say("%1 needs trays of the shared links %2 and %3 at once, and could "
                                  "starve; give it a link of its own in place of one",
                                  nameOf(flow.node(id)), nameOf(smaller), nameOf(larger)),
                              id};
        }
    }
    return {};
}

} // namespace

std::vector<ShapeError> shapeErrorsOf(const Topology& topology) {
    const Graph& graph = topology.graph();
    std::vector<ShapeError> errors;
    const auto checkEach = [&](auto check, std::int32_t count) {
        for (std::int32_t id = 0; id < count; ++id) {
            if (Finding finding = check(topology, id)) {
                errors.push_back(std::move(*finding));
            }
        }
    };
    for (const auto check : {checkLink, checkCycle, checkLoopLeadsBack, checkSplitInLoop}) {
        checkEach(check, graph.linkCount());
    }
    for (const auto check : {checkArrival, checkJoin, checkParts, checkPair, checkSharedTrays}) {
        checkEach(check, graph.nodeCount());
    }
    if (topology.sources().empty() && std::ranges::none_of(graph.links, [](const LinkSpec& link) {
            return link.prefilled > 0;
        })) {
        errors.push_back({noSource, say("nothing starts an item")});
    }
    for (Kind kind = none;
         kind < std::ssize(graph.kinds) && std::ranges::any_of(graph.links, &LinkSpec::loop);
         ++kind) {
        checkWayOut(topology, kind, errors);
    }
    return errors;
}

} // namespace kanbanflow
