#pragma once

#include "history/run_snapshot.h"

namespace kanbanflow {

/// The history of a run, and the one moment of it that is shown. It keeps the rules' inputs with a
/// snapshot now and then, and forgets the oldest to stay within its memory. Copies share the past.
class Timeline {
public:
    static constexpr std::size_t defaultBytes = std::size_t{96} << 20U;

    explicit Timeline(Scenario scenario, std::size_t mostBytes = defaultBytes);

    /// Takes what the run has done up to `now`, without showing it yet.
    void append(const InputLog& log, Nanos now);
    /// Goes forward, and tells `watcher` all that happens.
    void playTo(Nanos time, Observer* watcher);
    /// Goes either way, to the nearest time that is in the history.
    void seek(Nanos time);
    void forgetFuture();

    const RunSnapshot& shown() const { return shown_; }
    Nanos now() const { return now_; }
    Nanos begin() const { return chapter(0).start ? chapter(0).at : end_; }
    Nanos end() const { return end_; }
    /// The nearest times at which anything happened, or else an end of the history.
    Nanos nextInstant() const;
    Nanos previousInstant() const;
    std::size_t bytes() const { return closedBytes_ + open_.bytes(); }

private:
    struct Chapter {
        std::size_t bytes() const { return startBytes + log.bytes(); }

        Nanos at = 0;
        /// Null if the state was too large to keep.
        std::shared_ptr<const RunSnapshot> start;
        std::size_t startBytes = 0;
        InputLog log;
    };

    const Chapter& chapter(std::size_t index) const {
        return index < closed_.size() ? *closed_[index] : open_;
    }
    void beginChapter();
    void dropOldest();

    std::size_t mostBytes_;
    std::deque<std::shared_ptr<const Chapter>> closed_;
    std::size_t closedBytes_ = 0;
    Chapter open_;
    Nanos end_ = 0;

    RunSnapshot shown_;
    std::size_t shownChapter_ = 0;
    InputLog::Place place_;
    Nanos now_ = 0;
};

} // namespace kanbanflow
