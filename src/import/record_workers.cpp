#include "import/record_workers.h"

#include "engine/text.h"
#include "import/flow_parts.h"

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <set>

namespace kanbanflow {

namespace {

/// With fewer jobs, all the workers may never have been at work together.
constexpr std::size_t jobsToSeePeak = 50;

/// The jobs of one stage, or of several.
struct JobsDone {
    void add(const Span& span) {
        starts.push_back(span.start);
        ends.push_back(span.start + span.work);
        work += static_cast<double>(span.work);
        if (span.worker != none) {
            workers.insert(span.worker);
        }
    }

    /// People who take turns count as one.
    int atOnce(bool hasClock) const {
        const int peak = hasClock ? peakOf(starts, ends) : 0;
        return std::max(
            {1, peak,
             hasClock && starts.size() >= jobsToSeePeak ? 0 : static_cast<int>(workers.size())});
    }

    std::vector<Nanos> starts;
    std::vector<Nanos> ends;
    std::set<std::int32_t> workers;
    double work = 0;
};

/// For each stage, the first of those with which it shares a worker, directly or through others.
std::vector<std::int32_t> teamsOf(const std::vector<JobsDone>& stages) {
    auto teams =
        std::views::iota(0, static_cast<int>(stages.size())) | std::ranges::to<std::vector>();
    std::map<std::int32_t, std::int32_t> stageOfWorker;
    for (const auto [stage, jobs] : std::views::enumerate(stages)) {
        for (const std::int32_t worker : jobs.workers) {
            const auto [kept, gone] = std::minmax(
                {teams[stage], teams[stageOfWorker.try_emplace(worker, stage).first->second]});
            if (kept != gone) {
                std::ranges::replace(teams, gone, kept);
            }
        }
    }
    return teams;
}

} // namespace

int peakOf(std::vector<Nanos> starts, std::vector<Nanos> ends) {
    boost::sort::spreadsort::integer_sort(starts.begin(), starts.end());
    boost::sort::spreadsort::integer_sort(ends.begin(), ends.end());
    std::ptrdiff_t peak = 0;
    auto ended = ends.begin();
    for (const auto [begun, start] : std::views::enumerate(starts)) {
        ended = std::find_if(ended, ends.end(), [&](Nanos end) { return end > start; });
        peak = std::max(peak, begun + 1 - (ended - ends.begin()));
    }
    return static_cast<int>(peak);
}

void addWorkers(Graph& graph, NodeId first, const Records& records, double period,
                Assumptions& assumptions) {
    std::vector<JobsDone> stages(records.stages.size());
    for (const Span& span : records.spans) {
        stages[span.stage].add(span);
    }
    const auto nodes = std::span(graph.nodes).subspan(first, stages.size());
    for (auto&& [node, jobs] : std::views::zip(nodes, stages)) {
        const int ample =
            records.includesWaiting && period > 0 ? ampleWorkers(jobs.work / period) : 0;
        node.maxForks =
            std::min(std::max(jobs.atOnce(records.hasClock), ample), limits::forksPerNode);
    }
    if (records.includesWaiting) {
        assumptions.add(say("The times include waiting, which the file cannot tell from work, nor "
                            "how many workers there are. Each stage gets enough to add no wait of "
                            "its own; set their real number before you trust a fix."));
        return;
    }
    assumptions.add(records.workers.size() > 0
                        ? say("A stage has as many workers as were at work on it at one time or, "
                              "if it has under 50 jobs, as are named.")
                    : records.hasClock ? say("The file names no workers, so a stage has as many as "
                                             "it had jobs at one time. It may have more.")
                                       : say("Every stage has one worker."));
    const std::vector<std::int32_t> teams = teamsOf(stages);
    std::map<std::int32_t, JobsDone> shared;
    const auto isShared =
        mapped(teams, [&](std::int32_t team) { return std::ranges::count(teams, team) > 1; });
    for (const Span& span :
         records.spans | std::views::filter([&](const Span& any) { return isShared[any.stage]; })) {
        shared[teams[span.stage]].add(span);
    }
    for (const auto& [team, jobs] : shared) {
        const std::string name = jobs.workers.size() == 1 ? records.workers[*jobs.workers.begin()]
                                                          : say("%1 team", records.stages[team]);
        graph.pools.push_back(
            {name, std::min(jobs.atOnce(records.hasClock), limits::unitsPerPool)});
        for (auto&& [node, own] : std::views::zip(nodes, teams)) {
            if (own == team) {
                node.uses = {{graph.poolCount() - 1}};
            }
        }
        assumptions.add(say("Stages that have a worker in common share one pool, any of whose "
                            "workers can do any of them."));
    }
}

} // namespace kanbanflow
