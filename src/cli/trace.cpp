#include "cli/trace.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <format>
#include <ostream>

namespace kanbanflow {
namespace {

std::string microseconds(Nanos time) {
    return time % 1'000 == 0 ? std::to_string(time / 1'000)
                             : std::format("{}.{:03}", time / 1'000, time % 1'000);
}

/// Perfetto reads times as doubles, which past thirteen days lose their nanoseconds, so that slices
/// would overlap. Later slices are trimmed to the finest steps that stay exact.
std::pair<Nanos, Nanos> exactlyReadable(Nanos from, Nanos to) {
    const int bits = std::bit_width(static_cast<std::uint64_t>(to));
    const Nanos step = bits <= 50 ? 1 : Nanos{1'000} << std::max(0, bits - 56);
    const Nanos start = (from + step - 1) / step * step;
    return {start, std::max(start, to / step * step)};
}

std::string processName(int process, const std::string& name) {
    return std::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":{}}}}})",
                       process, nlohmann::json(name).dump());
}

} // namespace

Trace::Trace(std::ostream& out, const Graph& graph)
    : out_(out), waiting_(graph.links.size()), forksNamed_(graph.nodes.size()) {
    out_ << "{\"traceEvents\":[\n" << processName(graph.nodeCount() + 1, "Queues");
    for (NodeId id = 0; id < graph.nodeCount(); ++id) {
        out_ << ",\n" << processName(id + 1, graph.nodes[id].name);
    }
    for (const LinkSpec& link : graph.links) {
        linkNames_.push_back(nlohmann::json(link.name).dump());
    }
}

void Trace::settled(Nanos now, const Rules& rules) {
    spans_.follow(now, rules, [&](const JobSpan& span) { write(span, now); });
    for (const Event& event : rules.events()) {
        if (event.link != none &&
            waiting_[event.link] != rules.link(event.link).downstream.size()) {
            waiting_[event.link] = rules.link(event.link).downstream.size();
            std::print(out_,
                       ",\n"
                       R"({{"ph":"C","name":{},"pid":{},"ts":{},"args":{{"waiting":{}}}}})",
                       linkNames_[event.link], forksNamed_.size() + 1, microseconds(now),
                       waiting_[event.link]);
        }
    }
}

void Trace::write(const JobSpan& span, Nanos now) {
    // Perfetto wants thread ids to differ across processes too.
    const auto thread = [&](int fork) { return ((span.node + 1) * 10'000) + fork + 1; };
    for (int& named = forksNamed_[span.node]; named <= span.fork; ++named) {
        std::print(
            out_,
            ",\n"
            R"({{"ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":"fork {}"}}}})",
            span.node + 1, thread(named), named + 1);
    }
    const auto slice = [&](const std::string& name, const char* state, Nanos begin, Nanos end) {
        const auto [from, to] = exactlyReadable(begin, end);
        std::print(
            out_,
            ",\n"
            R"({{"ph":"X","name":"{}","cat":"{}","pid":{},"tid":{},"ts":{},"dur":{},"args":{{"item":{}}}}})",
            name, state, span.node + 1, thread(span.fork), microseconds(from),
            microseconds(to - from), span.item);
    };
    const Nanos workEnd = std::min(span.workEnd, now);
    slice(std::format("item {}", span.item), "working", span.start, workEnd);
    if (now > workEnd) {
        slice("blocked", "blocked", workEnd, now);
    }
}

void Trace::finish(Nanos now) {
    for (const auto& [fork, span] : spans_.open()) {
        write(span, now);
    }
    // Flushed, because the figures that follow may go to the same stream.
    out_ << "\n]}\n" << std::flush;
}

} // namespace kanbanflow
