#include "analysis/traffic.h"

#include "analysis/queues.h"

#include <cmath>
#include <ranges>
#include <utility>

namespace kanbanflow {
namespace {

/// Rounds of all the nodes, times their number.
constexpr int mostSteps = 2'500'000;

/// The least time for which a job holds a product's tray.
double secondsHeldAt(const Scenario& scenario, NodeId node, Kind kind) {
    const WorkModel& model = scenario.models[node];
    return (model.time.values.empty() ? model.meanTimes().front()
                                      : model.time.of(kind) + model.timePerItem) /
           oneSecond;
}

/// A fork's time for one product, when its batches are full.
double secondsAt(const Scenario& scenario, NodeId node, Kind kind) {
    const double each = scenario.models[node].timePerItem / oneSecond;
    const double held = secondsHeldAt(scenario, node, kind);
    return scenario.graph.nodes[node].batch == 1
               ? held
               : ((held - each) / scenario.graph.nodes[node].batch) + each;
}

bool makesSeveralParts(const NodeSpec& node) { return node.route == Route::all || node.parts > 1; }

/// Which parts of a split survive, who gives up waiting, or what a procedure does, is beyond
/// the equations.
bool hasEquations(const Scenario& scenario, const Topology& topology) {
    const Graph& graph = scenario.graph;
    bool splits = false;
    bool loses = std::ranges::any_of(
        graph.links, [](const LinkSpec& link) { return !link.when.empty() || link.weight == 0; });
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const bool branches = topology.wiring(id).outputs.size() > 1;
        splits = splits || (branches && graph.nodes[id].route == Route::all) ||
                 graph.nodes[id].parts > 1;
        loses = loses || scenario.models[id].failureRate > 0 ||
                (branches && graph.nodes[id].route == Route::one);
    }
    const bool dependsOnHistory = std::ranges::contains(graph.nodes, Join::pair, &NodeSpec::join) ||
                                  std::ranges::any_of(graph.links, [](const LinkSpec& link) {
                                      return link.mayLose() || link.maxPasses != unlimited;
                                  });
    return !scenario.procedure && !(splits && loses) && !dependsOnHistory;
}

bool takeFromNoOtherLink(const LinkSpec& link, const Topology& topology) {
    return std::ranges::all_of(
        link.to, [&](NodeId id) { return topology.linksAt(id, Direction::upstream).size() == 1; });
}

/// Whether it makes no difference to the rest of the flow which consumer takes a product.
bool areInterchangeable(const LinkSpec& link, const Scenario& scenario, const Topology& topology) {
    const NodeId first = link.to.front();
    return link.to.size() == 1 ||
           (takeFromNoOtherLink(link, topology) && std::ranges::all_of(link.to, [&](NodeId id) {
                return topology.linksAt(id, Direction::downstream) ==
                           topology.linksAt(first, Direction::downstream) &&
                       topology.node(id).route == topology.node(first).route &&
                       topology.node(id).work == topology.node(first).work &&
                       scenario.models[id].failureRate == scenario.models[first].failureRate &&
                       scenario.models[id].time.values.empty();
            }));
}

bool sourcesCompete(const Topology& topology) {
    const std::vector<NodeId> sources = activeSources(topology);
    return sources.size() > 1 && std::ranges::any_of(sources, [&](NodeId id) {
               return topology.node(id).work != Work::arrival ||
                      topology.node(id).items != unlimited;
           });
}

double speedOf(NodeId id, const Scenario& scenario) {
    const NodeSpec& node = scenario.graph.nodes[id];
    return std::max(0, node.maxForks - node.stalled) /
           std::max(1e-12, secondsAt(scenario, id, none));
}

/// `counts` may be null. Otherwise they settle what depends on the load: how much each source
/// starts, and which consumer of a shared link takes how much.
class Equations {
public:
    Equations(const Scenario& scenario, const Topology& topology, const JobCounts* counts)
        : scenario_(scenario), topology_(topology), graph_(scenario.graph), counts_(counts),
          compete_(sourcesCompete(topology)),
          traffic_{std::vector<Traffic::Node>(graph_.nodes.size()),
                   std::vector<Traffic::Link>(graph_.links.size())} {
        for (const LinkSpec& link : graph_.links) {
            takers_.push_back(sharesOfConsumers(link));
        }
    }

