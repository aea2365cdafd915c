#include "engine/rules.h"

namespace kanbanflow {

// A job that takes several products. Each but the first gets a rider: a job of its own for the
// trays and the hand-over, on the fork of the first.

int Rules::jobsWaitingAt(NodeId id) const {
    const NodeState& node = nodes_[id];
    if (node.spec->join != Join::pair) {
        return node.products / node.batch;
    }
    return std::ranges::min(node.wiring->inputs | std::views::transform([&](LinkId input) {
                                return links_[input].products;
                            }));
}

Nanos Rules::batchDueAt(const NodeState& node) const {
    Nanos oldest = never;
    for (const auto* inputs : {&node.wiring->inputs, &node.wiring->loopInputs}) {
        for (const LinkId input : *inputs) {
            if (const LinkState& link = links_[input]; link.products > 0) {
                oldest = std::min(oldest, link.downstream.empty() ? link.line.front().since
                                                                  : link.downstream.front().since);
            }
        }
    }
    return oldest == never || node.batchWait == never ? never
                                                      : flowTimeAfter(oldest, node.batchWait);
}

bool Rules::waitsForMore(NodeId id) const {
    const NodeState& node = nodes_[id];
    if (node.products >= node.batch || batchDueAt(node) <= now_) {
        return false;
    }
    std::vector<bool> asked(nodes_.size());
    asked[id] = true;
    return isMoreComing(id, asked);
}

/// `asked` marks the nodes whose own producers are being asked already.
bool Rules::isMoreComing(NodeId id, std::vector<bool>& asked) const {
    const auto brings = [&](NodeId producer) {
        const NodeState& node = nodes_[producer];
        if (node.spec->work == Work::arrival && inFlight() >= maxInFlight_) {
            return false;
        }
        if (node.working > 0) {
            return true;
        }
        if (asked[producer]) {
            return false;
        }
        asked[producer] = true;
        const Obstacle obstacle = plainProspect(producer).obstacle;
        const bool hasWork = obstacle == Obstacle::nothing || obstacle == Obstacle::noThread;
        // One that waits for a batch of its own either gets more or starts with what it has.
        return (hasWork && !lacksPartner(node, nextInput(node))) ||
               ((hasWork || obstacle == Obstacle::noProduct) && node.jobs < node.maxForks &&
                isMoreComing(producer, asked));
    };
    const auto feeds = [&](LinkId input) {
        return links_[input].hasWeight && std::ranges::any_of(links_[input].spec->from, brings);
    };
    // Not what comes round a loop, which may itself be waiting for this batch.
    return std::ranges::any_of(nodes_[id].wiring->inputs, feeds);
}

Job& Rules::addRider(JobId leader, LinkId input) {
    const JobId id = jobs_.take();
    Job& rider = jobs_[id];
    rider.id = id;
    rider.leader = leader;
    rider.node = jobs_[leader].node;
    rider.fork = jobs_[leader].fork;
    rider.state = JobState::riding;
    rider.input = {};
    rider.made.clear();
    rider.part = nextPart(input);
    Item& item = items_[parts_[rider.part].itemSlot];
    rider.visits = ++item.jobs;
    rider.item = item.number;
    rider.kind = item.kind;
    jobs_[leader].riders.push(id);
    return rider;
}

void Rules::fillBatch(JobId leader) {
    const NodeState& node = nodes_[jobs_[leader].node];
    LinkId lacking = none;
    for (int taken = 1; taken < node.batch && node.products > 0; ++taken) {
        const LinkId input = nextInput(node);
        if (!node.spec->combines && !hasSpareTrays(node, itemOf(nextPart(input)).kind, lacking)) {
            return;
        }
        Job& rider = addRider(leader, input);
        for (const LinkId output : node.wiring->kanbanOutputs) {
            if (mightUse(output, rider.kind)) {
                // What is to be combined needs a tray only if it fails, and takes it then.
                rider.claims.push({output, node.spec->combines ? none : claimTray(output, rider)});
            }
        }
        takeProduct(rider, input);
    }
}

void Rules::finishWithRiders(Job& job, const Outcome& outcome) {
    std::span<const LinkId> rest = outcome.links;
    const auto takeLinks = [&](Job& each) {
        const auto count = static_cast<std::size_t>(std::ranges::find(rest, none) - rest.begin());
        each.result = outcome.result == Result::failed                   ? Result::failed
                      : count == 0 && !nodes_[job.node].wiring->isSink() ? outcome.result
                                                                         : Result::passed;
        ++nodes_[job.node].processed;
        makeParts(each, rest.first(count));
        rest = rest.subspan(std::min(rest.size(), count + 1));
    };
    takeLinks(job);
    // The items of a batch fail together, whatever was to become of them.
    const NodeSpec& spec = *nodes_[job.node].spec;
    const bool merges =
        spec.join == Join::pair || (spec.combines && outcome.result != Result::failed);
    for (const JobId rider : job.riders) {
        merges ? mergePartner(jobs_[rider]) : takeLinks(jobs_[rider]);
    }
}

Nanos Rules::nextTimer() const {
    Nanos next = never;
    for (const NodeState& node : nodes_) {
        if (const Nanos due =
                node.products > 0 && node.products < node.batch ? batchDueAt(node) : never;
            due > now_) {
            next = std::min(next, due);
        }
    }
    for (const LinkState& link : links_) {
        next = std::min(next, link.downstream.empty() ? never : std::max(now_, link.nextToLeave));
    }
    return next;
}

} // namespace kanbanflow
