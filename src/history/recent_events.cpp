#include "history/recent_events.h"

namespace kanbanflow {
namespace {

constexpr std::size_t mostKept = 20'000;

template <class T>
void keep(std::deque<T>& latest, const T& entry) {
    latest.push_back(entry);
    if (latest.size() > mostKept) {
        latest.pop_front();
    }
}

} // namespace

std::string logLineOf(const Event& event) {
    const bool filled = event.type == EventType::trayFilled && event.card != none;
    if (!filled && event.type != EventType::trayEmptied) {
        return {};
    }
    const std::string line = std::to_string(event.card) + ':' + std::to_string(event.item);
    return filled ? '[' + line + ']' : line;
}

void RecentEvents::settled(Nanos now, const Rules& rules) {
    spans_.follow(now, rules, [&](const JobSpan& span) { keep(ended_, span); });
    for (const Event& event : rules.events()) {
        keep(events_, {now, event});
        ++eventCount_;
    }
}

std::vector<std::string> RecentEvents::latestLog(std::size_t lines) const {
    std::vector<std::string> log;
    for (auto move = events_.rbegin(); move != events_.rend() && log.size() < lines; ++move) {
        if (std::string line = logLineOf(move->event); !line.empty()) {
            log.push_back(std::move(line));
        }
    }
    std::ranges::reverse(log);
    return log;
}

std::vector<JobSpan> RecentEvents::jobs() const {
    std::vector<JobSpan> all(ended_.begin(), ended_.end());
    for (const auto& [fork, span] : spans_.open()) {
        all.push_back(span);
    }
    return all;
}

} // namespace kanbanflow
