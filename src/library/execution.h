#pragma once

#include "engine/runner.h"
#include "kanbanflow/flow_control.h"
#include "library/watcher_link.h"

#include <functional>
#include <list>

namespace kanbanflow::detail {

/// Within what can be added to the clock.
inline WallClock::duration asWait(std::chrono::duration<double> time) {
    return std::chrono::ceil<WallClock::duration>(
        std::clamp<std::chrono::duration<double>>(time, {}, std::chrono::years(100)));
}

/// A library flow's graph with its present settings and, once it has started, its run.
class Execution : public std::enable_shared_from_this<Execution> {
public:
    /// Calls `change` on the graph. Throws std::logic_error while the flow runs.
    void edit(const std::function<void(Graph&)>& change);
    Graph graph();

    /// `atEnd` is called by `wait` with the run at rest, and throws what the bodies left unhandled.
    void launch(std::unique_ptr<Workload> workload, std::vector<std::shared_ptr<Element>> nodes,
                std::function<void()> atEnd);
    std::optional<Summary> wait(WallClock::time_point deadline);
    Summary summary();
    Statistics statistics();
    std::stop_token stopToken();
    /// As those of Element.
    bool waitUntil(const std::function<bool()>& isReady);
    void announce() {
        ++news_;
        news_.notify_all();
    }

    /// Makes the watcher's settings, and returns the flow time; or 0 if the tap's run is over.
    Nanos serveWatcher(const Tap& tap, std::span<const Setting> settings);
    void forgetWatcher();

    /// With `relative`, the setting's value is added to the present one.
    void apply(Setting setting, bool relative = false);
    double valueOf(const Setting& setting);
    void drain();
    void cancel();
    void setPaused(bool paused);
    /// Cancels, and waits for the threads.
    void shutDown();

    /// Throws std::out_of_range if a value is negative or past the engine's limit.
    static void checkRange(Knob knob, double value);

private:
    struct Live {
        Live(Execution& owner, std::unique_ptr<Workload> workload,
             std::vector<std::shared_ptr<Element>> elements);

        /// With no body at work.
        void closeTap(bool cancelled);

        std::vector<std::shared_ptr<Element>> nodes;
        std::list<std::stop_callback<std::function<void()>>> stopCallbacks;
        /// Null unless the program is being watched.
        std::shared_ptr<Tap> tap;
        LevelSampler sampler;
        Run run;
        Runner runner;
    };

    /// They call users' code, so no lock may be held when they are asked to stop.
    struct Stops {
        std::stop_source sources;
        std::stop_source all;

        void stopAll() {
            sources.request_stop();
            all.request_stop();
        }
    };

    void applyLocked(const Setting& setting);
    /// Throws what `wait` would.
    bool isOver();
    static Statistics statisticsOf(Live& live);
    Summary summaryOf(Live& live) const;
    void changed();
    void refuseWhileRunning() const;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::int64_t changes_ = 0;
    Graph graph_;
    std::function<void()> atEnd_;
    Summary lastSummary_;
    Statistics lastStatistics_;
    Stops stops_;
    std::atomic<int> news_ = 0;
    bool hasRun_ = false;
    bool paused_ = false;
    bool cancelled_ = false;
    std::shared_ptr<Live> live_;
};

} // namespace kanbanflow::detail