    std::optional<Traffic> solve() {
        for (Kind kind = none; kind < std::ssize(graph_.kinds); ++kind) {
            if (!addKind(kind)) {
                return {};
            }
        }
        const bool splits = std::ranges::any_of(graph_.nodes, makesSeveralParts);
        const double completed = splits && !anyLoss_ ? started_ : completed_;
        if (completed <= 0 || !std::isfinite(completed)) {
            return {};
        }
        for (Traffic::Node& node : traffic_.nodes) {
            node = {node.visits / completed, node.demand / completed};
        }
        for (Traffic::Link& link : traffic_.links) {
            link = {link.products / completed, link.byProducers / completed,
                    link.unused / completed, link.byConsumers / completed};
        }
        for (Traffic::Jobs& jobs : traffic_.jobs) {
            jobs.visits /= completed;
        }
        traffic_.started = started_ / completed;
        return traffic_;
    }

private:
    struct Way {
        LinkId link;
        /// Of the node's jobs, those whose product goes this way.
        double share;
    };

    std::vector<double> sharesOfConsumers(const LinkSpec& link) const {
        // Consumers that are the limit share the work by their speeds.
        const bool bySpeed =
            counts_ == nullptr || areInterchangeable(link, scenario_, topology_) ||
            std::ranges::all_of(link.to, [&](NodeId id) { return counts_->jobs[id] == 0; });
        std::vector<double> shares;
        for (const NodeId id : link.to) {
            shares.push_back(bySpeed ? speedOf(id, scenario_) : jobsFrom(link, id));
        }
        const double total = std::ranges::fold_left(shares, 0.0, std::plus{});
        std::ranges::for_each(shares, [&](double& share) {
            share = total > 0 ? share / total : 1.0 / static_cast<double>(shares.size());
        });
        return shares;
    }

    /// Exact unless the node shares a second link.
    double jobsFrom(const LinkSpec& shared, NodeId id) const {
        double jobs = counts_->jobs[id];
        for (const LinkId other : topology_.linksAt(id, Direction::upstream)) {
            const LinkSpec& link = graph_.links[other];
            jobs -=
                &link == &shared ? 0 : counts_->taken[other] / static_cast<double>(link.to.size());
        }
        return std::max(0.0, jobs);
    }

    double admittedAt(NodeId source) const {
        const bool turnsAway =
            graph_.nodes[source].work == Work::arrival && graph_.maxInFlight != unlimited;
        return counts_->jobs[source] - (turnsAway ? counts_->dropped[source] : 0);
    }

    double startsAt(NodeId id, Kind kind) const {
        const NodeSpec& node = graph_.nodes[id];
        if (!topology_.wiring(id).isSource() || node.items == 0) {
            return 0;
        }
        double total = 0;
        double own = 0;
        for (const KindShare& share : node.kinds.empty() ? std::vector<KindShare>(1) : node.kinds) {
            total += share.weight;
            own += share.kind == kind ? share.weight : 0;
        }
        const double rate = compete_ ? admittedAt(id)
                            : topology_.sources().size() > 1 && node.work == Work::arrival
                                ? node.maxForks / secondsAt(scenario_, id, kind)
                                : 1;
        return own > 0 ? rate * own / total : 0;
    }

    /// The links on which a job of this kind claims a tray, or would if they were kanban.
    std::vector<Way> waysFrom(NodeId id, Kind kind) const {
        const Wiring& wiring = topology_.wiring(id);
        const double failures = scenario_.models[id].failureRate;
        std::vector<Way> ways;
        double total = 0;
        for (const LinkId output : wiring.outputs) {
            if (const LinkSpec& link = graph_.links[output]; link.fits(kind) && link.weight > 0) {
                ways.push_back({output, link.weight});
                total += link.weight;
            }
        }
        for (Way& way : ways) {
            way.share = graph_.nodes[id].parts * (1 - failures) *
                        (graph_.nodes[id].route == Route::all ? 1 : way.share / total);
        }
        if (wiring.errorLink != none) {
            ways.push_back({wiring.errorLink, failures});
        }
        return ways;
    }

