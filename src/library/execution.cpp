#include "library/execution.h"

#include "engine/ending.h"

namespace kanbanflow::detail {
namespace {

void throwIfStuck(const Ending& ending) {
    if (ending.end == End::deadlock || ending.end == End::fault) {
        throw FlowStuck((ending.end == End::deadlock ? "Deadlock. " : "") + ending.reason);
    }
}

double quotient(double amount, double base) { return base > 0 ? amount / base : 0; }

} // namespace

Execution::Live::Live(Execution& owner, std::unique_ptr<Workload> workload,
                      std::vector<std::shared_ptr<Element>> elements)
    : nodes(std::move(elements)),
      tap(WatcherLink::getInstance() != nullptr
              ? std::make_shared<Tap>(owner.weak_from_this(), owner.graph_)
              : nullptr),
      sampler(owner.graph_), run(std::make_shared<Topology>(owner.graph_), std::move(workload), {},
                                 tap ? &tap->logger : nullptr),
      runner(run, {.paused = true}, never, {&sampler, [&owner] { owner.announce(); }}) {
    runner.startFirstWorker();
    if (WatcherLink* link = WatcherLink::getInstance();
        tap && (link == nullptr || !link->add(tap))) {
        runner.forgetObserver();
    }
    for (const auto& [id, node] : std::views::enumerate(nodes)) {
        const bool isSource = run.rules().topology().wiring(static_cast<NodeId>(id)).isSource();
        node->stop = (isSource ? owner.stops_.sources : owner.stops_.all).get_token();
        if (node->whenStopped) {
            stopCallbacks.emplace_back(node->stop, node->whenStopped);
        }
    }
}

void Execution::Live::closeTap(bool cancelled) {
    if (tap) {
        // Jobs that end after a cancel settle nothing.
        runner.inspect([&](const Run& last) { tap->logger.settled(last.now(), last.rules()); });
        tap->end = cancelled ? Tap::End::cancelled : Tap::End::over;
    }
}

void Execution::checkRange(Knob knob, double value) {
    const auto check = [&](const char* what, double most, int least = 0) {
        if (!(value >= least && value <= most)) {
            throw std::out_of_range(std::string(what) +
                                    (most == noLimit
                                         ? " must not be negative"
                                         : " must be from " + std::to_string(least) + " to " +
                                               std::to_string(static_cast<int>(most))));
        }
    };
    if (knob == Knob::trays) {
        check("a link's trays", limits::traysPerLink);
    } else if (knob == Knob::maxForks) {
        check("maxForks", limits::forksPerNode);
    } else if (knob == Knob::batch) {
        check("batch", limits::traysPerLink, 1);
    } else if (knob == Knob::poolSize) {
        check("a pool's size", limits::unitsPerPool);
    } else {
        check("a limit or weight", noLimit);
    }
}

void Execution::refuseWhileRunning() const {
    if (live_) {
        throw std::logic_error("the flow has been started, and has not been waited for");
    }
}

void Execution::edit(const std::function<void(Graph&)>& change) {
    const std::scoped_lock lock(mutex_);
    refuseWhileRunning();
    change(graph_);
    if (graph_.nodeCount() > limits::nodes || graph_.linkCount() > limits::links) {
        throw FlowRefused("more than 500 nodes or 2000 links, which is the limit");
    }
}

Graph Execution::graph() {
    const std::scoped_lock lock(mutex_);
    return graph_;
}

void Execution::launch(std::unique_ptr<Workload> workload,
                       std::vector<std::shared_ptr<Element>> nodes, std::function<void()> atEnd) {
    const std::scoped_lock lock(mutex_);
    refuseWhileRunning();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        graph_.nodes[index].isExternal = nodes[index]->runsOutByItself;
    }
    live_ = std::make_shared<Live>(*this, std::move(workload), std::move(nodes));
    atEnd_ = std::move(atEnd);
    cancelled_ = false;
    hasRun_ = true;
    live_->runner.setPace({.paused = paused_});
}

std::optional<Summary> Execution::wait(WallClock::time_point deadline) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Live> live = live_;
    if (!live) {
        throw std::logic_error("the flow has not been started, or has been waited for already");
    }
    Ending ending;
    for (;;) {
        const std::int64_t changes = changes_;
        const bool cancelled = cancelled_;
        lock.unlock();
        if (!live->runner.waitForEnd(deadline - WallClock::now())) {
            return {};
        }
        ending = live->runner.inspect([](const Run& run) { return endingOf(run); });
        lock.lock();
        if (cancelled || (ending.end != End::running && ending.end != End::halted)) {
            break;
        }
        if (!changed_.wait_until(lock, deadline, [&] {
                return changes_ != changes || ending.end == End::running;
            })) {
            return {};
        }
    }
    live->runner.stop();
    Stops stops = stops_;
    lock.unlock();
    stops.stopAll();
    live->runner.waitForEnd();
    lock.lock();
    live->closeTap(ending.end == End::running || ending.end == End::halted);
    // What was cancelled dies with `live`, while all that it refers to is still there.
    const Summary last = lastSummary_ = summaryOf(*live);
    lastStatistics_ = statisticsOf(*live);
    live_.reset();
    stops_ = {};
    const auto atEnd = atEnd_;
    lock.unlock();

    // The program may call _exit next, which runs no exit handlers.
    WatcherLink::flush();
    announce();
    atEnd();
    throwIfStuck(ending);
    return last;
}

