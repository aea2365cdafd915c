#pragma once

#include "engine/graph.h"

namespace kanbanflow {

/// A node or a link. The other id is none.
struct NodeOrLink {
    NodeId node = none;
    LinkId link = none;

    const std::string& nameIn(const Graph& graph) const {
        return node != none ? graph.nodes[node].name : graph.links[link].name;
    }
    bool operator==(const NodeOrLink&) const = default;
};

/// Both ids are none if nothing has this name.
NodeOrLink nodeOrLinkNamed(std::string_view name, const Graph& graph);
/// Says so, with the nearest name that there is.
std::string noSuchNodeOrLink(std::string_view name, const Graph& graph);

} // namespace kanbanflow
