#include "watch/watched_flow.h"

#include "base/diagnostic.h"
#include "base/quantity.h"
#include "engine/text.h"
#include "scenario/reader.h"
#include "scenario/samples.h"
#include "scenario/scenario_writer.h"

#include <cmath>

namespace kanbanflow {

namespace {

constexpr std::size_t inputsPerFrame = 100'000;
constexpr Nanos firstModelAfter = oneSecond / 4;
/// A new model starts a new analysis, so it waits for this long, and for a time to move this much.
constexpr Nanos shortestModelLife = oneSecond;
constexpr double drift = 0.1;
constexpr Nanos loadPeriod = 2 * oneSecond;
/// Of the cores. Beyond it, a further fork finds none free.
constexpr double fullLoad = 0.85;
/// The window needs some of what is left.
constexpr double leastFreeCore = 0.8;
/// In nanoseconds. Below it, handing over and waking threads take a large part of the time.
constexpr double shortestTellingJob = 20'000;

} // namespace

WatchedFlow::WatchedFlow(const Graph& graph, std::string title, int cores, Send send)
    : title_(std::move(title)), startGraph_(graph), cores_(cores), send_(std::move(send)),
      replay_(std::make_shared<Topology>(graph)), metrics_(graph, 0, true), meter_(graph) {}

void WatchedFlow::add(InputLog log, Nanos now, Nanos processorTime) {
    const std::scoped_lock lock(mutex_);
    Observers both;
    both.add(metrics_);
    both.add(meter_);
    InputLog::Place place;
    replay_.play(log, place, never, both);
    now_ = std::max({now_, now, replay_.lastInstant()});
    if (loads_.empty() || now_ > loads_.back().at) {
        loads_.push_back({now_, processorTime});
    }
    while (loads_.size() > 2 && loads_[1].at < now_ - loadPeriod) {
        loads_.pop_front();
    }
    if (!keepsNews_) {
        return;
    }
    if (isModelStale()) {
        renewModel(log);
    }
    bytesOfNews_ += log.bytes();
    news_.push_back({std::move(log), now_});
}

bool WatchedFlow::isModelStale() const {
    const bool isOver = end_ || replay_.rules().done();
    if (!meter_.hasEnough() || meter_.jobCount() == modelledJobs_ ||
        (!isOver && now_ < (model_ ? modelledAt_ + shortestModelLife : firstModelAfter))) {
        return false;
    }
    const std::vector<double> times = meter_.meanTimes();
    // A node that takes next to no time may wander as it likes.
    const double least = std::ranges::max(times) / 20;
    return meter_.jobCount() >= 4 * modelledJobs_ ||
           !std::ranges::equal(times, modelledTimes_, [&](double one, double other) {
               return std::abs(one - other) <= drift * std::max(one, least);
           });
}

void WatchedFlow::renewModel(InputLog& log) {
    constexpr std::size_t mostSamples = 20'000;
    Scenario model = meter_.model();
    model.title = title_;
    for (WorkModel& work : model.models) {
        work.samples = thinnedWithTail(work.samples, mostSamples).value_or(work.samples);
    }
    model_ = std::make_shared<Scenario>(std::move(model));
    modelledAt_ = now_;
    modelledJobs_ = meter_.jobCount();
    modelledTimes_ = meter_.meanTimes();
    // As part of the history, so that a node's time is right in the past too.
    for (const auto [id, time] : std::views::enumerate(modelledTimes_)) {
        log.inputs.push_back({replay_.lastInstant(), InputLog::Type::change});
        log.settings.push_back({Knob::time, static_cast<NodeId>(id), time});
    }
}

void WatchedFlow::end(const std::string& interruption) {
    const std::scoped_lock lock(mutex_);
    end_ = end_.value_or(replay_.rules().done() ? "" : interruption);
}

void WatchedFlow::forgetNews() {
    const std::scoped_lock lock(mutex_);
    keepsNews_ = false;
    news_.clear();
    bytesOfNews_ = 0;
}

Scenario WatchedFlow::getInitialScenario() const {
    const std::scoped_lock lock(mutex_);
    Scenario start{.title = title_, .pace = oneSecond, .graph = startGraph_, .isWatched = true};
    start.models =
        mapped(meter_.meanTimes(), [](double time) { return WorkModel{.time = {time}}; });
    for (auto&& [link, seen] : std::views::zip(start.graph.links, meter_.graph().links)) {
        if (link.from.empty()) {
            start.procedure.emplace();
            link.from = seen.from;
        }
    }
    return start;
}

InputSource::Batch WatchedFlow::takeInputs() {
    const std::scoped_lock lock(mutex_);
    Batch all;
    for (; !news_.empty() && all.log.inputs.size() < inputsPerFrame; news_.pop_front()) {
        all.log.append(news_.front().log);
        all.now = news_.front().now;
        bytesOfNews_ -= news_.front().log.bytes();
    }
    all.interruption = news_.empty() ? end_.value_or("") : "";
    return all;
}

std::size_t WatchedFlow::bytesOfNews() const {
    const std::scoped_lock lock(mutex_);
    return bytesOfNews_;
}

std::shared_ptr<const Scenario> WatchedFlow::getModel() const {
    const std::scoped_lock lock(mutex_);
    return model_;
}

bool WatchedFlow::hasEnded() const {
    const std::scoped_lock lock(mutex_);
    return end_.has_value();
}

std::string WatchedFlow::caveat() const {
    const std::scoped_lock lock(mutex_);
    return caveatLocked();
}

std::string WatchedFlow::caveatLocked() const {
    if (meter_.jobCount() > 0 && std::ranges::max(meter_.meanTimes()) < shortestTellingJob) {
        return say(
            "Every node's jobs take under 20 µs, so handing over counts as much as the work, "
            "and a simulation can be far off. Go by the measured throughput.");
    }

    if (loads_.size() < 2) {
        return say(
            "Times are measured in the program. With more forks than free cores, they would grow.");
    }
    const double busy = std::min<double>(
        cores_, asValue(loads_.back().processorTime - loads_.front().processorTime) /
                    asValue(loads_.back().at - loads_.front().at));
    const std::string rounded = exactNumber(std::round(10 * busy) / 10);
    return busy >= std::min(fullLoad * cores_, cores_ - leastFreeCore)
               ? say("The program keeps %1 of its %2 cores busy. More forks would compete for "
                     "them, so a fix may gain less than it says, or nothing.",
                     rounded, cores_)
               : say("The program keeps %1 of its %2 cores busy. Its measured times hold only "
                     "while more forks find a free core, and wait for no shared disk or lock.",
                     rounded, cores_);
}

std::string WatchedFlow::modelAsToml(const std::string& origin) const {
    std::unique_lock lock(mutex_);
    if (meter_.jobCount() == 0) {
        throw InputError(origin,
                         say("the flow has finished no job, so there are no times to save"));
    }
    if (std::ranges::any_of(startGraph_.links, &LinkSpec::prefilled)) {
        throw InputError(origin, say("a scenario cannot hold a link that is prefilled"));
    }
    Scenario model = meter_.model();
    model.title = title_;
    model.description = caveatLocked();
    lock.unlock();
    const std::string toml = tomlOf(model, origin);
    if (const auto read = attempt([&] { return readScenario(toml, origin); }); !read) {
        throw InputError(origin, say("a scenario cannot hold this flow: %1", read.error().cause()));
    }
    return toml;
}

void WatchedFlow::account(const std::function<void(const Account&)>& read) const {
    const std::scoped_lock lock(mutex_);
    read({replay_.rules(), metrics_, now_, !replay_.rules().done()});
}

} // namespace kanbanflow
