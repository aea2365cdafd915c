#pragma once

#include "analysis/measured.h"
#include "analysis/traffic.h"
#include "history/metrics.h"

#include "base/cancelled.h"
#include "engine/ending.h"

#include <stop_token>

namespace kanbanflow {

/// What happened in a stretch of a run.
struct Stretch {
    struct Queue {
        double arrived = 0;
        double taken = 0;
        /// The fewest products that waited at any time.
        std::int64_t least = 0;
    };

    double seconds = 0;
    double started = 0;
    double completed = 0;
    /// In nanoseconds: their sum, and a random sample of them.
    double leadTime = 0;
    std::vector<double> leadTimes;
    /// In the order in which the trial was given them.
    std::vector<Queue> queues;
    /// By node, and only in a measurement: its jobs, and the seconds that they took.
    std::vector<double> jobs;
    std::vector<double> working;
};

/// The part of a run that is measured.
struct Measurement {
    template <class Member>
    ByBatch<double> each(Member member) const {
        ByBatch<double> values{};
        std::ranges::transform(batches, values.begin(), member);
        return values;
    }
    double total(double Stretch::* member) const {
        return std::ranges::fold_left(each(member), 0.0, std::plus{});
    }
    Measured perSecond(double Stretch::* member) const {
        return ratioOf(each(member), each(&Stretch::seconds));
    }

    bool isNeverEmpty(std::size_t queue, std::size_t lastBatches = batchCount) const {
        return std::ranges::all_of(std::span(batches).last(lastBatches), [&](const Stretch& batch) {
            return batch.queues[queue].least > 0;
        });
    }

    ByBatch<Stretch> batches;
    Figures figures;
    JobCounts counts;
    /// By node: it ended no job in the second half.
    std::vector<bool> resting;
};

/// A simulation for an analysis. Its own clock runs at whichever power of ten suits the flow, so
/// that neither nanoseconds nor centuries are a limit; what it returns is in the flow's time.
class Trial final : private Observer {
public:
    /// `items` is the most that it will be asked for. `traffic` may be null.
    Trial(const Scenario& scenario, std::vector<LinkId> queues, const Traffic* traffic,
          std::int64_t items, std::stop_token stop, bool notesWaits = false);

    /// Plays this many items, and more if the flow holds a good part of as many.
    void warmUp(std::int64_t items);
    /// Plays until this many more items have ended, or as many have piled up.
    Measurement measure(std::int64_t items);
    /// Plays this many more items.
    double meanInFlightOver(std::int64_t items);
    /// Plays a flow whose sources all stop to its end, as one of `items` items in all.
    Stretch playOut(std::int64_t items);
    /// Stops the sources and empties the flow, so that every item's jobs are counted.
    JobCounts drain(std::int64_t items);

    const Run& run() const { return *run_; }
    double seconds() const { return toSeconds(run_->now()) / scale_; }
    JobCounts counts() const;

private:
    Rules::Events needs() const override {
        return notesWaits_ ? Rules::Events::waits : Rules::Events::summary;
    }
    void settled(Nanos now, const Rules& rules) override;

    Stretch play(std::int64_t items);
    Stretch play(std::int64_t items, double sampledShare, std::int64_t mostBacklog);
    Stretch::Queue stateOf(LinkId id) const;
    std::int64_t backlog() const;
    std::int64_t ended() const;

    double scale_;
    Nanos period_;
    bool notesWaits_;
    std::vector<LinkId> queues_;
    /// By link: its place in `queues_`, or none.
    std::vector<int> placeOf_;
    Metrics metrics_;
    std::unique_ptr<Run> run_;
    std::stop_token stop_;
    Stretch batch_;
    double sampledShare_ = 0;
    bool hasMeasured_ = false;
    RandomStream sampler_{0, "", "lead times"};
};

} // namespace kanbanflow
