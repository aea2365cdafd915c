#include "engine/runner.h"

namespace kanbanflow {
namespace {

using namespace std::chrono_literals;

/// Waking a thread takes about this long, so looking out for as long wastes at most half.
constexpr auto lookoutTime = 50us;
/// How often the keeper looks for a job that was taken for short and is not.
constexpr auto holdUpCheck = 500us;
/// Work of no duration must not keep the lock for ever.
constexpr int roundsPerTurn = 2'000;

} // namespace

Runner::Runner(Run& run, Pace pace, Nanos horizon, Extras extras)
    : run_(run), clock_(run.now(), pace), horizon_(horizon), extras_(std::move(extras)),
      jobLengths_(run.rules().graph()) {
    const std::scoped_lock lock(mutex_);
    for (const Job& job : run_.rules().jobs()) {
        if (job.state == JobState::working) {
            dispatch(job, run_.deadline(job.id));
        }
    }
    playWhatIsDue();
    // If this throws, no other thread exists yet that would have to be joined.
    keeper_ = std::thread([this] { keepTime(); });
    summonWorker();
}

void Runner::startFirstWorker() {
    const std::scoped_lock lock(mutex_);
    if (workers_.empty()) {
        addWorker();
    }
}

Runner::~Runner() {
    stop();
    waitForEnd();
    keeper_.join();
    for (std::thread& worker : workers_) {
        worker.join();
    }
}

void Runner::stop() {
    const std::scoped_lock lock(mutex_);
    followClock();
    closeBundles();
    stopping_ = true;
    resetClock(run_.now(), {clock_.pace().speed, true});
    workerNeeded_.notify_all();
    progressed_.notify_all();
}

void Runner::forgetObserver() {
    const std::scoped_lock lock(mutex_);
    run_.forgetObserver();
}

void Runner::apply(std::span<const Setting> settings) {
    const std::scoped_lock lock(mutex_);
    followClock();
    closeBundles();
    outdatedJobs_ = ready_.size();
    for (const Setting& setting : settings) {
        run_.apply(setting);
    }
    playWhatIsDue();
    summonWorker();
}

void Runner::setPace(Pace pace) {
    const std::scoped_lock lock(mutex_);
    if (stopping_) {
        return;
    }
    followClock();
    stepsAllowed_ = 0;
    resetClock(run_.now(), pace);
    if (!bundles_.empty()) {
        closeBundles();
        playWhatIsDue();
    }
    summonWorker();
}

void Runner::step() {
    Lock lock(mutex_);
    const Nanos due = run_.nextDue();
    if (due == never) {
        stepsAllowed_ += ready_.empty() ? 0 : 1;
        summonWorker();
        return;
    }
    resetClock(due, clock_.pace());
    progressed_.wait_for(lock, 100ms, [&] { return run_.nextDue() > due; });
}

bool Runner::waitForEnd(WallClock::duration timeout) {
    Lock lock(mutex_);
    return progressed_.wait_for(lock, timeout, [&] { return hasEnded(); });
}

bool Runner::hasEnded() const {
    if (stopping_) {
        return untimedJobsOut_ == 0;
    }
    return run_.isAtRest() || (run_.now() >= horizon_ && run_.nextDue() > horizon_);
}

WallClock::duration Runner::lag() {
    const std::scoped_lock lock(mutex_);
    const Nanos due = run_.nextDue();
    if (due == never || due > horizon_ || clock_.pace().paused) {
        return {};
    }
    return std::max(WallClock::now() - clock_.when(due), WallClock::duration{});
}

int Runner::threadCount() {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(workers_.size()) + 1;
}

[[gnu::noinline]] void Runner::followClock() { run_.moveTo(std::min(clock_.now(), horizon_)); }

void Runner::resetClock(Nanos flowTime, Pace pace) {
    clock_.set(flowTime, pace);
    ++clockChanges_;
    clockChanged_.notify_all();
    keeperNeeded_.notify_one();
}

void Runner::playWhatIsDue() {
    Nanos due = run_.nextDue();
    for (int round = 0; round < roundsPerTurn && !stopping_ && hasCome(due); ++round) {
        if (!run_.playNext([&](JobId job) { return isOut_[job] == 0; },
                           [&](const Job& job, Nanos deadline) { dispatch(job, deadline); })) {
            return; // The thread that is still out goes on from here.
        }
        due = run_.nextDue();
    }
    if (due < keeperWakesAt_) [[unlikely]] {
        keeperWakesAt_ = due;
        notifyKeeper();
    }
    if (clock_.pace().paused || hasEnded()) [[unlikely]] {
        notifyOfProgress();
    }
}

bool Runner::hasCome(Nanos time) const {
    return time != never && (time == run_.now() || time <= std::min(clock_.now(), horizon_));
}

void Runner::dispatch(const Job& job, Nanos deadline) {
    if (deadline == never) {
        ready_.push({job.id, job.node, deadline});
        return;
    }
    const bool needsThread =
        deadline > run_.now() && worksOnThread(run_.rules().topology().node(job.node).work);
    slotFor(isOut_, job.id) = needsThread ? 1 : 0;
    if (needsThread) {
        ready_.push({job.id, job.node, deadline});
    }
}

bool Runner::mayTakeJob() const {
    if (ready_.empty() || stopping_) {
        return false;
    }
    const ReadyJob next = ready_.front();
    if (clock_.pace().paused && stepsAllowed_ == 0 && next.isUntimed()) {
        return false;
    }
    return shortJobs_.hasRoomFor(jobLengths_.lengthAt(next.node));
}

/// Calls one worker, which calls the next if jobs are left.
void Runner::summonWorker() {
    if (summoned_ || !mayTakeJob()) {
        return;
    }
    if (lookout_) {
        summoned_ = true;
        lookoutCalled_.store(true, std::memory_order_relaxed);
    } else {
        wakeOrAddWorker();
    }
}

[[gnu::noinline]] void Runner::wakeOrAddWorker() {
    if (sleepers_ > 0) {
        summoned_ = true;
        workerNeeded_.notify_one();
    } else if (std::ssize(workers_) < maxThreads) {
        try {
            addWorker();
        } catch (const std::system_error&) {
            return; // The job stays ready, for an existing worker or the next attempt.
        }
    }
}

void Runner::addWorker() {
    workers_.emplace_back([this] { work(); });
    summoned_ = true;
}

[[gnu::flatten]] void Runner::work() {
    Lock lock(mutex_);
    summoned_ = false;
    while (!stopping_) {
        if (!mayTakeJob()) [[unlikely]] {
            waitForJob(lock);
        } else if (const ReadyJob next = ready_.pop();
                   next.isUntimed() && jobLengths_.isToBeTimed(next.node)) [[unlikely]] {
            performAndTime(next);
        } else {
            perform(next, [] {}, [] {});
        }
    }
}

[[gnu::noinline]] void Runner::waitForJob(Lock& lock) {
    // Only code that is running beside this thread can soon have a job for it.
    const int othersAwake = static_cast<int>(workers_.size()) - sleepers_ - 1;
    if (!lookout_ && untimedJobsOut_ > 0 && othersAwake > 0 && othersAwake < shortJobs_.cores()) {
        lookout_ = true;
        lock.unlock();
        const auto end = WallClock::now() + lookoutTime;
        while (!lookoutCalled_.load(std::memory_order_relaxed) && WallClock::now() < end) {
            SpinLock::relax();
        }
        lock.lock();
        lookout_ = false;
        if (lookoutCalled_.exchange(false, std::memory_order_relaxed)) {
            summoned_ = false;
            return;
        }
        if (stopping_ || mayTakeJob()) {
            return;
        }
    }
    ++sleepers_;
    workerNeeded_.wait(lock);
    --sleepers_;
    summoned_ = false;
}

int Runner::followersFor(ReadyJob next, JobLength length) {
    if (outdatedJobs_ > 0) [[unlikely]] {
        --outdatedJobs_;
        return 0;
    }
    const int most = jobLengths_.followersAt(next.node);
    const bool isShared = length != JobLength::brief;
    // Forks that work side by side would take from each other's bundles.
    if (most == 0 || !run_.allowsBundles() || clock_.pace().paused ||
        (isShared && run_.rules().node(next.node).maxForks > 1)) {
        return 0;
    }
    return run_.rules().followersFor(run_.rules().job(next.job), most, isShared);
}

[[gnu::noinline]] void Runner::closeBundles(NodeId node) {
    std::erase_if(bundles_, [&](Bundle* bundle) {
        const bool closes = node == none || run_.rules().job(bundle->leader()).node == node;
        if (closes) {
            run_.close(*bundle);
        }
        return closes;
    });
}

/// Lets go of the lock while the body works. The two calls come just round the body. Returns how
/// many jobs it has done, as far as that is known.
template <class WhenOut, class WhenBack>
int Runner::perform(ReadyJob next, WhenOut whenOut, WhenBack whenBack) {
    Body& body = run_.body(next.job);
    if (next.isUntimed()) {
        ++untimedJobsOut_;
        if (stepsAllowed_ > 0) [[unlikely]] {
            --stepsAllowed_;
        }
    }
    const JobLength length = jobLengths_.lengthAt(next.node);
    ShortJobs::Ticket ticket = none;
    if (length != JobLength::any) {
        ticket = shortJobs_.begin(length);
        if (!keeperWatches_) [[unlikely]] {
            keeperWatches_ = true;
            notifyKeeper();
        }
    }
    if (length != JobLength::brief) {
        summonWorker();
    }

    Bundle bundle(next.job, followersFor(next, length));
    if (bundle.followers() > 0 &&
        body.takeBundle(bundle, run_.rules().job(next.job), run_.rules())) {
        bundles_.push_back(&bundle);
    }

    mutex_.unlock();
    whenOut();
    const Body::Progress progress = body.perform(next.job, *this);
    whenBack();
    mutex_.lock();

    shortJobs_.end(ticket, length);
    int jobs = 1;
    if (const auto open = std::ranges::find(bundles_, &bundle); open != bundles_.end()) {
        *open = bundles_.back();
        bundles_.pop_back();
        if (run_.needsClock()) {
            followClock();
        }
        jobs += run_.close(bundle);
    }
    if (progress == Body::Progress::finished) {
        jobIsBack(next.job, next.isUntimed());
    }
    return jobs;
}

[[gnu::noinline, gnu::flatten]] void Runner::performAndTime(ReadyJob next) {
    WallClock::time_point begun;
    WallClock::time_point ended;
    const int jobs =
        perform(next, [&] { begun = WallClock::now(); }, [&] { ended = WallClock::now(); });
    jobLengths_.learn(next.node, jobs, ended - begun, WallClock::now() - ended,
                      untimedJobsOut_ > 0 && jobLengths_.lengthAt(next.node) != JobLength::brief);
    fitForksToJobs(next.node);
}

[[gnu::noinline]] void Runner::fitForksToJobs(NodeId node) {
    const bool isBrief = run_.allowsBundles() && jobLengths_.followersAt(node) > 0 &&
                         jobLengths_.lengthAt(node) == JobLength::brief;
    const int forks = run_.rules().forksWorthUsing(node, isBrief);
    const int inUse = run_.rules().node(node).forksInUse;
    // A job that is out may have blocked long ago, and would then keep the one fork for ever.
    if (forks > inUse || (forks < inUse && untimedJobsOut_ == 0)) {
        closeBundles(node);
        run_.useForks(node, forks);
        playWhatIsDue();
    }
}

void Runner::complete(JobId job) {
    const std::scoped_lock lock(mutex_);
    jobIsBack(job, run_.deadline(job) == never);
    summonWorker();
}

void Runner::jobIsBack(JobId job, bool isUntimed) {
    if (isUntimed) {
        if (run_.needsClock()) {
            followClock();
        }
        if (!bundles_.empty() && run_.rules().node(run_.rules().job(job).node).jobs > 1)
            [[unlikely]] {
            closeBundles(run_.rules().job(job).node);
        }
        run_.finish(job);
        --untimedJobsOut_;
    } else {
        isOut_[job] = 0;
    }
    playWhatIsDue();
}

[[gnu::noinline]] void Runner::notifyKeeper() { keeperNeeded_.notify_one(); }

[[gnu::noinline]] void Runner::notifyOfProgress() {
    progressed_.notify_all();
    if (extras_.sampler != nullptr && extras_.sampler->ended == 0 && run_.rules().done()) {
        extras_.sampler->ended = clock_.now();
    }
    if (extras_.atRest) {
        extras_.atRest();
    }
}

void Runner::waitOutDuration(JobId job) {
    Lock lock(mutex_);
    const Nanos deadline = run_.deadline(job);
    const bool burns = run_.rules().topology().node(run_.rules().job(job).node).work == Work::cpu;
    while (!stopping_ && clock_.now() < deadline) {
        const auto end = clock_.when(deadline);
        if (clock_.pace().paused) {
            clockChanged_.wait(lock);
        } else if (burns) {
            const int changes = clockChanges_;
            lock.unlock();
            while (WallClock::now() < end && clockChanges_ == changes) {
            }
            lock.lock();
        } else {
            clockChanged_.wait_until(lock, end);
        }
    }
}

/// Sees to what no worker waits for: cues, timed work without a thread, and the horizon.
void Runner::keepTime() {
    Lock lock(mutex_);
    while (!stopping_) {
        playWhatIsDue();
        checkForHoldUp();
        summonWorker();
        if (clock_.now() >= horizon_) {
            followClock();
            progressed_.notify_all();
        }

        const Nanos due = run_.nextDue();
        const bool overdue = due <= std::min(clock_.now(), horizon_);
        const Nanos look = sampleLevels();
        const Nanos next = std::min({due, look, run_.now() < horizon_ ? horizon_ : never});
        keeperWakesAt_ = overdue ? never : due;
        if (overdue || keeperWatches_) {
            keeperNeeded_.wait_for(lock, holdUpCheck);
        } else if (next == never || next > horizon_ || clock_.pace().paused ||
                   (run_.isAtRest() && look == never)) {
            keeperNeeded_.wait(lock);
        } else {
            keeperNeeded_.wait_until(lock, clock_.when(next));
        }
    }
    releaseItemsAfterStop(lock);
}

/// Lets the workload destroy each item as soon as no body works on it.
void Runner::releaseItemsAfterStop(Lock& lock) {
    for (int runningCount = none; runningCount != 0;) {
        progressed_.wait(lock, [&] { return untimedJobsOut_ != runningCount; });
        runningCount = untimedJobsOut_;
        std::vector<bool> isReady(run_.rules().jobs().size());
        for (const ReadyJob& ready : ready_) {
            isReady[ready.job] = true;
        }
        std::vector<JobId> runningJobs;
        for (const Job& job : run_.rules().jobs()) {
            if (job.state == JobState::working && !isReady[job.id]) {
                runningJobs.push_back(job.id);
            }
        }
        std::shared_ptr<void> items = run_.releaseIdleItems(runningJobs);
        lock.unlock();
        items.reset();
        lock.lock();
    }
}

Nanos Runner::sampleLevels() {
    LevelSampler* sampler = extras_.sampler;
    if (sampler == nullptr || run_.rules().done()) {
        return never;
    }
    if (const Nanos now = clock_.now(); now >= sampler->nextLook()) {
        sampler->look(now, run_.rules());
    }
    return sampler->nextLook();
}

void Runner::checkForHoldUp() {
    const ShortJobs::Finding finding = shortJobs_.check();
    if (finding == ShortJobs::Finding::heldUp) {
        jobLengths_.forget();
        closeBundles();
        for (NodeId node = 0; node < run_.rules().graph().nodeCount(); ++node) {
            fitForksToJobs(node);
        }
        playWhatIsDue();
    }
    keeperWatches_ = finding == ShortJobs::Finding::busy;
}

} // namespace kanbanflow
