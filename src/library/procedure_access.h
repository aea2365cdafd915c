#pragma once

#include "engine/body.h"
#include "kanbanflow/procedural_flow.h"

namespace kanbanflow {

/// Lets the program drive a procedural flow itself, on either clock.
struct ProcedureAccess {
    /// The links have no producers, since only running the procedure shows which block feeds which.
    static Graph graphOf(const ProceduralFlow& flow);

    template <std::ranges::input_range Range, class Procedure>
    static std::unique_ptr<Workload> workloadOf(const ProceduralFlow& flow, Range&& range,
                                                Procedure procedure) {
        return workloadFedBy(
            flow, ProceduralFlow::feedOf(std::forward<Range>(range), std::move(procedure)));
    }

private:
    static std::unique_ptr<Workload> workloadFedBy(const ProceduralFlow& flow,
                                                   ProceduralFlow::Feed feed);
};

} // namespace kanbanflow
