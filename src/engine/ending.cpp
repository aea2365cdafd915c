#include "engine/ending.h"

#include "engine/text.h"
#include "names.h"

namespace kanbanflow {
namespace {

constexpr std::size_t mostSentences = 8;

struct Brake {
    Setting release;
    std::string sentence;
};

/// The limits of 0 and the hung forks.
std::vector<Brake> brakesOn(const Rules& rules) {
    const Graph& graph = rules.graph();
    std::vector<Brake> brakes;
    for (LinkId id = 0; id < graph.linkCount(); ++id) {
        if (graph.links[id].policy == Policy::kanban && rules.link(id).limit == 0) {
            brakes.push_back({{Knob::trays, id, rules.link(id).trays + 1.0},
                              say("%1 has WIP 0.", nameOf(graph.links[id]))});
        }
    }
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const NodeState& node = rules.node(id);
        if (node.maxForks == 0) {
            brakes.push_back({{Knob::maxForks, id, node.jobs + 1.0},
                              say("%1 has maxForks 0.", nameOf(graph.nodes[id]))});
        }
        if (!node.hung.empty()) {
            brakes.push_back({{Knob::stalled, id, 0},
                              say(node.hung.size() == 1 ? sayLater("%1 has %2 stalled fork.")
                                                        : sayLater("%1 has %2 stalled forks."),
                                  nameOf(graph.nodes[id]), node.hung.size())});
        }
    }
    for (const NodeSpec& node : graph.nodes) {
        for (const Use use : node.uses) {
            if (use.units > rules.poolSize(use.pool)) {
                brakes.push_back({{Knob::poolSize, use.pool, limits::unitsPerPool},
                                  say("%1 needs %2 of %3, which has %4.", nameOf(node), use.units,
                                      nameOf(graph.pools[use.pool]), rules.poolSize(use.pool))});
            }
        }
    }
    if (rules.threadLimit() == 0) {
        brakes.push_back({{Knob::threads, none, noLimit}, say("The pool has 0 threads.")});
    }
    if (rules.maxInFlight() == 0) {
        brakes.push_back({{Knob::maxInFlight, none, noLimit}, say("max_in_flight is 0.")});
    }
    return brakes;
}

bool movesWithout(const std::vector<Brake>& brakes, const Rules& rules) {
    if (brakes.empty()) {
        return false;
    }
    Rules freed = rules;
    for (const Brake& brake : brakes) {
        if (brake.release.knob == Knob::stalled) {
            return true;
        }
        freed.apply(brake.release);
    }
    return freed.start() != nullptr || freed.dropOverdue();
}

/// The link on which each node lacks a tray or room, or none.
std::vector<LinkId> linksWaitedFor(const Rules& rules) {
    std::vector<LinkId> links(rules.graph().nodes.size(), none);
    for (NodeId id = 0; id < rules.graph().nodeCount(); ++id) {
        if (const Prospect next = rules.prospect(id); next.obstacle == Obstacle::noTray) {
            links[id] = next.link;
        }
    }
    for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
        for (const Offer& offer : rules.link(id).line) {
            links[rules.job(offer.job).node] = id;
        }
    }
    return links;
}

std::vector<Wait> circleOfWaiting(const Graph& graph, const std::vector<LinkId>& waitedFor) {
    for (NodeId first = 0; first < graph.nodeCount(); ++first) {
        std::vector<Wait> chain;
        for (NodeId at = first; waitedFor[at] != none; at = chain.back().on) {
            if (const auto again = std::ranges::find(chain, at, &Wait::node);
                again != chain.end()) {
                return {again, chain.end()};
            }
            const auto& consumers = graph.links[waitedFor[at]].to;
            const auto stuck =
                std::ranges::find_if(consumers, [&](NodeId id) { return waitedFor[id] != none; });
            chain.push_back(
                {at, waitedFor[at], stuck != consumers.end() ? *stuck : consumers.front()});
        }
    }
    return {};
}

std::string waitsForLink(const Graph& graph, NodeId node, LinkId link) {
    return say(graph.links[link].policy == Policy::kanban
                   ? sayLater("%1 waits for an empty tray on %2.")
                   : sayLater("%1 waits for room on %2."),
               nameOf(graph.nodes[node]), nameOf(graph.links[link]));
}

std::string waitsInCircle(const Graph& graph, const Wait& wait) {
    return say(graph.links[wait.link].policy == Policy::kanban
                   ? sayLater("%1 waits for an empty tray on %2, which only %3 can free.")
                   : sayLater("%1 waits for room on %2, which only %3 can free."),
               nameOf(graph.nodes[wait.node]), nameOf(graph.links[wait.link]),
               nameOf(graph.nodes[wait.on]));
}

