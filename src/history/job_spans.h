#pragma once

#include "engine/rules.h"

#include <map>

namespace kanbanflow {

/// One fork's time with one job. An end that has not come is `never`.
struct JobSpan {
    NodeId node = none;
    int fork = none;
    std::int64_t item = 0;
    Nanos start = 0;
    Nanos workEnd = never;
    /// Later than `workEnd` if the fork hung, or waited for room.
    Nanos end = never;
};

/// Pieces events together into spans.
class JobSpans {
public:
    /// Calls `ended` for each span that the latest events complete.
    template <class Ended>
    void follow(Nanos now, const Rules& rules, Ended ended) {
        for (const Event& event : rules.events()) {
            if (event.type == EventType::jobStarted) {
                open_[{event.node, event.fork}] = {event.node, event.fork, event.item, now};
            } else if (event.type == EventType::workEnded) {
                open_[{event.node, event.fork}].workEnd = now;
            } else if (event.type == EventType::jobEnded) {
                JobSpan span = open_.extract({event.node, event.fork}).mapped();
                span.item = event.item;
                span.end = now;
                ended(span);
            }
        }
    }

    /// By node and fork.
    const std::map<std::pair<NodeId, int>, JobSpan>& open() const { return open_; }

private:
    std::map<std::pair<NodeId, int>, JobSpan> open_;
};

} // namespace kanbanflow
