#include "history/replay.h"

#include <stdexcept>

namespace kanbanflow {

void Replay::play(const InputLog& log, InputLog::Place& place, Nanos until, Observer& observer) {
    using enum InputLog::Type;
    Outcome outcome;
    for (; place.input < log.inputs.size() && log.inputs[place.input].at <= until; ++place.input) {
        const InputLog::Input& input = log.inputs[place.input];
        rules_.moveTo(input.at);
        if (input.type == start) {
            const Job* next = rules_.start();
            if (next == nullptr || next->node != input.number) [[unlikely]] {
                throw std::runtime_error("its jobs do not follow the rules of this version");
            }
            const Job& job = *next;
            slotFor(jobTimes_, job.id) = {input.at, input.value, ++starts_};
            observer.started(input.at, job, input.value);
        } else if (input.type == finish) {
            const auto job = static_cast<JobId>(input.value);
            const auto links = std::span(log.links).subspan(place.link, input.number);
            place.link += links.size();
            outcome.result = input.result;
            outcome.links.clear();
            std::ranges::for_each(links, [&](LinkId link) { outcome.links.push(link); });
            observer.finished(input.at, job, outcome);
            rules_.finish(job, outcome);
            if (input.hasLines) {
                for (const PartId part : rules_.job(job).made) {
                    slotFor(lines_, part) = log.lines[place.line++];
                }
            }
        } else if (input.type == change) {
            const Setting& setting = log.settings[place.setting++];
            observer.changed(input.at, setting);
            rules_.apply(setting);
        } else if (input.type == lapse) {
            rules_.dropOverdue();
        } else if (input.type == reschedule) {
            JobTime& time = jobTimes_[input.number];
            time = {time.start, input.value - time.start, ++starts_};
        } else {
            lastInstant_ = input.at;
            observer.settled(input.at, rules_);
            rules_.clearEvents();
        }
    }
}

} // namespace kanbanflow
