#include "engine/run.h"

#include "engine/text.h"

#include <cmath>

namespace kanbanflow {

Run::Run(std::shared_ptr<const Topology> topology, std::unique_ptr<Workload> workload,
         std::vector<TimedSettings> cues, Observer* observer)
    : Run(Rules(std::move(topology), observer != nullptr ? observer->needs() : Rules::Events::off),
          std::move(workload), std::move(cues), observer) {}

Run::Run(Rules rules, Nanos now, std::unique_ptr<Workload> workload,
         std::vector<TimedSettings> cues, Observer& observer)
    : Run(std::move(rules), std::move(workload), std::move(cues), &observer) {
    now_ = now;
    rules_.moveTo(now);
    findNextDue();
}

Run::Run(Rules rules, std::unique_ptr<Workload> workload, std::vector<TimedSettings> cues,
         Observer* observer)
    : rules_(std::move(rules)), workload_(std::move(workload)), cues_(std::move(cues)),
      observer_(observer),
      logger_(observer != nullptr && observer->wantsInputs() ? observer : nullptr) {
    std::ranges::stable_sort(cues_, {}, &TimedSettings::at);
    nextCueAt_ = cues_.empty() ? never : cues_.front().at;
}

void Run::adopt(JobId job, std::unique_ptr<Body> body, Nanos deadline) {
    slotFor(work_, job) = {std::move(body), deadline};
    deadlines_.add(job, deadline);
    findNextDue();
}

void Run::apply(const Setting& setting) {
    if (observer_ != nullptr) {
        observer_->changed(now_, setting);
    }
    if (setting.knob == Knob::time) {
        stretchWork(setting);
    }
    rules_.apply(setting);
    workload_->apply(setting);
    discardParts();
    unsettle();
}

void Run::stretchWork(const Setting& setting) {
    for (const Job& job : rules_.jobs()) {
        if (job.state != JobState::working || job.node != setting.target) {
            continue;
        }
        Nanos& deadline = work_[job.id].deadline;
        if (const double factor = workload_->stretchBy(setting, job);
            factor != 1 && deadline > now_) {
            deadline =
                flowTimeAfter(now_, std::round(static_cast<double>(deadline - now_) * factor));
            deadlines_.move(job.id, deadline);
            if (logger_ != nullptr) {
                logger_->rescheduled(now_, job.id, deadline);
            }
        }
    }
}

void Run::fireCues() {
    for (; nextCue_ < cues_.size() && cues_[nextCue_].at <= now_; ++nextCue_) {
        for (const Setting& setting : cues_[nextCue_].settings) {
            apply(setting);
        }
    }
    nextCueAt_ = nextCue_ < cues_.size() ? cues_[nextCue_].at : never;
}

bool Run::dropOverdue() {
    // Work of no duration may still make room in this instant.
    if (deadlines_.firstDeadline() <= now_ || !fault_.empty()) {
        return false;
    }
    if (logger_ != nullptr) {
        logger_->lapsed(now_);
    }
    const bool any = rules_.dropOverdue();
    discardParts();
    return any;
}

void Run::makeBody(JobWork& work) { work.body = workload_->makeBody(); }

void Run::stopAt(Limit limit, const Job& job) {
    const std::string& node = rules_.topology().node(job.node).name;
    switch (limit) {
    case Limit::flowTime:
        fault_ = say("Flow time would pass 250 years, which is the limit.");
        break;
    case Limit::jobsPerItem:
        fault_ = say("Item %1 has had a million jobs, the last at \"%2\". Give its loop a way out.",
                     job.item, node);
        break;
    case Limit::itemsPerInstant:
        fault_ = say("A million items started while no time passed, the last at \"%1\". Give "
                     "that source a time above 0, or a number of items.",
                     node);
        break;
    case Limit::partsInFlight:
        fault_ = say("More than %1 parts are in flight, which is the limit. Bound the link that "
                     "runs away, or limit the items in flight.",
                     mostParts_);
        break;
    }
}

void Run::discardParts() {
    for (const PartId part : rules_.discarded()) {
        workload_->discard(part);
    }
}

} // namespace kanbanflow