std::vector<std::string> allWaits(const Rules& rules, const std::vector<LinkId>& waitedFor) {
    const Graph& graph = rules.graph();
    std::vector<std::string> sentences;
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const Obstacle obstacle = rules.prospect(id).obstacle;
        if (waitedFor[id] != none) {
            sentences.push_back(waitsForLink(graph, id, waitedFor[id]));
        } else if (obstacle == Obstacle::noThread) {
            sentences.push_back(say("%1 waits for a thread.", nameOf(graph.nodes[id])));
        } else if (obstacle == Obstacle::noUnits) {
            sentences.push_back(say("%1 waits for %2.", nameOf(graph.nodes[id]),
                                    nameOf(graph.pools[rules.prospect(id).pool])));
        } else if (obstacle == Obstacle::maxInFlight) {
            sentences.push_back(say("%1 waits for an item to end.", nameOf(graph.nodes[id])));
        }
    }
    return sentences;
}

std::string paragraphOf(const std::vector<std::string>& sentences) {
    std::string text;
    for (std::size_t at = 0; at < std::min(sentences.size(), mostSentences); ++at) {
        text += (at > 0 ? " " : "") + sentences[at];
    }
    if (sentences.size() > mostSentences) {
        text += ' ' + say("And %1 more.", sentences.size() - mostSentences);
    }
    return text;
}

/// Halted if there are brakes, and in deadlock otherwise.
Ending stopOf(const Rules& rules, const std::vector<Brake>& brakes,
              const std::vector<LinkId>& waitedFor) {
    const Graph& graph = rules.graph();
    Ending ending{brakes.empty() ? End::deadlock : End::halted};
    std::vector<std::string> sentences;
    std::ranges::transform(brakes, std::back_inserter(sentences), &Brake::sentence);
    std::size_t causes = 1;
    while (causes < brakes.size() && brakes[causes].release.target == none) {
        ++causes;
    }
    if (brakes.empty()) {
        ending.circle = circleOfWaiting(graph, waitedFor);
    }
    for (const Wait& wait : ending.circle) {
        sentences.push_back(waitsInCircle(graph, wait));
    }
    if (ending.circle.empty()) {
        sentences.append_range(allWaits(rules, waitedFor));
    }
    ending.reason = paragraphOf(sentences);
    sentences.resize(causes);
    ending.cause = paragraphOf(sentences);
    return ending;
}

} // namespace

Ending endingOf(const Rules& rules) {
    if (rules.anyWorking() || (rules.keepsTime() && rules.nextTimer() != never)) {
        return {};
    }
    if (rules.done()) {
        return {End::done};
    }
    const std::vector<Brake> brakes = brakesOn(rules);
    return stopOf(rules, movesWithout(brakes, rules) ? brakes : std::vector<Brake>{},
                  linksWaitedFor(rules));
}

Ending standstillOf(const Rules& rules, const std::vector<bool>& resting) {
    const Graph& graph = rules.graph();
    const auto rests = [&](NodeId id) { return resting[id] && rules.node(id).working == 0; };
    const auto hasWork = [&](NodeId id) {
        return rules.node(id).products > 0 || rules.node(id).itemsLeft > 0 ||
               rules.node(id).jobs > 0;
    };
    std::vector<LinkId> waitedFor = linksWaitedFor(rules);
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        if (LinkId& link = waitedFor[id];
            link != none &&
            !(std::ranges::all_of(graph.links[link].from, rests) &&
              (rules.link(link).limit == 0 || std::ranges::all_of(graph.links[link].to, rests)))) {
            link = none;
        }
    }
    std::vector<Brake> brakes = brakesOn(rules);
    std::erase_if(brakes, [&](const Brake& brake) {
        const std::int32_t id = brake.release.target;
        return id != none && brake.release.knob != Knob::poolSize &&
               !(brake.release.knob == Knob::trays ? std::ranges::contains(waitedFor, id)
                                                   : rests(id) && hasWork(id));
    });
    return brakes.empty() && circleOfWaiting(graph, waitedFor).empty()
               ? Ending{}
               : stopOf(rules, brakes, waitedFor);
}

Ending endingOf(const Run& run) {
    if (!run.fault().empty()) {
        return {.end = End::fault, .reason = run.fault(), .cause = run.fault()};
    }
    return run.isAtRest() ? endingOf(run.rules()) : Ending{};
}

} // namespace kanbanflow
