#pragma once

#include "engine/graph.h"
#include "engine/random_stream.h"

#include <functional>

namespace kanbanflow {

/// The links that meet at one node.
struct Wiring {
    /// Without loop links.
    std::vector<LinkId> inputs;
    std::vector<LinkId> loopInputs;
    /// Without the error links.
    std::vector<LinkId> outputs;
    LinkId errorLink = none;
    /// An error link that is a loop with a limit on its passes. Failed work takes it first.
    LinkId retryLink = none;
    /// The links on which a fork claims a tray before it works, the error link included.
    std::vector<LinkId> kanbanOutputs;
    /// No item gets here but by an error link.
    bool onlyAfterError = false;

    bool isSource() const { return inputs.empty(); }
    bool isSink() const { return outputs.empty(); }
};

enum class Direction : std::uint8_t { downstream, upstream };

/// A graph with the look-ups that never change while it runs.
class Topology {
public:
    explicit Topology(Graph graph);

    const Graph& graph() const { return graph_; }
    const NodeSpec& node(NodeId id) const { return graph_.nodes[id]; }
    const LinkSpec& link(LinkId id) const { return graph_.links[id]; }
    const Wiring& wiring(NodeId id) const { return wiring_[id]; }
    const std::vector<NodeId>& sources() const { return sources_; }
    const std::vector<NodeId>& dedicatedNodes() const { return dedicatedNodes_; }

    /// Of a link into a pairing join: all the nodes from which a product can come to it.
    const std::vector<NodeId>& feedersOf(LinkId id) const { return feeders_[id]; }

    /// Every link that leaves the node (downstream) or enters it (upstream).
    std::vector<LinkId> linksAt(NodeId id, Direction direction) const;

    /// Marks `starts` and the nodes that can be reached from them by links that pass the test.
    std::vector<bool> reach(std::vector<NodeId> starts, Direction direction,
                            const std::function<bool(NodeId from, LinkId by)>& mayFollow) const;

    /// Marks the nodes to which an item of this kind (or none) can come.
    std::vector<bool> nodesVisitedBy(Kind kind) const;

    /// The kind of a source's item, by its index at that source. As a pure function, it lets a fork
    /// claim the right trays before the item exists.
    Kind kindOf(NodeId source, std::int64_t index) const {
        const auto& kinds = node(source).kinds;
        if (kinds.empty()) {
            return none;
        }
        return pickByWeight(kinds, kindStreams_[source].skipped(index).fraction(),
                            [](const KindShare& share) { return share.weight; })
            .kind;
    }

private:
    void wire(LinkId id);

    Graph graph_;
    std::vector<Wiring> wiring_;
    std::vector<NodeId> sources_;
    std::vector<NodeId> dedicatedNodes_;
    std::vector<std::vector<NodeId>> feeders_;
    std::vector<RandomStream> kindStreams_;
};

/// The nodes from source to sink, if the flow is one plain chain.
std::vector<NodeId> chainOrder(const Topology& topology);

} // namespace kanbanflow
