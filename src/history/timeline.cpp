#include "history/timeline.h"

#include <utility>

namespace kanbanflow {
namespace {

/// A seek replays up to this many inputs, which takes about 10 ms.
constexpr std::size_t inputsPerChapter = 60'000;

} // namespace

Timeline::Timeline(Scenario scenario, std::size_t mostBytes)
    : mostBytes_(mostBytes), shown_(std::move(scenario)) {
    beginChapter();
}

void Timeline::append(const InputLog& log, Nanos now) {
    // A large state is copied seldom, so that snapshots take no more room than the inputs do.
    const std::size_t inputs = open_.log.inputs.size();
    if (shownChapter_ == closed_.size() && place_.input == inputs && inputs >= inputsPerChapter &&
        inputs * sizeof(InputLog::Input) >= open_.startBytes) {
        beginChapter();
    }
    open_.log.append(log);
    end_ = std::max({end_, now, log.inputs.empty() ? 0 : log.inputs.back().at});
    while (shownChapter_ > 0 && (bytes() > mostBytes_ || !chapter(0).start || !open_.start)) {
        dropOldest();
    }
}

void Timeline::beginChapter() {
    if (!open_.log.inputs.empty()) {
        open_.log.inputs.shrink_to_fit();
        closedBytes_ += open_.bytes();
        closed_.push_back(std::make_shared<Chapter>(std::move(open_)));
    }
    open_ = {now_};
    if (const std::size_t bytes = shown_.bytes(); bytes < mostBytes_ / 3) {
        open_.start = std::make_shared<RunSnapshot>(shown_);
        open_.startBytes = bytes;
    }
    shownChapter_ = closed_.size();
    place_ = {};
}

void Timeline::dropOldest() {
    closedBytes_ -= closed_.front()->bytes();
    closed_.pop_front();
    --shownChapter_;
}

void Timeline::playTo(Nanos time, Observer* watcher) {
    now_ = std::clamp(time, now_, end_);
    for (;; ++shownChapter_, place_ = {}) {
        shown_.play(chapter(shownChapter_).log, place_, now_, watcher);
        if (shownChapter_ == closed_.size() || chapter(shownChapter_ + 1).at > now_) {
            return;
        }
    }
}

void Timeline::seek(Nanos time) {
    time = std::clamp(time, begin(), end_);
    std::size_t index = closed_.size();
    while (chapter(index).at > time) {
        --index;
    }
    if (time < now_ || index > shownChapter_) {
        shown_ = *chapter(index).start;
        shownChapter_ = index;
        place_ = {};
        now_ = chapter(index).at;
    }
    playTo(time, nullptr);
}

void Timeline::forgetFuture() {
    open_ = Chapter(chapter(shownChapter_));
    open_.log.cutAt(place_);
    for (; closed_.size() > shownChapter_; closed_.pop_back()) {
        closedBytes_ -= closed_.back()->bytes();
    }
    end_ = now_;
}

Nanos Timeline::nextInstant() const {
    for (std::size_t index = shownChapter_; index <= closed_.size(); ++index) {
        const auto& inputs = chapter(index).log.inputs;
        const auto next = std::ranges::upper_bound(inputs, now_, {}, &InputLog::Input::at);
        if (next != inputs.end()) {
            return next->at;
        }
    }
    return end_;
}

Nanos Timeline::previousInstant() const {
    for (std::size_t index = shownChapter_ + 1; index-- > 0;) {
        const auto& inputs = chapter(index).log.inputs;
        const auto next = std::ranges::lower_bound(inputs, now_, {}, &InputLog::Input::at);
        if (next != inputs.begin()) {
            return std::max(begin(), std::prev(next)->at);
        }
    }
    return begin();
}

} // namespace kanbanflow
