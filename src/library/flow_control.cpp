#include "kanbanflow/flow_control.h"

#include "kanbanflow/detail/node_code.h"
#include "library/execution.h"

namespace kanbanflow {
namespace detail {

std::shared_ptr<Execution> Element::flow() const {
    auto alive = execution.lock();
    if (!alive) {
        throw std::logic_error("the flow that this belonged to is gone");
    }
    return alive;
}

void Element::setMaxForks(int forks) const { flow()->apply({Knob::maxForks, id, asValue(forks)}); }
int Element::maxForks() const { return static_cast<int>(flow()->valueOf({Knob::maxForks, id})); }
void Element::setBatch(int most) const {
    if (!dynamic_cast<const NodeCode&>(*this).takesBatch) {
        throw std::logic_error("only a node whose body takes a Batch has a batch size");
    }
    flow()->apply({Knob::batch, id, asValue(most)});
}

void Element::setPoolSize(int units) const { flow()->apply({Knob::poolSize, id, asValue(units)}); }

void Element::setTrays(int trays) const { flow()->apply({Knob::trays, id, asValue(trays)}); }
void Element::addTrays(int amount) const {
    flow()->apply({Knob::trays, id, asValue(amount)}, true);
}
int Element::trays() const { return static_cast<int>(flow()->valueOf({Knob::trays, id})); }
void Element::setWeight(double weight) const { flow()->apply({Knob::weight, id, weight}); }

bool Element::waitUntil(const std::function<bool()>& isReady) const {
    return flow()->waitUntil(isReady);
}

void Element::announce() const { flow()->announce(); }

static_assert(endless == unlimited);

} // namespace detail

FlowControl::FlowControl() : execution_(std::make_shared<detail::Execution>()) {}

FlowControl::~FlowControl() {
    if (execution_) {
        execution_->shutDown();
    }
}

const std::shared_ptr<detail::Execution>& FlowControl::execution() const {
    if (!execution_) {
        throw std::logic_error("this flow has been moved into another");
    }
    return execution_;
}

Summary FlowControl::wait() {
    return wait(std::chrono::duration<double>::max()).value_or(Summary{});
}

std::optional<Summary> FlowControl::wait(std::chrono::duration<double> limit) {
    return execution()->wait(WallClock::now() + detail::asWait(limit));
}

void FlowControl::drain() { execution()->drain(); }

void FlowControl::cancel() { execution()->cancel(); }

void FlowControl::pause() { execution()->setPaused(true); }

void FlowControl::resume() { execution()->setPaused(false); }

void FlowControl::setMaxInFlight(std::int64_t items) {
    execution()->apply({Knob::maxInFlight, none, asValue(items)});
}

Statistics FlowControl::statistics() const { return execution()->statistics(); }

std::stop_token FlowControl::stopToken() const { return execution()->stopToken(); }

Summary FlowControl::summary() const { return execution()->summary(); }

} // namespace kanbanflow
