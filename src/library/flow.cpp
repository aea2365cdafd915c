#include "kanbanflow/flow.h"

#include "engine/names.h"
#include "engine/shape_errors.h"
#include "library/execution.h"
#include "library/node_work.h"

namespace kanbanflow {
namespace detail {

void makeBroadcast(const LinkCode::Port& output, Box (*copier)(Box&)) {
    if (output.index == errorPort) {
        throw FlowRefused("a node has one error link, so its errors cannot be broadcast");
    }
    output.node->flow()->edit([&](Graph& graph) {
        output.node->copiers.at(output.index) = copier;
        graph.nodes[output.node->id].route = Route::all;
    });
}

void addPrefill(LinkCode& link, Box product) {
    link.flow()->edit([&](Graph& /*graph*/) { link.prefill.push_back(std::move(product)); });
}

void setPredicate(LinkCode& link, std::function<bool(Box&)> accepts) {
    link.flow()->edit([&](Graph& graph) {
        if (graph.links[link.id].onError) {
            throw FlowRefused("an error link takes all failed work, so it can have no predicate");
        }
        link.accepts = std::move(accepts);
    });
}

} // namespace detail

namespace {

const char* adviceInCode(ShapeError::Code code) {
    switch (code) {
    case ShapeError::Code::cycle:
        return "; link the way back with {.loop = true}, or make the Flow with {.allowDeadlock = "
               "true}";
    case ShapeError::Code::splitInLoop:
        return "; reunite them first, at a node whose body has a parameter for each branch";
    case ShapeError::Code::joinWithoutSplit:
        return "; call broadcast() on the node where the branches part, or have it return Parts";
    case ShapeError::Code::manyParts:
        return "; return a std::vector, which stays one product";
    case ShapeError::Code::noSource:
        return "; add a source(), or prefill() a link";
    default:
        return "";
    }
}

/// Why the options do not suit the body, or null.
const char* faultIn(const NodeOptions& options, const detail::NodeCode& code) {
    const std::array<std::pair<bool, const char*>, 7> faults{{
        {options.items != unlimited && code.inputs > 0,
         "is no source, so \"items\" has no effect on it"},
        {(options.batch > 1 || options.batchWait) && !code.takesBatch,
         "has a batch size or wait, so its body must take a Batch<T>"},
        {options.pairs && code.inputs < 2,
         "pairs products, so its body needs a parameter for each of two or more links"},
        {options.retries > 0 && code.inputs != 1,
         "has retries, which only a node with one input can have"},
        {options.retries > 0 && !code.keepsInput,
         "has retries, so its body must take the product by reference and leave it whole"},
        {options.retries > 0 && options.ordered,
         "cannot both keep the order and retry, since failed work gives up its place; retry within "
         "the body"},
        {options.maxForks > 1 && code.generates,
         "goes through a generator, which only one fork can do"},
    }};
    const auto* fault = std::ranges::find(faults, true, &std::pair<bool, const char*>::first);
    return fault == faults.end() ? nullptr : fault->second;
}

NodeSpec specOf(const detail::NodeCode& code, const std::string& name, const NodeOptions& options) {
    for (const auto& [knob, value] :
         {std::pair<Knob, std::int64_t>{Knob::maxForks, options.maxForks},
          {Knob::items, options.items},
          {Knob::items, options.retries},
          {Knob::batch, options.batch},
          {Knob::batchWait, options.batchWait.value_or(std::chrono::nanoseconds()).count()}}) {
        detail::Execution::checkRange(knob, asValue(value));
    }
    if (const char* fault = faultIn(options, code)) {
        throw FlowRefused('"' + name + "\" " + fault);
    }
    const Join join = options.pairs ? Join::pair : Join::sameItem;
    return {.name = name,
            .maxForks = options.maxForks,
            .work = code.isAsync ? Work::async : Work::blocking,
            .route = code.outputs > 1 ? Route::all : Route::one,
            .join = code.inputs > 1 ? join : Join::no,
            .items = options.items,
            .batch = options.batch,
            .batchWait = options.batchWait ? options.batchWait->count() : never,
            .combines = code.takesBatch && code.outputs > 0 && !code.makesMany,
            .ordered = options.ordered,
            // The rules ask only whether there may be several.
            .parts = code.makesMany && !code.takesBatch ? 2 : 1};
}

Policy policyOf(const LinkOptions& options) {
    const bool unbounded = options.unbounded || options.loop;
    const bool kanban = options.wip || options.earlyRelease;
    if (std::ranges::count(std::array{unbounded, kanban, options.capacity.has_value()}, true) > 1) {
        throw FlowRefused("a link is kanban (wip, earlyRelease), bounded (capacity) or unbounded "
                          "(loop too), but only one of them");
    }
    if (unbounded) {
        return Policy::unbounded;
    }
    return options.capacity ? Policy::bounded : Policy::kanban;
}

} // namespace

Flow::Flow(const FlowOptions& options) : defaultWip_(options.wip) {
    setMaxInFlight(options.maxInFlight);
    execution()->apply({Knob::threads, none, asValue(options.threads)});
    execution()->edit([&](Graph& graph) { graph.allowDeadlock = options.allowDeadlock; });
}

void Flow::addNode(const std::shared_ptr<detail::NodeCode>& code, const std::string& name,
                   const NodeOptions& options) {
    NodeSpec node = specOf(*code, name, options);
    for (const Pool& use : options.uses) {
        if (use.pool_->execution.lock() != execution() || use.units_ < 1 ||
            std::ranges::contains(node.uses, use.pool_->id, &Use::pool)) {
            throw FlowRefused('"' + name +
                              "\" must name each pool once, with at least one unit, and only pools "
                              "of its own flow");
        }
        node.uses.push_back({use.pool_->id, use.units_});
    }
    execution()->edit([&](Graph& graph) {
        code->execution = execution();
        code->id = graph.nodeCount();
        graph.nodes.push_back(std::move(node));
        nodes_.push_back(code);
    });
    if (options.retries > 0) {
        addRetryLink(code, options.retries);
    }
}

void Flow::addRetryLink(const std::shared_ptr<detail::NodeCode>& code, int retries) {
    const auto link = std::make_shared<detail::LinkCode>();
    link->from = {{code, detail::errorPort}};
    link->to = {{code}};
    addLink(link, {.loop = true});
    execution()->edit([&](Graph& graph) { graph.links.back().maxPasses = retries; });
}

Pool Flow::pool(const std::string& name, int size) {
    detail::Execution::checkRange(Knob::poolSize, size);
    const auto pool = std::make_shared<detail::Element>();
    execution()->edit([&](Graph& graph) {
        pool->execution = execution();
        pool->id = graph.poolCount();
        graph.pools.push_back({name, size});
        pools_.push_back(pool);
    });
    return Pool(pool);
}

void Flow::addLink(const std::shared_ptr<detail::LinkCode>& code, const LinkOptions& options) {
    const auto idsOf = [&](const std::vector<detail::LinkCode::Port>& ports) {
        std::vector<NodeId> ids;
        for (const auto& port : ports) {
            if (port.node->execution.lock() != execution()) {
                throw FlowRefused(
                    "a link cannot reach a node of another flow; absorb that flow first");
            }
            if (std::ranges::contains(ids, port.node->id)) {
                throw FlowRefused("a link names a node twice at one end");
            }
            ids.push_back(port.node->id);
        }
        if (ids.empty()) {
            throw FlowRefused("a link needs a producer and a consumer");
        }
        return ids;
    };
    LinkSpec link{.from = idsOf(code->from),
                  .to = idsOf(code->to),
                  .policy = policyOf(options),
                  .earlyRelease = options.earlyRelease,
                  .weight = options.weight,
                  .loop = options.loop};
    const auto errorPorts =
        std::ranges::count(code->from, detail::errorPort, &detail::LinkCode::Port::index);
    link.onError = errorPorts > 0;
    if (link.onError && errorPorts != std::ssize(code->from)) {
        throw FlowRefused("a link carries errors or results, but not both");
    }
    execution()->edit([&](Graph& graph) {
        link.name = graph.nodes[link.from.front()].name + '-' + graph.nodes[link.to.front()].name;
        link.trays = options.capacity.value_or(
            options.wip.value_or(defaultWip_.value_or(graph.defaultWip(link))));
        detail::Execution::checkRange(Knob::trays, link.trays);
        detail::Execution::checkRange(Knob::weight, link.weight);
        code->execution = execution();
        code->id = graph.linkCount();
        graph.links.push_back(link);
        links_.push_back(code);
    });
}

void Flow::absorb(Flow other) {
    Graph added;
    other.execution()->edit([&](Graph& graph) { added = graph; });
    execution()->edit([&](Graph& graph) {
        const auto adopt = [&](auto& mine, const auto& theirs) {
            for (const auto& element : theirs) {
                element->execution = execution();
                element->id = static_cast<std::int32_t>(mine.size());
                mine.push_back(element);
            }
        };
        for (LinkSpec& link : added.links) {
            for (auto* ends : {&link.from, &link.to}) {
                std::ranges::for_each(*ends, [&](NodeId& node) { node += graph.nodeCount(); });
            }
        }
        for (NodeSpec& node : added.nodes) {
            std::ranges::for_each(node.uses, [&](Use& use) { use.pool += graph.poolCount(); });
        }
        adopt(pools_, other.pools_);
        graph.pools.append_range(added.pools);
        adopt(nodes_, other.nodes_);
        adopt(links_, other.links_);
        std::ranges::move(added.nodes, std::back_inserter(graph.nodes));
        std::ranges::move(added.links, std::back_inserter(graph.links));
        graph.allowDeadlock = graph.allowDeadlock || added.allowDeadlock;
        graph.maxInFlight = std::min(graph.maxInFlight, added.maxInFlight);
        graph.threads = std::min(graph.threads, added.threads);
    });
}

void Flow::checkInputs() const {
    const Topology topology(execution()->graph());
    for (const auto& node : nodes_) {
        const Wiring& wiring = topology.wiring(node->id);
        const std::string name = nameOf(topology.node(node->id));
        if (node->inputs > 0 && wiring.isSource()) {
            throw FlowRefused("no link leads to " + name + ", loop links aside");
        }
        if (node->inputs < 2) {
            continue;
        }
        std::vector<int> links(node->inputs);
        for (const LinkId input : wiring.inputs) {
            ++links[detail::portOf(links_[input]->to, *node)];
        }
        if (std::ranges::count(links, 1) != node->inputs || !wiring.loopInputs.empty()) {
            throw FlowRefused("the join " + name +
                              " needs exactly one link to each input<N>(), and no loop link");
        }
    }
}

void Flow::start() {
    execution()->edit([&](Graph& graph) {
        for (const auto& link : links_) {
            graph.links[link->id].prefilled = static_cast<int>(link->prefill.size());
        }
    });
    checkInputs();
    const Topology topology(execution()->graph());
    if (const auto errors = shapeErrorsOf(topology); !errors.empty()) {
        throw FlowRefused(errors.front().reason + adviceInCode(errors.front().code));
    }
    auto work = std::make_unique<detail::NodeWork>(nodes_, links_, topology.graph(), *execution());
    const auto rethrow = [&work = *work] { work.rethrowUnhandled(); };
    execution()->launch(std::move(work), {nodes_.begin(), nodes_.end()}, rethrow);
}

} // namespace kanbanflow
