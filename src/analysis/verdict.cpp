#include "analysis/verdict.h"

#include "base/quantity.h"
#include "base/suggestion.h"

#include "engine/text.h"

#include <ranges>

namespace kanbanflow {
namespace {

using enum Bound::Type;

/// Below this share of its ceiling, a flow loses more to waiting than to any one resource.
constexpr double leastShareOfCeiling = 0.85;

bool isArrivals(const Bound& bound) { return bound.type == arrivals; }

/// A verdict adds its own, and a translation may have none or one of several bytes.
std::string withoutFullStop(std::string_view text) {
    for (const std::string_view stop : {".", "。"}) {
        text.remove_suffix(text.ends_with(stop) ? stop.size() : 0);
    }
    return std::string(text);
}

/// Words the verdict on one flow.
class Judge {
public:
    Judge(const Scenario& scenario, Estimate estimate, const Effort& effort)
        : scenario_(scenario), graph_(scenario.graph), effort_(effort),
          verdict_{.estimate = std::move(estimate)}, now_(verdict_.estimate) {}

    Verdict judge() {
        measureHeadroom();
        if (now_.ending.end != End::running || now_.standstill.end != End::running ||
            (now_.passedOver.empty() && ((now_.throughput.value == 0 && !now_.unstable) ||
                                         (now_.bounds.empty() && !now_.totalTime)))) {
            sayStopped();
            return verdict_;
        }
        verdict_.bottleneck = tightest(now_.bounds);
        const bool turnsAway = now_.turnedAway >= tieMargin;
        if (turnsAway && verdict_.headroom > 0) {
            verdict_.headroom = 0;
        }
        if (!now_.passedOver.empty()) {
            sayPassedOver();
        } else if (now_.load && !now_.isSurelyStable()) {
            sayOverloaded(*now_.load);
        } else if (now_.bounds.empty()) {
            conclude(Verdict::Type::balanced, say("No limit"), say("No work takes any time"),
                     say("no work takes any time"));
        } else if (now_.isLongRun && (now_.throughput.high < leastShareOfCeiling * now_.ceiling() ||
                                      (turnsAway && isArrivals(now_.bounds.front())))) {
            sayWaiting();
        } else {
            sayLimit();
            addNextLimit();
            addCostOfVariability();
        }
        if (verdict_.type != Verdict::Type::unstable && now_.passedOver.empty()) {
            sayRush();
            sayLosses();
        }
        if (turnsAway) {
            add(say("%1 of arrivals are turned away at max_in_flight",
                    formatPercent(now_.turnedAway)));
        }
        addWhatElseHappens();

        return verdict_;
    }

private:
    template <class Rate>
    std::string rate(const Rate& perSecond) const {
        return formatRate(perSecond, scenario_.rateBasis());
    }

    std::string listOf(const std::vector<Bound>& bounds) const {
        return inWords(mapped(bounds, [&](const Bound& bound) { return describe(bound, graph_); }));
    }

    std::string namesOf(const std::vector<NodeId>& nodes) const {
        return inWords(mapped(nodes, [&](NodeId id) { return inQuotes(graph_.nodes[id].name); }));
    }

    std::string items(double perSecond) const { return rateInWords(perSecond, scenario_); }

    void conclude(Verdict::Type type, std::string headline, std::string gist, std::string reason) {
        verdict_.type = type;
        verdict_.headline = std::move(headline);
        verdict_.gist = std::move(gist);
        add(std::move(reason));
    }

    void add(std::string clause) { verdict_.reasons.push_back(std::move(clause)); }

    void sayStopped() {
        const std::array whole{sayLater("No item completes"), sayLater("Nothing flows"),
                               sayLater("The flow comes to a halt"),
                               sayLater("The flow ends in deadlock"),
                               sayLater("The flow cannot be measured")};
        const auto clause = [](const std::string& text) {
            return text.empty() ? say("every item fails, or no source has any")
                                : withoutFullStop(text);
        };
        const Ending& ending = now_.ending.end != End::running ? now_.ending : now_.standstill;
        const char* part = ending.end == End::deadlock
                               ? sayLater("A part of the flow is in deadlock")
                               : sayLater("A part of the flow is halted");
        conclude(Verdict::Type::stopped,
                 say(now_.throughput.value > 0 && ending.end != End::running
                         ? part
                         : whole.at(static_cast<std::size_t>(ending.end))),
                 capitalised(clause(ending.cause)), clause(ending.reason));
        if (now_.throughput.value > 0) {
            add(say("the rest completes %1", rate(now_.throughput)));
        }
        std::ranges::copy_if(now_.bounds, std::back_inserter(verdict_.bottleneck),
                             [](const Bound& bound) { return bound.units == 0; });
    }

