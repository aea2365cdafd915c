#pragma once

#include "engine/observer.h"

#include <mutex>

namespace kanbanflow {

/// The inputs of the rules, in order. Whole instants only.
struct InputLog {
    enum class Type : std::uint8_t { start, finish, change, reschedule, lapse, settle };

    struct Input {
        Nanos at = 0;
        Type type = Type::settle;
        Result result = Result::passed;
        bool hasLines = false;
        /// How many of `links` are a finish's, the node of a start, or the job that is rescheduled.
        int number = 0;
        /// A start's duration, the job that finishes, or the new deadline.
        std::int64_t value = 0;
    };

    /// How much of each list has been played.
    struct Place {
        std::size_t input = 0;
        std::size_t link = 0;
        std::size_t line = 0;
        std::size_t setting = 0;
    };

    void append(const InputLog& later);
    void cutAt(const Place& place);
    std::size_t bytes() const;

    std::vector<Input> inputs;
    std::vector<LinkId> links;
    std::vector<int> lines;
    std::vector<Setting> settings;
};

/// Writes down a run on the driver's threads, for another thread to collect.
class InputLogger final : public Observer {
public:
    Rules::Events needs() const override { return Rules::Events::off; }
    bool wantsInputs() const override { return true; }
    void started(Nanos now, const Job& job, Nanos duration) override;
    void finished(Nanos now, JobId job, const Outcome& outcome) override;
    void lapsed(Nanos now) override { unsettled_.inputs.push_back({now, InputLog::Type::lapse}); }
    void changed(Nanos now, const Setting& setting) override;
    void rescheduled(Nanos now, JobId job, Nanos deadline) override;
    void settled(Nanos now, const Rules& rules) override;

    /// What has settled since the last call.
    InputLog collect();

private:
    InputLog unsettled_;
    std::mutex mutex_;
    InputLog settled_;
};

} // namespace kanbanflow