bool Execution::waitUntil(const std::function<bool()>& isReady) {
    for (int seen = news_; !isReady(); seen = news_) {
        if (isOver()) {
            return false;
        }
        news_.wait(seen);
    }
    return true;
}

bool Execution::isOver() {
    const std::scoped_lock lock(mutex_);
    if (!live_) {
        return hasRun_;
    }
    const Ending ending = live_->runner.inspect(
        [](const Run& run) { return run.isAtRest() ? endingOf(run) : Ending{}; });
    if (!cancelled_ && (ending.end == End::running || ending.end == End::halted)) {
        return false;
    }
    atEnd_();
    throwIfStuck(ending);
    return true;
}

std::stop_token Execution::stopToken() {
    const std::scoped_lock lock(mutex_);
    return stops_.all.get_token();
}

Statistics Execution::statistics() {
    const std::scoped_lock lock(mutex_);
    return live_ ? statisticsOf(*live_) : lastStatistics_;
}

Statistics Execution::statisticsOf(Live& live) {
    return live.runner.inspect([&](const Run& run) {
        const Rules& rules = run.rules();
        const LevelSampler& sums = live.sampler;
        const auto covered = static_cast<double>(sums.covered);
        // Jobs are counted up to now, and the looks end a little earlier.
        const double elapsed = toSeconds(std::max(run.now(), sums.ended));
        Statistics all{Statistics::Seconds(elapsed), sums.looks};
        for (NodeId id = 0; id < rules.graph().nodeCount(); ++id) {
            const auto [working, starved, blocked] = sums.nodes[id];
            const double forkTime = working + starved + blocked;
            const NodeState& node = rules.node(id);
            all.nodes.push_back(
                {node.spec->name, node.maxForks, node.processed,
                 all.elapsed * quotient(quotient(working, covered), asValue(node.processed)),
                 quotient(working, forkTime), quotient(starved, forkTime),
                 quotient(blocked, forkTime)});
        }
        for (LinkId id = 0; id < rules.graph().linkCount(); ++id) {
            const LinkState& link = rules.link(id);
            const double waiting = quotient(sums.waiting[id], covered);
            all.links.push_back({link.spec->name, link.limit, link.products, waiting,
                                 all.elapsed * quotient(waiting, asValue(link.taken))});
        }
        return all;
    });
}

Nanos Execution::serveWatcher(const Tap& tap, std::span<const Setting> settings) {
    const std::scoped_lock lock(mutex_);
    if (!live_ || live_->tap.get() != &tap) {
        return 0;
    }
    for (const Setting& setting : settings) {
        if (setting.knob != Knob::maxForks || setting.value <= 1 ||
            !live_->nodes[setting.target]->generates) {
            applyLocked(setting);
        }
    }
    return live_->runner.inspect([](const Run& run) { return run.now(); });
}

void Execution::forgetWatcher() {
    const std::scoped_lock lock(mutex_);
    if (live_) {
        live_->runner.forgetObserver();
    }
}

Summary Execution::summary() {
    const std::scoped_lock lock(mutex_);
    return live_ ? summaryOf(*live_) : lastSummary_;
}

Summary Execution::summaryOf(Live& live) const {
    const int threads = live.runner.threadCount();
    return live.runner.inspect([&](const Run& run) {
        const ItemCounts& counts = run.rules().counts();
        return Summary{counts.started, counts.completed, counts.failed, run.rules().inFlight(),
                       threads,        cancelled_,       counts.merged};
    });
}

void Execution::apply(Setting setting, bool relative) {
    const std::scoped_lock lock(mutex_);
    if (setting.knob == Knob::trays && graph_.links[setting.target].policy == Policy::unbounded) {
        throw std::logic_error("an unbounded link has no number of trays");
    }
    setting.value += relative ? graph_.valueOf(setting) : 0;
    checkRange(setting.knob, setting.value);
    applyLocked(setting);
}

void Execution::applyLocked(const Setting& setting) {
    graph_.apply(setting);
    if (live_) {
        live_->runner.apply({&setting, 1});
        changed();
    }
}

double Execution::valueOf(const Setting& setting) {
    const std::scoped_lock lock(mutex_);
    return graph_.valueOf(setting);
}

void Execution::drain() {
    std::unique_lock lock(mutex_);
    if (!live_) {
        return;
    }
    std::vector<Setting> settings;
    for (const NodeId source : live_->run.rules().topology().sources()) {
        if (!live_->nodes[source]->runsOutByItself) {
            settings.push_back({Knob::items, source, 0});
        }
    }
    live_->runner.apply(settings);
    changed();
    Stops stops = stops_;
    lock.unlock();
    stops.sources.request_stop();
}

void Execution::cancel() {
    std::unique_lock lock(mutex_);
    if (!live_) {
        return;
    }
    cancelled_ = true;
    live_->runner.stop();
    changed();
    Stops stops = stops_;
    lock.unlock();
    stops.stopAll();
    announce();
}

void Execution::setPaused(bool paused) {
    const std::scoped_lock lock(mutex_);
    paused_ = paused;
    if (live_) {
        live_->runner.setPace({.paused = paused});
    }
}

void Execution::shutDown() {
    cancel();
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Live> last = std::move(live_);
    hasRun_ = true;
    lock.unlock();
    announce();
    if (last) {
        last->runner.waitForEnd();
        last->closeTap(!last->run.rules().done());
        WatcherLink::flush();
    }
}

void Execution::changed() {
    ++changes_;
    changed_.notify_all();
}

} // namespace kanbanflow::detail