    void sayPassedOver() {
        conclude(
            Verdict::Type::limited,
            say(now_.passedOver.size() == 1 ? sayLater("%1 never runs") : sayLater("%1 never run"),
                namesOf(now_.passedOver)),
            say("Other nodes always take the tray or the thread first"),
            say("there is work to do, but other nodes always take a tray or a thread first"));
        if (now_.throughput.value > 0) {
            add(say("the rest completes %1", rate(now_.throughput)));
        }
        if (now_.unstable) {
            add(say("a queue grows without end"));
        }
    }
    void measureHeadroom() {
        const auto offered = std::ranges::find_if(now_.bounds, isArrivals);
        const auto capacity = std::ranges::find_if_not(now_.bounds, isArrivals);
        if (offered != now_.bounds.end() && capacity != now_.bounds.end()) {
            verdict_.headroom = now_.load && now_.load->share.value > 0
                                    ? (1 / now_.load->share.value) - 1
                                    : (capacity->perSecond() / offered->perSecond()) - 1;
        }
    }

    void addWhatElseHappens() {
        addUnreachableLimit();
        if (const auto stalled = std::ranges::find_if(
                graph_.nodes, [](const NodeSpec& node) { return node.stalled > 0; });
            stalled != graph_.nodes.end()) {
            add(say("%1 has %2 stalled", inQuotes(stalled->name), stalled->stalled));
        }
        if (!now_.unreached.empty()) {
            add(say("no item reached %1", namesOf(now_.unreached)));
        }
        if (now_.totalTime) {
            add(say("the last item is done after %1", knownDuration(*now_.totalTime)));
        }
    }

    /// The tightest resources but arrivals, and what the first of them allows.
    std::vector<Bound> servers() const {
        std::vector<Bound> bounds = now_.bounds;
        std::erase_if(bounds, isArrivals);
        return tightest(bounds);
    }

    /// A flow that loses much is held back by what it cannot serve, whatever else it keeps up with.
    void sayLosses() {
        const auto worst = std::ranges::max_element(now_.lost);
        if (worst == now_.lost.end() || *worst < 0.005 || servers().empty()) {
            return;
        }
        const LinkSpec& link = graph_.links[worst - now_.lost.begin()];
        if (!link.mayLose()) {
            return;
        }
        const char* how = link.patience == never ? sayLater("%1 of %2 find no room on %3")
                          : link.whenFull == WhenFull::drop
                              ? sayLater("%1 of %2 find no room on %3, or give up waiting")
                              : sayLater("%1 of %2 give up waiting on %3");
        const std::string loss =
            say(how, formatPercent(*worst), scenario_.itemWord(true), inQuotes(link.name));
        if (*worst < tieMargin || std::ranges::none_of(verdict_.bottleneck, isArrivals)) {
            add(loss);
            return;
        }
        verdict_.bottleneck = servers();
        verdict_.headroom = std::min(0.0, verdict_.headroom.value_or(0));
        verdict_.reasons.clear();
        conclude(Verdict::Type::limited,
                 capitalised(say("%1 cannot always keep up", listOf(verdict_.bottleneck))), loss,
                 loss);
        add(say("%1 can do %2, and %3 get through", listOf(verdict_.bottleneck),
                rate(verdict_.bottleneck.front().perSecond()), rate(now_.throughput)));
    }

    /// Names the worst stretch of a schedule.
    void sayRush() {
        const auto model = std::ranges::find_if(
            scenario_.models, [](const WorkModel& any) { return !any.schedule.stretches.empty(); });
        const auto source = static_cast<NodeId>(model - scenario_.models.begin());
        if (model == scenario_.models.end() || servers().empty()) {
            return;
        }
        const Schedule& schedule = model->schedule;
        const auto peak =
            std::ranges::max_element(schedule.stretches, {}, &Schedule::Stretch::rate);
        const double end = schedule.endOf(peak - schedule.stretches.begin());
        // Both in the arrivals of this source.
        const double comes = peak->rate * oneSecond * graph_.nodes[source].maxForks;
        const double canGo = servers().front().perSecond() * now_.traffic.nodes[source].visits;
        const std::string when =
            end == noLimit
                ? say("from %1 on", formatDuration(peak->from))
                : say("from %1 to %2", formatDurationLike(peak->from, end), formatDuration(end));
        const bool losesThem = std::ranges::any_of(graph_.links, &LinkSpec::mayLose);
        const std::string clause =
            losesThem ? say("the busiest time is %1, when %2 arrive", when, rate(comes))
                      : say("%1, %2 arrive, and %3 can do %4", when, rate(comes), listOf(servers()),
                            rate(canGo));
        if (losesThem || comes <= canGo) {
            add(clause);
            return;
        }
        verdict_.bottleneck = servers();
        verdict_.headline = capitalised(say("%1 falls behind %2", listOf(servers()), when));
        verdict_.gist = say("Then %1 come in, and it can do %2", items(comes), items(canGo));
        verdict_.type = Verdict::Type::limited;
        verdict_.reasons = {say("%1 arrive then, and it can do %2", rate(comes), rate(canGo)),
                            say("it catches up afterwards, since the flow gets %1 on average",
                                rate(now_.throughput))};
    }