    /// A join makes one job of a product from each of its links.
    double jobsPerProduct(LinkId id) const {
        const LinkSpec& link = graph_.links[id];
        const NodeId consumer = link.to.front();
        return graph_.nodes[consumer].joins() && !link.loop
                   ? 1.0 / static_cast<double>(topology_.wiring(consumer).inputs.size())
                   : 1;
    }

    bool addKind(Kind kind) {
        std::vector<std::vector<Way>> ways;
        std::vector<double> arriving;
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            ways.push_back(waysFrom(id, kind));
            started_ += arriving.emplace_back(startsAt(id, kind));
        }
        const std::vector<Traffic::Node> before = traffic_.nodes;
        // Passes the items on until next to none are left going round.
        for (int iteration = 0; std::ranges::max(arriving) > 1e-13 * started_; ++iteration) {
            if (iteration == mostSteps / graph_.nodeCount()) {
                return false;
            }
            for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
                if (arriving[id] > 0) {
                    visit(id, kind, std::exchange(arriving[id], 0), ways[id], arriving);
                }
            }
        }
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            if (const double visits = traffic_.nodes[id].visits - before[id].visits; visits > 0) {
                traffic_.jobs.push_back({id, visits, secondsAt(scenario_, id, kind)});
            }
        }
        return true;
    }

    void visit(NodeId id, Kind kind, double jobs, const std::vector<Way>& ways,
               std::vector<double>& arriving) {
        const double time = jobs * secondsAt(scenario_, id, kind);
        traffic_.nodes[id].visits += jobs;
        traffic_.nodes[id].demand += time;
        anyLoss_ = anyLoss_ || scenario_.models[id].failureRate > 0;
        if (const Wiring& wiring = topology_.wiring(id);
            wiring.isSink() && !wiring.onlyAfterError) {
            completed_ += jobs * (1 - scenario_.models[id].failureRate);
        }
        for (const Way& way : ways) {

            Traffic::Link& link = traffic_.links[way.link];
            link.products += jobs * way.share;
            const double held = jobs * secondsHeldAt(scenario_, id, kind);
            link.byProducers += held;
            link.unused += held * std::max(0.0, 1 - way.share);
            for (const auto& [consumer, taken] :
                 std::views::zip(graph_.links[way.link].to, takers_[way.link])) {
                const double products = jobs * way.share * taken;
                // Only the last part to reach a join keeps its tray, and theory cannot say which
                // that is.
                link.byConsumers += jobsPerProduct(way.link) == 1
                                        ? products * secondsHeldAt(scenario_, consumer, kind)
                                        : 0;
                arriving[consumer] += products * jobsPerProduct(way.link);
            }
        }
    }

    const Scenario& scenario_;
    const Topology& topology_;
    const Graph& graph_;
    const JobCounts* counts_;
    bool compete_;
    Traffic traffic_;
    /// By link: the share that each consumer takes.
    std::vector<std::vector<double>> takers_;
    double started_ = 0;
    double completed_ = 0;
    bool anyLoss_ = false;
};

/// Nodes that take work from one another would share it by their speeds, if they were the limit.
void shareOutBySpeed(const std::vector<NodeId>& group, const Graph& graph, Traffic& traffic) {
    const auto measuredSpeed = [&](NodeId id) {
        return std::max(0, graph.nodes[id].maxForks - graph.nodes[id].stalled) *
               traffic.nodes[id].visits / traffic.nodes[id].demand;
    };
    double visits = 0;
    double speed = 0;
    for (const NodeId id : group) {
        visits += traffic.nodes[id].visits;
        speed += measuredSpeed(id);
    }
    for (const NodeId id : std::isnormal(speed) ? group : std::vector<NodeId>{}) {
        Traffic::Node& node = traffic.nodes[id];
        const double share = visits * measuredSpeed(id) / speed;
        node = {share, share * node.demand / node.visits};
    }
}

