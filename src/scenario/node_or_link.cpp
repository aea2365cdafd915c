#include "scenario/node_or_link.h"

#include "base/suggestion.h"

#include "engine/text.h"

namespace kanbanflow {

NodeOrLink nodeOrLinkNamed(std::string_view name, const Graph& graph) {
    if (const auto node = std::ranges::find(graph.nodes, name, &NodeSpec::name);
        node != graph.nodes.end()) {
        return {static_cast<NodeId>(node - graph.nodes.begin())};
    }
    const auto link = std::ranges::find(graph.links, name, &LinkSpec::name);
    return {none,
            link != graph.links.end() ? static_cast<LinkId>(link - graph.links.begin()) : none};
}

std::string noSuchNodeOrLink(std::string_view name, const Graph& graph) {
    std::vector<std::string_view> names;
    std::ranges::transform(graph.nodes, std::back_inserter(names), &NodeSpec::name);
    std::ranges::transform(graph.links, std::back_inserter(names), &LinkSpec::name);
    return say("there is no node or link %1", inQuotes(name)) + didYouMean(name, names);
}

} // namespace kanbanflow
