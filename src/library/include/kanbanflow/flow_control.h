#pragma once

#include "statistics.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

namespace kanbanflow {

/// The flow is wired in a way that cannot run, or could deadlock. The text says how to mend it.
class FlowRefused : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// The flow is in deadlock, or has passed a limit. The text says who waits for what.
class FlowStuck : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Ends waiting work of a flow that has been cancelled. It does not count as a failure then.
class FlowCancelled : public std::runtime_error {
public:
    FlowCancelled() : runtime_error("the flow has been cancelled") {}
};

struct Summary {
    std::int64_t started = 0;
    std::int64_t completed = 0;
    std::int64_t failed = 0;
    std::int64_t inFlight = 0;
    /// The threads that the flow has made.
    int threads = 0;
    bool cancelled = false;
    /// The items that ended in a pair or a batch, where another went on for all.
    std::int64_t merged = 0;
};

namespace detail {

class Execution;

inline constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();

/// A node, link or pool of a flow, as its handles know it.
struct Element {
    Element() = default;
    Element(const Element&) = delete;
    Element& operator=(const Element&) = delete;
    virtual ~Element() = default;

    /// These throw std::out_of_range past a limit, and std::logic_error once the flow is gone.
    void setMaxForks(int forks) const;
    int maxForks() const;
    void setBatch(int most) const;
    void setPoolSize(int units) const;
    void setTrays(int trays) const;
    void addTrays(int amount) const;
    int trays() const;
    void setWeight(double weight) const;
    std::shared_ptr<Execution> flow() const;

    /// Waits until `isReady`, which is asked again after each `announce`. Returns false if the flow
    /// has ended first, or throws what `wait` would.
    bool waitUntil(const std::function<bool()>& isReady) const;
    void announce() const;

    std::weak_ptr<Execution> execution;
    std::int32_t id = -1;
    /// Of the present run. A source's is stopped by `drain` too.
    std::stop_token stop;
    /// Ends the node's work that waits, once `stop` is.
    std::function<void()> whenStopped;
    /// A source that holds products already accepted, which `drain` must let out.
    bool runsOutByItself = false;
    /// A source that goes through one generator or range, which only one fork can do.
    bool generates = false;
};

} // namespace detail

/// What can be done to a flow while it runs. Any thread may make these calls, and a body may make
/// all but `wait`. Destroying a flow that still runs cancels it.
class FlowControl {
public:
    FlowControl(const FlowControl&) = delete;
    FlowControl& operator=(const FlowControl&) = delete;
    FlowControl& operator=(FlowControl&&) = delete;

    /// Returns when every item has ended, or after `cancel` when no body runs any more. Throws what
    /// a body threw and nothing handled, or FlowStuck. It goes on waiting while a limit of 0 halts
    /// the flow.
    Summary wait();
    /// The same, but gives nothing if the time runs out. The flow then goes on.
    std::optional<Summary> wait(std::chrono::duration<double> limit);
    /// Stops the sources. What is in flight goes on to its end.
    void drain();
    /// Begins no more bodies. What is in flight is destroyed by `wait` at the latest.
    void cancel();
    /// Begins no more bodies until `resume`. Those that have begun are never interrupted.
    void pause();
    void resume();
    void setMaxInFlight(std::int64_t items);
    Summary summary() const;
    /// Since the start of the present run, or of the last one.
    Statistics statistics() const;
    /// It is stopped when the present run, or else the next, is cancelled or over.
    std::stop_token stopToken() const;

protected:
    FlowControl();
    FlowControl(FlowControl&&) noexcept = default;
    ~FlowControl();

    const std::shared_ptr<detail::Execution>& execution() const;

private:
    std::shared_ptr<detail::Execution> execution_;
};

} // namespace kanbanflow
