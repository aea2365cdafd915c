#pragma once

#include "engine/bundle.h"
#include "engine/rules.h"

namespace kanbanflow {

/// The duration of work that takes as long as its code does.
inline constexpr Nanos untimed = -1;

/// What the runner offers a body that is at work.
class Fork {
public:
    /// Returns when flow time reaches the end of the job's duration. Sleeps, or for `Work::cpu`
    /// burns a core.
    virtual void waitOutDuration(JobId job) = 0;
    /// Ends work that `Body::perform` left pending. Any thread may call it.
    virtual void complete(JobId job) = 0;

protected:
    Fork() = default;
    Fork(const Fork&) = default;
    Fork& operator=(const Fork&) = default;
    ~Fork() = default;
};

/// The work of one job at a time. Only `perform` runs beside other jobs: the driver makes the other
/// calls one after another.
class Body {
public:
    enum class Progress : std::uint8_t { finished, pending };

    Body() = default;
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    virtual ~Body() = default;

    /// Takes the job's input, and returns the duration of its work or `untimed`.
    virtual Nanos begin(const Job& job, const Rules& rules) = 0;
    /// Does the work on a thread of the runner, and must not throw. The simulator never calls it.
    virtual Progress perform(JobId job, Fork& fork) = 0;
    /// Just before `perform`: offers it the products that follow the job's. Returns whether it will
    /// go on with them.
    virtual bool takeBundle(Bundle& /*bundle*/, const Job& /*job*/, const Rules& /*rules*/) {
        return false;
    }
    /// These have passed, down these links. `perform` may still be at the next.
    virtual void handOverBundle(std::span<const LinkId> /*links*/,
                                std::span<const PartId> /*parts*/) {}
    /// Asked once, as the work ends.
    virtual const Outcome& outcome() { return outcome_; }
    /// Lets the body store its products, now that the rules have given them part ids.
    virtual void handOver(const Job& /*job*/) {}

protected:
    Outcome outcome_;
};

/// Everything about a flow that the rules leave out: durations, routes, failures and products.
class Workload {
public:
    Workload() = default;
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;
    virtual ~Workload() = default;

    virtual std::unique_ptr<Body> makeBody() = 0;
    virtual void apply(const Setting& /*setting*/) {}
    /// By what factor the setting, which is not applied yet, stretches the rest of a job's work.
    virtual double stretchBy(const Setting& /*setting*/, const Job& /*job*/) const { return 1; }
    /// The rules dropped this part while it waited at a join.
    virtual void discard(PartId /*part*/) {}
    /// The run has been stopped, so only `runningJobs` will still finish. May return the owner of
    /// all other items, which the driver destroys without holding its lock.
    virtual std::shared_ptr<void> releaseIdleItems(const Rules& /*rules*/,
                                                   std::span<const JobId> /*runningJobs*/) {
        return nullptr;
    }
};

} // namespace kanbanflow