    /// A source that works cannot start an item while it is busy, so some places may stay empty.
    void addUnreachableLimit() {
        const double most = now_.figures.meanInFlight.value_or(noLimit);
        const auto isBusy = [&](NodeId id) {
            return graph_.nodes[id].work != Work::arrival &&
                   now_.figures.nodes[id].shares.value_or(ForkTime{}).working > 1 - tieMargin;
        };
        const Topology topology(graph_);
        if (graph_.maxInFlight != unlimited && most < asValue(graph_.maxInFlight) - 0.5 &&
            std::ranges::all_of(topology.sources(), isBusy)) {
            add(say("max_in_flight %1 is never reached, since %2 starts an item only when it is "
                    "free; to let items wait for it, put a node with time 0 in front",
                    graph_.maxInFlight, namesOf(topology.sources())));
        }
    }

    void sayArrivals() {
        double perSecond = 0;
        for (const Bound& bound : verdict_.bottleneck) {
            perSecond += bound.perSecond() * now_.traffic.nodes[bound.id].visits;
        }
        const bool loses = now_.ceiling() < perSecond * (1 - tieMargin);
        const std::string rates =
            loses ? say("%1 arrive and %2 complete", rate(perSecond), rate(now_.ceiling()))
                  : say("%1 arrive", rate(perSecond));
        conclude(Verdict::Type::limited, say("The arrival rate is the limit"),
                 say("The flow keeps up with the %1 that come in", items(perSecond)),
                 verdict_.headroom ? say("%1, with headroom for %2 more", rates,
                                         formatPercent(*verdict_.headroom))
                                   : rates);
    }

    /// The tightest resources behind the queue that grows.
    std::vector<Bound> overloadedBy(const Load& load) const {
        const Topology topology(graph_);
        Queues queues(topology);
        if (load.link != none) {
            queues.drains = topology.reach(graph_.links[load.link].to, Direction::downstream,
                                           [](NodeId, LinkId) { return true; });
        }
        std::vector<Bound> bounds = now_.bounds;
        std::erase_if(bounds, [&](const Bound& bound) { return !queues.isBehind(bound, graph_); });
        return tightest(bounds.empty() ? now_.bounds : bounds);
    }

    /// For nodes that hold each other up, so that together they take less than any one could.
    std::string behind(LinkId link) const {
        return say("the nodes behind %1", inQuotes(graph_.links[link].name));
    }

    /// Nodes are spoken of in their own jobs, which may be few of the items or several for each.
    double jobsPerItemAt(const std::vector<Bound>& bounds) const {
        for (const auto& [link, traffic] : std::views::zip(graph_.links, now_.traffic.links)) {
            if (link.to.size() > 1 && std::ranges::all_of(bounds, [&](const Bound& bound) {
                    return bound.isNode() && std::ranges::contains(link.to, bound.id);
                })) {
                return traffic.products;
            }
        }
        return bounds.front().isNode() ? now_.traffic.nodes[bounds.front().id].visits : 1;
    }

    void sayOverloaded(const Load& load) {
        verdict_.bottleneck = overloadedBy(load);
        const double offered =
            load.measuredInflow.value_or(load.offered * jobsPerItemAt(verdict_.bottleneck));
        const Measured allowed = verdict_.bottleneck.front().units == 0
                                     ? Measured{}
                                     : Measured::exactly(offered) / load.share;
        const std::string names =
            load.measuredInflow ? behind(load.link) : listOf(verdict_.bottleneck);
        const std::string tooMuch =
            say("Work comes in faster than %1 can clear it, so a queue grows without end", names);
        if (!load.isCertain) {
            conclude(Verdict::Type::unstable, say("At the limit"),
                     say("About as much comes in as %1 can take", names),
                     say("%1 can take %2, and %3 is offered, which is too close to tell whether a "
                         "queue grows without end",
                         names, rate(allowed), rate(offered)));
        } else if (rate(allowed) == rate(offered)) {
            conclude(Verdict::Type::unstable, say("Unstable"), tooMuch,
                     say("%1 can take no more than the %2 that is offered, so a queue grows "
                         "without end and there is no steady lead time",
                         names, rate(offered)));
        } else {
            conclude(Verdict::Type::unstable, say("Unstable"), tooMuch,
                     say("%1 can take %2, and %3 is offered, so a queue grows without end and "
                         "there is no steady lead time",
                         names, rate(allowed), rate(offered)));
        }
    }

