#pragma once

#include "document/draft_flow.h"
#include "document/flow_edit.h"

#include "engine/shape_errors.h"

namespace kanbanflow {

/// A change that may remove a problem. Only trying it tells.
struct RepairCandidate {
    enum class Trust : std::uint8_t {
        /// It cannot hide the problem behind a new one, so any other outcome means success.
        safe,
        /// It may bring a refusal of its own, which the reader would report first.
        risky,
        /// It deletes what has the problem. The next table may have the same one.
        certain,
    };

    Repair repair;
    Trust trust = Trust::safe;
};

using RepairCandidates = std::vector<RepairCandidate>;

/// Mends that also remove whatever their change leaves with no effect.
Repair revising(std::string label, std::function<void(FlowEdit&)> change);
Repair repairBy(std::string label, const std::vector<TomlPatch>& patches);
Repair deleting(std::string label, const std::set<NodeId>& nodes, const std::set<LinkId>& links);

Repair addingFirstNode();

/// For a problem of a key or table that is not a refusal.
RepairCandidates candidatesAt(const KeyRef& place, const TomlText& toml, const Scenario& scenario);
RepairCandidates candidatesFor(const ShapeError& error, const Topology& flow);

} // namespace kanbanflow
