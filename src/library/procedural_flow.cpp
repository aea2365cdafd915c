#include "kanbanflow/procedural_flow.h"

#include "library/alarms.h"
#include "library/execution.h"
#include "library/procedure_access.h"
#include "library/procedure_work.h"

namespace kanbanflow {
namespace {

std::string describe(const std::vector<ItemsFailed::Entry>& failures) {
    const auto& first = *std::ranges::min_element(failures, {}, &ItemsFailed::Entry::index);
    std::string cause;
    try {
        std::rethrow_exception(first.error);
    } catch (const std::exception& error) {
        cause = error.what();
    } catch (...) {
        cause = "an exception that is no std::exception";
    }
    return std::to_string(failures.size()) + (failures.size() == 1 ? " item" : " items") +
           " failed, the first at index " + std::to_string(first.index) + ": " + cause;
}

} // namespace

ItemsFailed::ItemsFailed(std::vector<Entry> failures) : std::runtime_error(describe(failures)) {
    std::ranges::sort(failures, {}, &Entry::index);
    failures_ = std::make_shared<const std::vector<Entry>>(std::move(failures));
}

void detail::BlockHandle::setMaxForks(int forks) const { node_->setMaxForks(forks); }

void detail::BlockHandle::setQueue(int places) const {
    node_->flow()->apply({Knob::trays, queueOf(node_->id), static_cast<double>(places)});
}

ProceduralFlow::ProceduralFlow() {
    execution()->edit([](Graph& graph) { graph.nodes.push_back({.name = "items"}); });
}

std::shared_ptr<detail::Element> ProceduralFlow::add(const std::string& name,
                                                     const BlockOptions& options, bool isAsync) {
    detail::Execution::checkRange(Knob::maxForks, options.maxForks);
    detail::Execution::checkRange(Knob::trays, options.queue);
    auto block = std::make_shared<detail::Element>();
    execution()->edit([&](Graph& graph) {
        block->execution = execution();
        block->id = graph.nodeCount();
        graph.nodes.push_back({.name = name,
                               .maxForks = options.maxForks,
                               .work = isAsync ? Work::async : Work::blocking});
        graph.links.push_back({.name = name + " queue",
                               .to = {block->id},
                               .policy = Policy::bounded,
                               .trays = options.queue});
        graph.links.push_back(
            {.name = name + " loop", .to = {block->id}, .policy = Policy::unbounded, .loop = true});
        blocks_.push_back(block);
    });
    return block;
}

Timer ProceduralFlow::timer(const std::string& name) {
    const auto block = add(name, {.maxForks = limits::forksPerNode}, true);
    const auto alarms = std::make_shared<detail::Alarms>(*block);
    block->whenStopped = [alarms] { alarms->cancelAll(); };
    return {block, alarms};
}

void ProceduralFlow::open(std::int64_t maxInFlight) {
    const auto channel = std::make_shared<detail::Channel<Task<>>>(1);
    const auto feed = [channel] {
        const auto next = std::make_shared<std::promise<std::optional<Task<>>>>();
        auto future = next->get_future();
        channel->take([next](std::optional<Task<>> task) { next->set_value(std::move(task)); });
        return future.get();
    };
    startFeed(feed, maxInFlight, channel);
    submitted_ = channel;
}

void ProceduralFlow::enqueue(Task<> procedure) {
    if (!submitted_) {
        throw std::logic_error("a procedure can be submitted only after open()");
    }
    if (const auto channel = submitted_->lock()) {
        channel->give(procedure, true);
    }
}

void ProceduralFlow::startFeed(Feed feed, std::int64_t maxInFlight,
                               const std::shared_ptr<detail::Channel<Task<>>>& submissions) {
    detail::Execution::checkRange(Knob::maxInFlight, asValue(maxInFlight));
    execution()->edit([&](Graph& graph) { graph.maxInFlight = maxInFlight; });
    auto work = std::make_unique<detail::ProcedureWork>(std::move(feed), blocks_, submissions);
    const auto throwFailures = [&work = *work] { work.throwFailures(); };
    auto feeder = std::make_shared<detail::Element>();
    feeder->generates = true;
    if (submissions) {
        feeder->whenStopped = [submissions] { submissions->close(); };
        feeder->runsOutByItself = true;
    }
    std::vector nodes{std::move(feeder)};
    nodes.append_range(blocks_);
    execution()->launch(std::move(work), std::move(nodes), throwFailures);
}

Graph ProcedureAccess::graphOf(const ProceduralFlow& flow) { return flow.execution()->graph(); }

std::unique_ptr<Workload> ProcedureAccess::workloadFedBy(const ProceduralFlow& flow,
                                                         ProceduralFlow::Feed feed) {
    return std::make_unique<detail::ProcedureWork>(std::move(feed), flow.blocks_);
}

} // namespace kanbanflow