    /// Absent if no node keeps the order.
    std::optional<double> throughputWithoutOrder() const {
        if (std::ranges::none_of(graph_.nodes, &NodeSpec::ordered)) {
            return {};
        }
        Scenario unordered = scenario_;
        std::ranges::for_each(unordered.graph.nodes, [](NodeSpec& node) { node.ordered = false; });
        return estimate(unordered, effort_.plain(effort_.items)).throughput.value;
    }

    void sayWaiting() {
        const auto shortfall = [&](const char* english) {
            return say(english, rate(now_.throughput),
                       formatPercent(now_.throughput.value / now_.ceiling()), rate(now_.ceiling()),
                       listOf(verdict_.bottleneck));
        };
        const Bound& first = verdict_.bottleneck.front();
        const auto needsSeveral = [&](const NodeSpec& node) {
            return std::ranges::any_of(
                node.uses, [&](Use use) { return use.pool == first.id && use.units > 1; });
        };
        if (const auto unordered = throughputWithoutOrder();
            unordered && *unordered > now_.throughput.value / leastShareOfCeiling) {
            conclude(Verdict::Type::variability, say("Keeping order is the limit"),
                     say("Early results wait for late ones, and there is too little room for them"),
                     shortfall(sayLater("the flow gets %1, only %2 of the %3 that %4 could give, "
                                        "because early results wait for late ones")));
            add(say("in any order it would get %1", rate(*unordered)));
        } else if (first.type == pool && std::ranges::any_of(graph_.nodes, needsSeveral)) {
            conclude(Verdict::Type::limited,
                     capitalised(say("%1 is the limit", describe(first, graph_))),
                     say("Its units stand idle while a job waits for all that it needs"),
                     shortfall(sayLater("the flow gets %1, only %2 of the %3 that %4 could give, "
                                        "because units stand idle while a job waits for several")));
        } else if (isRandom(scenario_)) {
            conclude(Verdict::Type::variability, say("Variability is the limit"),
                     say("Job times vary, and there are too few spare trays to keep the others "
                         "busy meanwhile"),
                     shortfall(sayLater("the flow gets %1, only %2 of the %3 that %4 could give, "
                                        "because too little can wait to even it out")));
        } else {
            conclude(Verdict::Type::limited, say("Waiting is the limit"),
                     say("Workers need several things at once, and spend time waiting for them"),
                     shortfall(sayLater("the flow gets %1, only %2 of the %3 that %4 could give, "
                                        "because forks need several things at once")));
        }
    }

    void sayLimit() {
        const auto& tie = verdict_.bottleneck;
        const Bound& first = tie.front();
        const std::string allowed = rate(first.perSecond());
        const auto nodesIn = [](const std::vector<Bound>& bounds) {
            return std::ranges::count(bounds, forks, &Bound::type);
        };
        if (std::ranges::all_of(tie, isArrivals)) {
            sayArrivals();
        } else if (nodesIn(tie) > 1 && nodesIn(tie) == nodesIn(now_.bounds)) {
            conclude(Verdict::Type::balanced, say("Balanced"),
                     say("Each node can do %1", items(first.perSecond())),
                     tie.size() <= mostNames ? say("%1 each allow %2", listOf(tie), allowed)
                                             : say("every node allows %1", allowed));
        } else if (tie.size() > 1) {
            conclude(Verdict::Type::limited, say("A tie"),
                     say("%1 each hold the flow to %2", capitalised(listOf(tie)),
                         items(first.perSecond())),
                     say("%1 hold the flow to %2", listOf(tie), allowed));
        } else {
            const auto [headline, gist, evidence] = limitTextOf(first, scenario_, now_.traffic);
            conclude(Verdict::Type::limited, headline, gist, evidence);
        }
    }

