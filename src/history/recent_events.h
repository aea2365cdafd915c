#pragma once

#include "history/job_spans.h"

#include "engine/observer.h"

#include <deque>

namespace kanbanflow {

/// As the pattern's own example prints it: "[card:item]" for a tray that is filled, and "card:item"
/// for one that is emptied. Empty for any other event.
std::string logLineOf(const Event& event);

/// The latest jobs, and events, one by one, for the views that show single ones.
class RecentEvents final : public Observer {
public:
    struct TimedEvent {
        Nanos at = 0;
        Event event;
    };

    void settled(Nanos now, const Rules& rules) override;

    /// Those that have ended, oldest first, and then those that are under way.
    std::vector<JobSpan> jobs() const;
    const std::deque<TimedEvent>& events() const { return events_; }
    /// With those that are no longer kept.
    std::int64_t eventCount() const { return eventCount_; }
    /// Up to this many lines, oldest first.
    std::vector<std::string> latestLog(std::size_t lines) const;
    std::size_t bytes() const {
        return (ended_.size() * sizeof(JobSpan)) + (events_.size() * sizeof(TimedEvent));
    }

private:
    JobSpans spans_;
    std::deque<JobSpan> ended_;
    std::deque<TimedEvent> events_;
    std::int64_t eventCount_ = 0;
};

} // namespace kanbanflow
