#pragma once

#include "engine/text.h"
#include "playback/playback.h"
#include "watch/watched_program.h"

namespace kanbanflow {

/// A watched program's flows, each with its history. The one that is shown is lent to the session.
class ProgramFlows {
public:
    explicit ProgramFlows(std::shared_ptr<WatchedProgram> program) : program_(std::move(program)) {}
    ProgramFlows(const ProgramFlows&) = delete;
    ProgramFlows& operator=(const ProgramFlows&) = delete;
    ~ProgramFlows() { program_->forgetNews(); }

    /// Takes up new flows, and lets those that are not shown keep up.
    void advance(double seconds) {
        const auto listed = program_->flows();
        std::erase_if(flows_, [&](const Entry& entry) {
            return entry.playback && !std::ranges::contains(listed, entry.flow);
        });
        for (const auto& flow : listed) {
            if (!std::ranges::contains(flows_, flow, &Entry::flow)) {
                flows_.push_back({flow, std::make_unique<Playback>(flow)});
            }
        }
        for (const Entry& entry : flows_) {
            if (entry.playback) {
                entry.playback->advance(seconds);
            }
        }
    }

    std::unique_ptr<Playback> lend(int index) { return std::move(flows_.at(index).playback); }
    void takeBack(std::unique_ptr<Playback> playback) {
        for (Entry& entry : flows_) {
            if (playback && entry.flow.get() == playback->getInputSource()) {
                entry.playback = std::exchange(playback, nullptr);
            }
        }
    }

    std::vector<std::string> titles() const {
        return mapped(flows_, [](const Entry& entry) { return entry.flow->title(); });
    }
    int count() const { return static_cast<int>(flows_.size()); }
    int shown() const {
        return static_cast<int>(
            std::ranges::find_if(flows_, [](const Entry& entry) { return !entry.playback; }) -
            flows_.begin());
    }
    const WatchedFlow& getShownFlow() const { return *flows_.at(shown()).flow; }
    bool isLastRunning() const { return !flows_.back().flow->hasEnded(); }

private:
    struct Entry {
        std::shared_ptr<WatchedFlow> flow;
        std::unique_ptr<Playback> playback;
    };

    std::shared_ptr<WatchedProgram> program_;
    std::vector<Entry> flows_;
};

} // namespace kanbanflow
