#pragma once

#include "engine/body.h"
#include "engine/deadline_queue.h"
#include "engine/observer.h"

#include <cassert>

namespace kanbanflow {

/// A flow under way: its rules, its bodies and what is due when. It has no clock of its own. The
/// simulator or the runner drives it, and one can take over from the other.
class Run {
public:
    Run(std::shared_ptr<const Topology> topology, std::unique_ptr<Workload> workload,
        std::vector<TimedSettings> cues = {}, Observer* observer = nullptr);
    /// Goes on from rules that have settled with their events on. `adopt` each job that works.
    Run(Rules rules, Nanos now, std::unique_ptr<Workload> workload, std::vector<TimedSettings> cues,
        Observer& observer);
    /// Call it in the order in which the jobs started.
    void adopt(JobId job, std::unique_ptr<Body> body, Nanos deadline);

    const Rules& rules() const { return rules_; }
    Nanos now() const { return now_; }
    /// Whether it matters at what time untimed work ends.
    bool needsClock() const { return observer_ != nullptr || rules_.keepsTime(); }
    Body& body(JobId job) { return *work_[job].body; }
    /// When a working job's timed work ends, or `never`.
    Nanos deadline(JobId job) const { return work_[job].deadline; }

    void forgetObserver() { observer_ = logger_ = nullptr; }

    /// For a driver that needs more memory for each part than the run does.
    void limitPartsTo(std::int64_t most) { mostParts_ = most; }

    /// When something is next due, or `never`.
    Nanos nextDue() const { return due_; }

    /// Nothing more will happen unless a setting changes.
    bool isAtRest() const {
        return (!rules_.anyWorking() && nextDue() == never) || !fault_.empty();
    }

    /// The limit that stopped the run, in words; empty if none has.
    const std::string& fault() const { return fault_; }

    /// Lets time pass, but not beyond what is due. A run that is over keeps the time of its end.
    void moveTo(Nanos time) {
        if (fault_.empty() && !rules_.done()) {
            now_ = std::max(now_, std::min(time, nextDue()));
            rules_.moveTo(now_);
        }
    }
    void apply(const Setting& setting);

    void finish(JobId job) {
        Body& body = *work_[job].body;
        const Outcome& outcome = body.outcome();
        if (logger_ != nullptr) {
            logger_->finished(now_, job, outcome);
        }
        rules_.finish(job, outcome);
        body.handOver(rules_.job(job));
        if (!rules_.discarded().empty()) [[unlikely]] {
            discardParts();
        }
        unsettle();
    }

    /// See `Workload::releaseIdleItems`.
    std::shared_ptr<void> releaseIdleItems(std::span<const JobId> runningJobs) {
        return workload_->releaseIdleItems(rules_, runningJobs);
    }

    /// An observer must see each job.
    bool allowsBundles() const { return observer_ == nullptr; }
    void useForks(NodeId node, int forks) {
        rules_.useForks(node, forks);
        unsettle();
    }
    /// Lets the products go on that the bundle's fork has finished, and returns how many.
    int close(Bundle& bundle) {
        const std::span<const LinkId> links = bundle.close();
        if (!links.empty()) {
            std::array<PartId, Bundle::mostFollowers>
                parts; // NOLINT(*-member-init): goOn fills it.
            rules_.goOn(bundle.leader(), links, parts);
            body(bundle.leader()).handOverBundle(links, parts);
            unsettle();
        }
        return static_cast<int>(links.size());
    }

    /// Plays what is due next: cues, then the work that ends, then starts. Returns false, and can
    /// be called again, if `isOver` says that a job's thread is not back yet. `onStart` gets each
    /// new job and its deadline.
    template <class IsOver, class OnStart>
    bool playNext(IsOver isOver, OnStart onStart) {
        assert(due_ != never && due_ >= now_);
        now_ = due_;
        rules_.moveTo(now_);
        if (nextCueAt_ <= now_) [[unlikely]] {
            fireCues();
        }
        while (deadlines_.firstDeadline() <= now_) {
            const JobId job = deadlines_.firstJob();
            if (!isOver(job)) {
                return false;
            }
            deadlines_.removeFirst();
            finish(job);
        }
        do {
            while (const Job* job = rules_.start()) {
                onStart(*job, begin(*job));
            }
        } while (rules_.keepsTime() && dropOverdue());
        rules_.assertLaws();
        findNextDue();
        if (observer_ != nullptr) {
            observer_->settled(now_, rules_);
            rules_.clearEvents();
        }
        return true;
    }

private:
    enum class Limit : std::uint8_t { flowTime, jobsPerItem, itemsPerInstant, partsInFlight };

    struct JobWork {
        std::unique_ptr<Body> body;
        Nanos deadline = never;
    };

    Run(Rules rules, std::unique_ptr<Workload> workload, std::vector<TimedSettings> cues,
        Observer* observer);

    /// Returns the job's deadline.
    Nanos begin(const Job& job) {
        JobWork& work = slotFor(work_, job.id);
        if (!work.body) [[unlikely]] {
            makeBody(work);
        }
        const Nanos duration = work.body->begin(job, rules_);
        work.deadline = never;
        if (duration != untimed) {
            checkLimits(job, duration);
            work.deadline = flowTimeAfter(now_, duration);
            deadlines_.add(job.id, work.deadline);
        }
        if (rules_.partsInFlight() > mostParts_) [[unlikely]] {
            stopAt(Limit::partsInFlight, job);
        }
        if (logger_ != nullptr) {
            logger_->started(now_, job, duration);
        }
        return work.deadline;
    }

    void checkLimits(const Job& job, Nanos duration) {
        if (duration > limits::flowTime - now_) [[unlikely]] {
            stopAt(Limit::flowTime, job);
        }
        if (job.visits >= limits::jobsPerItem) [[unlikely]] {
            stopAt(Limit::jobsPerItem, job);
        }
        if (rules_.node(job.node).itemsLeft == unlimited && job.input.link == none) {
            endlessStartsThen_ = lastEndlessStart_ == now_ ? endlessStartsThen_ + 1 : 1;
            lastEndlessStart_ = now_;
            if (endlessStartsThen_ >= limits::itemsPerInstant) [[unlikely]] {
                stopAt(Limit::itemsPerInstant, job);
            }
        }
    }

    /// Something has changed, so this instant needs another round.
    void unsettle() { due_ = fault_.empty() ? now_ : never; }

    void findNextDue() {
        Nanos work = deadlines_.firstDeadline();
        if (rules_.keepsTime()) [[unlikely]] {
            work = std::min(work, rules_.nextTimer());
        }
        due_ = nextCueAt_ < work && (work != never || !rules_.done()) ? nextCueAt_ : work;
        if (!fault_.empty()) [[unlikely]] {
            due_ = never;
        }
    }

    void makeBody(JobWork& work);
    void stopAt(Limit limit, const Job& job);
    void fireCues();
    bool dropOverdue();
    void stretchWork(const Setting& setting);
    void discardParts();

    Rules rules_;
    std::unique_ptr<Workload> workload_;
    std::vector<JobWork> work_;
    DeadlineQueue deadlines_;
    std::vector<TimedSettings> cues_;
    std::size_t nextCue_ = 0;
    Nanos nextCueAt_ = never;
    Observer* observer_;
    /// The observer, if it wants to hear of each start and finish.
    Observer* logger_;
    Nanos now_ = 0;
    Nanos lastEndlessStart_ = 0;
    int endlessStartsThen_ = 0;
    Nanos due_ = 0;
    std::int64_t mostParts_ = limits::partsInFlight;
    std::string fault_;
};

} // namespace kanbanflow
