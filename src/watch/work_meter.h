#pragma once

#include "engine/observer.h"
#include "scenario/scenario.h"

#include <deque>

namespace kanbanflow {

/// Measures what a program's bodies do, and makes a model of that which can be simulated.
class WorkMeter final : public Observer {
public:
    explicit WorkMeter(Graph graph);

    void started(Nanos now, const Job& job, Nanos duration) override;
    void finished(Nanos now, JobId job, const Outcome& outcome) override;
    void changed(Nanos now, const Setting& setting) override;
    void settled(Nanos /*now*/, const Rules& /*rules*/) override {}

    /// With its present settings and, of a procedure, the producers that its links have had.
    const Graph& graph() const { return graph_; }
    /// 0 for a node that has finished no job.
    std::vector<double> meanTimes() const;
    /// Every node that has begun a job has finished one.
    bool hasEnough() const;
    std::int64_t jobCount() const { return jobCount_; }

    /// It has the graph's nodes and links under the same ids. If items can end before a sink, a
    /// node for that comes after them, with its links.
    Scenario model() const;

private:
    struct NodeRecord {
        /// The latest, and once there are enough, only those since the last change.
        std::deque<double> times;
        double sumOfTimes = 0;
        std::size_t timesBeforeChange = 0;
        std::int64_t begun = 0;
        double jobs = 0;
        double failures = 0;
        /// Of the jobs that did not fail.
        double products = 0;
    };
    struct Start {
        Nanos at = 0;
        NodeId node = none;
    };

    void addTime(NodeRecord& node, double time) const;
    void fitRoutes(Scenario& model) const;

    Graph graph_;
    std::size_t mostTimes_;
    std::vector<NodeRecord> nodes_;
    std::vector<double> productsByLink_;
    std::vector<Start> starts_;
    std::int64_t jobCount_ = 0;
};

} // namespace kanbanflow
