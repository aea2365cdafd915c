#pragma once

#include "history/input_source.h"
#include "history/metrics.h"
#include "history/replay.h"
#include "watch/work_meter.h"

#include <functional>

namespace kanbanflow {

/// One run of a flow in another program. The thread that reads the pipe feeds it, and any other may
/// ask.
class WatchedFlow final : public InputSource {
public:
    /// The figures of the whole run so far.
    struct Account {
        const Rules& rules;
        const Metrics& metrics;
        Nanos elapsed;
        bool isInterrupted;
    };
    using Send = std::function<void(const Setting&)>;

    WatchedFlow(const Graph& graph, std::string title, int cores, Send send);

    /// Throws std::runtime_error if the log does not fit the rules.
    void add(InputLog log, Nanos now, Nanos processorTime);
    void end(const std::string& interruption);
    /// For when nobody will take the news.
    void forgetNews();

    Scenario getInitialScenario() const override;
    Batch takeInputs() override;
    void requestSetting(const Setting& setting) override { send_(setting); }
    std::shared_ptr<const Scenario> getModel() const override;

    std::size_t bytesOfNews() const;
    /// In words: how far the measured times can be trusted with more forks.
    std::string caveat() const;
    /// With the settings and times of this moment. Throws InputError if it has no model yet, or one
    /// that a scenario cannot hold.
    std::string modelAsToml(const std::string& origin) const;
    void account(const std::function<void(const Account&)>& read) const;
    const std::string& title() const { return title_; }
    bool hasEnded() const;

private:
    struct Load {
        Nanos at = 0;
        Nanos processorTime = 0;
    };

    bool isModelStale() const;
    void renewModel(InputLog& log);
    std::string caveatLocked() const;

    const std::string title_;
    const Graph startGraph_;
    const int cores_;
    const Send send_;

    mutable std::mutex mutex_;
    Replay replay_;
    Metrics metrics_;
    WorkMeter meter_;
    Nanos now_ = 0;
    std::deque<Batch> news_;
    std::size_t bytesOfNews_ = 0;
    bool keepsNews_ = true;
    std::optional<std::string> end_;
    /// Of the last few seconds.
    std::deque<Load> loads_;

    std::shared_ptr<const Scenario> model_;
    Nanos modelledAt_ = 0;
    std::int64_t modelledJobs_ = 0;
    std::vector<double> modelledTimes_;
};

} // namespace kanbanflow