    void addNextLimit() {
        if (const std::size_t tied = verdict_.bottleneck.size(); tied < now_.bounds.size()) {
            const Bound& next = now_.bounds[tied];
            add(say("the next limit is %1, at %2", describe(next, graph_), rate(next.perSecond())));
        }
        if (const Load load = now_.load.value_or(Load{});
            load.measuredInflow && isArrivals(verdict_.bottleneck.front())) {
            add(say("together, %1 can take %2", behind(load.link),
                    rate(Measured::exactly(*load.measuredInflow) / load.share)));
        }
    }

    void addCostOfVariability() {
        if (!now_.isLongRun || now_.totalTime) {
            return;
        }
        if (now_.throughput.relativeMargin() > 2 * tieMargin) {
            add(say("the simulation can only say that the flow gets from %1 to %2",
                    rate(now_.throughput.low), rate(now_.throughput.high)));
            return;
        }
        if (now_.throughput.high < now_.ceiling() * (1 - tieMargin)) {
            verdict_.gist = say("%1, but with the waiting the flow does %2", verdict_.gist,
                                items(roundedBy(now_.throughput.margin(), now_.throughput.value)));
            add(isRandom(scenario_)
                    ? say("variability brings the flow down to %1", rate(now_.throughput))
                    : say("waiting brings the flow down to %1", rate(now_.throughput)));
            return;
        }
        Scenario varied = scenario_;
        for (NodeId id = 0; id < graph_.nodeCount(); ++id) {
            WorkModel& model = varied.models[id];
            if (graph_.nodes[id].work != Work::arrival) {
                if (model.cv > 0 || !model.samples.empty()) {
                    return;
                }
                model.cv = 1;
                model.distribution = Distribution::gamma;
            }
        }
        // Fixed times are more often an assumption than a fact.
        const Estimate random = estimate(varied, effort_.plain(effort_.items));
        if (!random.isSurelyStable()) {
            add(say("widely varying times (cv 1) would make it unstable"));
        } else if (!scenario_.hasArrivals()) {
            const double loss = 1 - (random.throughput.value / now_.throughput.value);
            add(random.throughput.high < now_.throughput.value && loss >= 0.015
                    ? say("widely varying times (cv 1) would cost %1", formatPercent(loss))
                    : say("widely varying times (cv 1) would cost next to no throughput"));
        } else if (now_.leadTime.p95 && random.leadTime.p95) {
            add(say(
                "with widely varying times (cv 1) the slowest items (p95) would take %2, not %1",
                knownDuration(*now_.leadTime.p95), knownDuration(*random.leadTime.p95)));
        }
    }

    const Scenario& scenario_;
    const Graph& graph_;
    const Effort& effort_;
    Verdict verdict_;
    const Estimate& now_;
};

Verdict verdictOnSeparateFlows(const std::vector<Scenario>& flows, Estimate whole,
                               const Effort& effort) {
    Verdict verdict{.type = Verdict::Type::limited,
                    .estimate = std::move(whole),
                    .headline = say("Separate flows")};
    const Effort each{effort.items / std::ssize(flows), effort.stop};
    for (const auto& [flow, estimate] : std::views::zip(flows, verdict.estimate.flows)) {
        verdict.bottleneck.append_range(
            verdict.flows.emplace_back(Judge(flow, estimate, each).judge()).bottleneck);
    }
    // Those in trouble come first, since few are named.
    auto named = mapped(verdict.flows, [](const Verdict& flow) { return &flow; });
    std::ranges::stable_partition(
        named, [](const Verdict* flow) { return flow->type >= Verdict::Type::unstable; });
    verdict.gist = say("Each has a limit of its own. %1", named.front()->headline);
    for (const Verdict* flow : named | std::views::take(mostNames)) {
        verdict.reasons.push_back(
            say("%1 (%2)", flow->headline,
                flow->type == Verdict::Type::stopped ? flow->gist : flow->reasons.front()));
    }
    if (named.size() > mostNames) {
        verdict.reasons.push_back(say("and %1 more", named.size() - mostNames));
    }
    return verdict;
}

} // namespace

std::string Verdict::sentence() const { return say("%1: %2.", headline, joinWith(reasons, "; ")); }

Verdict verdictOn(const Scenario& scenario, Effort effort) {
    effort.measuresLoad = true;
    Estimate whole = estimate(scenario, effort);
    Verdict verdict = whole.flows.empty() ? Judge(scenario, std::move(whole), effort).judge()
                                          : verdictOnSeparateFlows(separateFlowsOf(scenario),
                                                                   std::move(whole), effort);
    if (std::ranges::any_of(scenario.cues, [](const Cue& cue) { return !cue.settings.empty(); })) {
        verdict.reasons.push_back(say("the changes that cues will make are left out"));
    }
    return verdict;
}

} // namespace kanbanflow