Traffic withWorkSharedBySpeed(Traffic traffic, const Topology& topology) {
    const Graph& graph = topology.graph();
    for (const LinkSpec& link : graph.links) {
        if (takeFromNoOtherLink(link, topology)) {
            shareOutBySpeed(link.to, graph, traffic);
        }
    }
    // Arrivals, and sources that stop, have shares of their own.
    std::vector<NodeId> sources = activeSources(topology);
    std::erase_if(sources, [&](NodeId id) {
        return graph.nodes[id].work == Work::arrival || graph.nodes[id].items != unlimited;
    });
    shareOutBySpeed(sources, graph, traffic);
    return traffic;
}

} // namespace

std::optional<Traffic> trafficInTheory(const Scenario& scenario, const Topology& topology) {
    const bool isKnown = hasEquations(scenario, topology) && !sourcesCompete(topology) &&
                         std::ranges::all_of(scenario.graph.links, [&](const LinkSpec& link) {
                             return areInterchangeable(link, scenario, topology);
                         });
    return isKnown ? Equations(scenario, topology, nullptr).solve() : std::nullopt;
}

std::optional<Traffic> trafficWithSharesOf(const JobCounts& counts, const Scenario& scenario,
                                           const Topology& topology) {
    auto traffic = hasEquations(scenario, topology) ? Equations(scenario, topology, &counts).solve()
                                                    : std::nullopt;
    if (!traffic) {
        return {};
    }
    traffic->basis = Traffic::Basis::sharesCounted;
    return withWorkSharedBySpeed(std::move(*traffic), topology);
}

void JobCounts::add(const JobCounts& other, double times) {
    started += times * other.started;
    completed += times * other.completed;
    for (const auto list : {&JobCounts::jobs, &JobCounts::seconds, &JobCounts::dropped,
                            &JobCounts::taken, &JobCounts::lost}) {
        (this->*list).resize((other.*list).size());
        for (auto&& [own, more] : std::views::zip(this->*list, other.*list)) {
            own += times * more;
        }
    }
}

Traffic trafficInRun(const Scenario& scenario, const JobCounts& counts) {
    const Graph& graph = scenario.graph;
    const double completed = std::max(1.0, counts.completed);
    Traffic traffic{.started = std::max(1.0, counts.started) / completed,
                    .basis = Traffic::Basis::allCounted};
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        const double visits = counts.jobs[id] / completed;
        const double demand = scenario.models[id].time.values.empty()
                                  ? visits * secondsAt(scenario, id, none)
                                  : counts.seconds[id] / completed;
        traffic.nodes.push_back({visits, demand});
        if (visits > 0) {
            traffic.jobs.push_back({id, visits, demand / visits});
        }
    }
    const auto sumOf = [&](const std::vector<NodeId>& ids) {
        Traffic::Node sum{1e-300, 0};
        for (const NodeId id : ids) {
            // Each product of a batch holds its tray for the whole job.
            const double batching =
                graph.nodes[id].batch > 1 && secondsAt(scenario, id, none) > 0
                    ? secondsHeldAt(scenario, id, none) / secondsAt(scenario, id, none)
                    : 1;
            sum = {sum.visits + traffic.nodes[id].visits,
                   sum.demand + (batching * traffic.nodes[id].demand)};
        }
        return sum;
    };
    for (LinkId id = 0; id < graph.linkCount(); ++id) {
        const LinkSpec& link = graph.links[id];
        const double products = counts.taken[id] / completed;
        const Traffic::Node producers = sumOf(link.from);
        const Traffic::Node consumers = sumOf(link.to);
        const double used = producers.demand * std::min(1.0, products / producers.visits);
        const double claimed = link.when.empty() && link.weight > 0 ? producers.demand : used;
        traffic.links.push_back({products, claimed,
                                 graph.nodes[link.to.front()].joins() ? 0 : claimed - used,
                                 products * consumers.demand / consumers.visits});
    }
    return withWorkSharedBySpeed(std::move(traffic), Topology(graph));
}

} // namespace kanbanflow
