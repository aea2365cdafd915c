#pragma once

#include "history/job_spans.h"

#include "engine/observer.h"

#include <iosfwd>

namespace kanbanflow {

/// Writes a run in Chrome's trace format, for Perfetto: a process for each node, a thread for each
/// fork, and a counter for each queue.
class Trace final : public Observer {
public:
    Trace(std::ostream& out, const Graph& graph);

    void settled(Nanos now, const Rules& rules) override;
    /// Cuts off the jobs that are under way, and completes the file.
    void finish(Nanos now);

private:
    void write(const JobSpan& span, Nanos now);

    std::ostream& out_;
    JobSpans spans_;
    /// As JSON strings.
    std::vector<std::string> linkNames_;
    std::vector<std::size_t> waiting_;
    std::vector<int> forksNamed_;
};

} // namespace kanbanflow
