#include "engine/job_length_estimator.h"

#include "engine/bundle.h"

namespace kanbanflow {
namespace {

using namespace std::chrono_literals;

constexpr WallClock::duration leastSharingCost = 200ns;
/// A longer hand-over was interrupted, or had to wake a thread.
constexpr WallClock::duration mostSharingCost = 3us;
/// Shorter than any sleep.
constexpr WallClock::duration quickJob = 40us;
/// What it costs to move one product of a bundle to another core.
constexpr WallClock::duration movingCost = 60ns;
/// Beside this, a turn at the rules no longer counts.
constexpr WallClock::duration longestBundle = 20us;
constexpr int jobsToTrust = 8;
// Primes, so that the samples do not keep step with a pattern in the work.
constexpr int briefJobsPerSample = 61;
constexpr int longJobsPerSample = 13;

} // namespace

JobLengthEstimator::JobLengthEstimator(const Graph& graph) : sharingCost_(2 * leastSharingCost) {
    for (const NodeSpec& node : graph.nodes) {
        nodes_.push_back({.isAsync = node.work == Work::async});
    }
    forget();
}

void JobLengthEstimator::learn(NodeId node, int jobs, WallClock::duration body,
                               WallClock::duration handOver, bool wasShared) {
    // Unshared, the cost is slowly forgotten, so that sharing gets another try.
    sharingCost_ +=
        wasShared ? (std::min(handOver, mostSharingCost) - sharingCost_) / 32 : -sharingCost_ / 256;
    sharingCost_ = std::max(sharingCost_, leastSharingCost);
    Node& known = nodes_[node];
    known.briefInARow = body < std::max(sharingCost_, jobs * movingCost)
                            ? std::min(known.briefInARow + 1, jobsToTrust)
                            : 0;
    known.quickInARow = body < quickJob ? std::min(known.quickInARow + 1, jobsToTrust) : 0;
    known.judge();
    known.followers = known.length == JobLength::any || known.isAsync
                          ? 0
                          : static_cast<int>(std::clamp<std::int64_t>(
                                (jobs * longestBundle / std::max(body, WallClock::duration(1))) - 1,
                                0, Bundle::mostFollowers));
}

void JobLengthEstimator::forget() {
    for (Node& node : nodes_) {
        node.briefInARow = node.quickInARow = node.followers = 0;
        node.judge();
        node.untilNextSample = 0;
    }
}

void JobLengthEstimator::Node::judge() {
    if (isAsync || briefInARow == jobsToTrust) {
        length = JobLength::brief;
        untilNextSample = briefJobsPerSample;
        return;
    }
    length = quickInARow == jobsToTrust ? JobLength::quick : JobLength::any;
    const bool mayBeShorter = briefInARow > 0 || (quickInARow > 0 && length == JobLength::any);
    untilNextSample = mayBeShorter ? 1 : longJobsPerSample;
}

} // namespace kanbanflow
