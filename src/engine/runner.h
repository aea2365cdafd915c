#pragma once

#include "engine/level_sampler.h"
#include "engine/run.h"
#include "engine/short_jobs.h"
#include "engine/spin_lock.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace kanbanflow {

/// Drives a run on real threads, from its construction to its destruction. Every call is safe from
/// any thread.
///
/// Timed work ends at its deadline in flow time, and in the order of the deadlines. So oversleeping
/// delays the moment at which a result is known, but never changes it.
class Runner final : private Fork {
public:
    /// Past this many, jobs wait for a thread to come free.
    static constexpr int maxThreads = 4'096;

    /// What a program that owns the run can ask for. Both are used while no thread changes the run.
    struct Extras {
        LevelSampler* sampler;
        /// Called when the run has come to rest, and at other times too.
        std::function<void()> atRest;
    };

    /// Flow time stops at `horizon`. Throws std::system_error if the timer thread cannot start.
    explicit Runner(Run& run, Pace pace = {}, Nanos horizon = never, Extras extras = {});
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    /// Cuts timed work short, but waits for every other body that has begun.
    ~Runner();

    /// Workers start on demand, and a job for which none can start stays ready. A run that cannot
    /// fall back to the simulator calls this first. Throws std::system_error.
    void startFirstWorker();
    void apply(std::span<const Setting> settings);
    void setPace(Pace pace);
    /// While paused: plays the next instant of timed work, or lets one untimed job run.
    void step();
    void forgetObserver();
    /// Lets no further body begin. Any thread may call it, a body's too.
    void stop();

    /// Waits until the run is at rest, at the horizon, or stopped with no body left at work, and
    /// says whether it is.
    bool waitForEnd(WallClock::duration timeout = std::chrono::years(100));

    /// Calls `read` with the run brought up to the present, while no thread changes it.
    template <class Read>
    auto inspect(Read read) {
        const std::scoped_lock lock(mutex_);
        followClock();
        return read(std::as_const(run_));
    }

    /// How long ago the oldest work that is still not over should have ended.
    WallClock::duration lag();
    int threadCount();

private:
    using Lock = std::unique_lock<SpinLock>;

    struct ReadyJob {
        JobId job;
        NodeId node;
        Nanos deadline;

        bool isUntimed() const { return deadline == never; }
    };

    void waitOutDuration(JobId job) override;
    void complete(JobId job) override;

    void work();
    template <class WhenOut, class WhenBack>
    int perform(ReadyJob next, WhenOut whenOut, WhenBack whenBack);
    int followersFor(ReadyJob next, JobLength length);
    /// Of one node, or with `none` of all.
    void closeBundles(NodeId node = none);
    /// After a change in what is known of its jobs.
    void fitForksToJobs(NodeId node);
    void performAndTime(ReadyJob next);
    void jobIsBack(JobId job, bool isUntimed);
    void waitForJob(Lock& lock);
    void keepTime();
    void releaseItemsAfterStop(Lock& lock);
    void checkForHoldUp();
    /// Returns when it is next due.
    Nanos sampleLevels();
    void notifyKeeper();
    void notifyOfProgress();

    void playWhatIsDue();
    void dispatch(const Job& job, Nanos deadline);
    void followClock();
    void resetClock(Nanos flowTime, Pace pace);
    void summonWorker();
    void wakeOrAddWorker();
    void addWorker();
    bool mayTakeJob() const;
    bool hasCome(Nanos time) const;
    bool hasEnded() const;

    Run& run_;
    FlowClock clock_;
    const Nanos horizon_;
    Extras extras_;

    SpinLock mutex_;
    std::condition_variable_any workerNeeded_;
    std::condition_variable_any clockChanged_;
    std::condition_variable_any keeperNeeded_;
    std::condition_variable_any progressed_;
    /// Lets a thread that burns a core notice a change without the lock.
    std::atomic<int> clockChanges_ = 0;

    Queue<ReadyJob> ready_;
    /// By job: its timed work has been given to a thread that is not back yet.
    std::vector<std::uint8_t> isOut_;
    /// Those that are open. Each lives on its worker's stack.
    std::vector<Bundle*> bundles_;
    /// So many of the ready jobs began under other settings, which their followers must not share.
    std::size_t outdatedJobs_ = 0;
    JobLengthEstimator jobLengths_;
    ShortJobs shortJobs_;
    std::vector<std::thread> workers_;
    std::thread keeper_;

    int sleepers_ = 0;
    bool summoned_ = false;
    /// Whether a worker looks out for its summons before it goes to sleep.
    bool lookout_ = false;
    bool keeperWatches_ = false;
    Nanos keeperWakesAt_ = never;
    int untimedJobsOut_ = 0;
    int stepsAllowed_ = 0;
    bool stopping_ = false;
    /// On a cache line of its own, because the lookout reads it all the time.
    alignas(64) std::atomic<bool> lookoutCalled_ = false;
};

} // namespace kanbanflow
