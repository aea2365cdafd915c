#pragma once

// The peer: each shape as oneTBB has it.

#include "shape.h"

#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/parallel_pipeline.h>

#include <deque>

template <Forks forks>
void runPipeline(const Shape& shape) {
    using enum tbb::filter_mode;
    std::int64_t made = 0;
    auto filters = tbb::make_filter<void, std::int64_t>(
        serial_in_order, [&, items = shape.items()](tbb::flow_control& control) {
            if (made == items) {
                control.stop();
            }
            return shape(++made);
        });
    for (int node = 2; node < shape.nodes; ++node) {
        filters = filters & tbb::make_filter<std::int64_t, std::int64_t>(
                                forks == Forks::one ? serial_in_order : parallel, shape);
    }
    tbb::parallel_pipeline(shape.tokens(),
                           filters &
                               tbb::make_filter<std::int64_t, void>(
                                   forks == Forks::several ? serial_out_of_order : serial_in_order,
                                   [&](std::int64_t product) { shape(product); }));
}

using TbbStage = tbb::flow::function_node<std::int64_t, std::int64_t>;

/// `connect` puts the rest between the first node and the last, and then calls its fourth argument.
template <class Connect>
void runLimitedGraph(const Shape& shape, Connect connect) {
    tbb::flow::graph graph;
    std::int64_t made = 0;
    tbb::flow::input_node<std::int64_t> source(
        graph, [&, items = shape.items()](tbb::flow_control& control) {
            if (made == items) {
                control.stop();
            }
            return shape(++made);
        });
    tbb::flow::limiter_node<std::int64_t> limiter(graph, shape.tokens());
    tbb::flow::function_node<std::int64_t> sink(graph, tbb::flow::serial,
                                                [&](std::int64_t product) {
                                                    shape(product);
                                                    return tbb::flow::continue_msg{};
                                                });
    tbb::flow::make_edge(source, limiter);
    tbb::flow::make_edge(sink, limiter.decrementer());
    connect(graph, limiter, sink, [&] {
        source.activate();
        graph.wait_for_all();
    });
}

inline void runFlowGraph(const Shape& shape) {
    runLimitedGraph(shape, [&](tbb::flow::graph& graph, auto& first, auto& sink, auto run) {
        std::deque<TbbStage> middle;
        tbb::flow::sender<std::int64_t>* last = &first;
        for (int node = 2; node < shape.nodes; ++node) {
            tbb::flow::make_edge(*last, middle.emplace_back(graph, tbb::flow::serial, shape));
            last = &middle.back();
        }
        tbb::flow::make_edge(*last, sink);
        run();
    });
}

template <Fan fan>
void runFanGraph(const Shape& shape) {
    using namespace tbb::flow;
    using BothParts = std::tuple<std::int64_t, std::int64_t>;
    runLimitedGraph(shape, [&](graph& graph, auto& first, auto& sink, auto run) {
        TbbStage left(graph, serial, shape);
        TbbStage right(graph, serial, shape);
        if constexpr (fan == Fan::branch) {
            function_node<std::int64_t, continue_msg, lightweight> choose(
                graph, unlimited, [&](std::int64_t product) noexcept {
                    (product % 2 == 0 ? left : right).try_put(product);
                    return continue_msg{};
                });
            make_edge(first, choose);
            make_edge(left, sink);
            make_edge(right, sink);
            run();
        } else {
            join_node<BothParts> join(graph);
            function_node<BothParts, std::int64_t, lightweight> merge(
                graph, unlimited,
                [](const BothParts& parts) noexcept { return std::get<0>(parts); });
            make_edge(first, left);
            make_edge(first, right);
            make_edge(left, input_port<0>(join));
            make_edge(right, input_port<1>(join));
            make_edge(join, merge);
            make_edge(merge, sink);
            run();
        }
    });
}
