#include "document/edits.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "document/flow_edit.h"
#include "scenario/reader.h"

#include "engine/text.h"

#include <cmath>

namespace kanbanflow {
namespace {

/// Enough for a copy's card to clear that of its original.
constexpr double dropOfCopy = 240;

template <class Ids>
std::set<std::int32_t> existing(const Ids& ids, Scope scope, const Graph& graph) {
    for (const std::int32_t id : ids) {
        requireThatExists(graph, scope, id);
    }
    return {ids.begin(), ids.end()};
}

void requireRoom(const Graph& graph, std::size_t nodes, std::size_t links) {
    if (nodes > 0 && graph.nodes.size() + nodes > limits::nodes) {
        refuseEdit(say("a flow can have at most %1 nodes", limits::nodes));
    }
    if (links > 0 && graph.links.size() + links > limits::links) {
        refuseEdit(say("a flow can have at most %1 links", limits::links));
    }
}

void requireFreeName(const std::string& name, const Graph& graph) {
    if (name.empty()) {
        refuseEdit(say("a name must not be empty"));
    }
    if (namesIn(graph).contains(name)) {
        refuseEdit(say("the name %1 is already taken", inQuotes(name)));
    }
}

const std::string& nameForLinks(NodeId id, const Graph& graph) {
    requireThatExists(graph, Scope::node, id);
    const std::string& name = graph.nodes[id].name;
    if (name.empty() || std::ranges::count(graph.nodes, name, &NodeSpec::name) > 1) {
        refuseEdit(say("give this node a name of its own first"));
    }
    return name;
}

std::string tomlPosition(Position position) {
    // Adding 0 turns -0 into 0.
    std::string value = tomlList(
        {exactNumber(std::round(position.x) + 0.0), exactNumber(std::round(position.y) + 0.0)});
    Scenario scratch{.models = {{}}};
    requireValid(*findKey(Scope::node, "position"), value, scratch, 0);
    return value;
}

/// Leads a link past a node that is to be erased, if it has just one link in and one out.
void bridge(NodeId node, const std::set<LinkId>& erasedLinks, std::vector<LinkSpec>& links) {
    std::vector<LinkSpec*> ins;
    std::vector<LinkSpec*> outs;
    for (LinkId id = 0; id < std::ssize(links); ++id) {
        LinkSpec& link = links[id];
        if (hasBothEnds(link) && !erasedLinks.contains(id)) {
            ins.insert(ins.end(), std::ranges::contains(link.to, node) ? 1 : 0, &link);
            outs.insert(outs.end(), std::ranges::contains(link.from, node) ? 1 : 0, &link);
        }
    }
    if (ins.size() != 1 || outs.size() != 1 || outs.front()->onError) {
        return;
    }
    LinkSpec& in = *ins.front();
    LinkSpec& out = *outs.front();
    const auto meet = [](const std::vector<NodeId>& some, const std::vector<NodeId>& others) {
        return std::ranges::find_first_of(some, others) != some.end();
    };
    const bool linkedAlready = std::ranges::any_of(links, [&](const LinkSpec& other) {
        return !erasedLinks.contains(static_cast<LinkId>(&other - links.data())) &&
               other.onError == in.onError && meet(other.from, in.from) && meet(other.to, out.to);
    });
    if (linkedAlready || meet(in.from, out.to)) {
        return;
    }
    if (in.to.size() == 1 && !out.loop) {
        in.to = out.to;
        std::erase(out.from, node);
    } else if (out.from.size() == 1) {
        out.from = in.from;
        std::erase(in.to, node);
    }
}

/// The names of the copies among these nodes.
std::vector<std::string> copiesAmong(const std::vector<NodeId>& ids,
                                     const std::map<NodeId, std::string>& copies) {
    std::vector<std::string> names;
    for (const NodeId id : ids) {
        if (const auto copy = copies.find(id); copy != copies.end()) {
            names.push_back(copy->second);
        }
    }
    return names;
}

void copyLinks(const std::map<NodeId, std::string>& copies, const Graph& graph, TomlText& toml) {
    std::vector<TomlEntries> tables;
    std::vector<TomlPatch> patches;
    for (LinkId id = 0; id < graph.linkCount(); ++id) {
        const LinkSpec& link = graph.links[id];
        const auto from = copiesAmong(link.from, copies);
        const auto to = copiesAmong(link.to, copies);
        if (!hasBothEnds(link) || (from.empty() && to.empty())) {
            continue;
        }
        if (link.onError && from.empty()) {
            // A node can have only one error link, so the copy shares it.
            auto consumers = writtenNames(toml, linkKey(id, "to"));
            consumers.append_range(to);
            patches.push_back({linkKey(id, "to"), tomlNames(consumers)});
        } else {
            tables.push_back(copyOfLink(toml, id, from.empty() ? namesOf(link.from, graph) : from,
                                        to.empty() ? namesOf(link.to, graph) : to));
        }
    }
    requireRoom(graph, 0, tables.size());
    toml.apply(patches);
    toml.appendAll("link", tables);
}

} // namespace

std::string freeName(const DraftFlow& draft, const std::string& stem) {
    auto taken = namesIn(draft.scenario.graph);
    return takeFreeName(taken, stem);
}

std::string addNode(const std::string& text, const std::string& name,
                    std::optional<Position> position) {
    const Graph graph = readKeysOnly(text).graph;
    const std::string newName(trimmed(name));
    requireFreeName(newName, graph);
    requireRoom(graph, 1, 0);
    TomlEntries entries{{"name", tomlString(newName)}};
    if (position) {
        entries.emplace_back("position", tomlPosition(*position));
    }
    TomlText toml(text);
    toml.append("node", entries);
    return toml.text();
}

std::string rename(const std::string& text, Scope scope, std::int32_t id, const std::string& name) {
    FlowEdit edit(text);
    const Graph& graph = edit.graph();
    const bool isNode = scope == Scope::node;
    requireThatExists(graph, isNode ? Scope::node : Scope::link, id);
    const std::string& oldName = isNode ? graph.nodes[id].name : graph.links[id].name;
    const std::string newName(trimmed(name));
    if (!newName.empty() && newName == oldName) {
        return text;
    }
    requireFreeName(newName, graph);

    std::vector<TomlPatch> patches{
        {isNode ? nodeKey(id, "name") : linkKey(id, "name"), tomlString(newName), true}};
    const auto follow = [&](const KeyRef& end) {
        const TomlValue value(edit.toml().valueAt(end).value_or(""));
        auto members = value.members();
        std::ranges::replace(members, oldName, tomlString(newName), plainText);
        patches.push_back(
            {end, value.item().form == TomlItem::Form::list ? tomlList(members) : members.front()});
    };
    for (LinkId at = 0; isNode && at < graph.linkCount(); ++at) {
        if (std::ranges::contains(graph.links[at].from, id)) {
            follow(linkKey(at, "from"));
        }
        if (std::ranges::contains(graph.links[at].to, id)) {
            follow(linkKey(at, "to"));
        }
    }
    edit.toml().apply(patches);
    return edit.finish();
}

std::string duplicateNodes(const std::string& text, const std::vector<NodeId>& ids) {
    FlowEdit edit(text);
    const Graph& graph = edit.graph();
    auto taken = namesIn(graph);
    std::map<NodeId, std::string> copies;
    std::vector<TomlEntries> tables;
    for (const NodeId id : existing(ids, Scope::node, graph)) {
        const std::string& name = copies[id] = takeFreeName(taken, nameForLinks(id, graph));
        TomlEntries entries =
            entriesExcept(edit.toml(), tableOf(Scope::node, id), {"name", "position"});
        entries.emplace(entries.begin(), "name", tomlString(name));
        if (const auto position = edit.before().models[id].position) {
            entries.emplace_back("position", tomlPosition({position->x, position->y + dropOfCopy}));
        }
        tables.push_back(std::move(entries));
    }
    requireRoom(graph, tables.size(), 0);
    edit.toml().appendAll("node", tables);
    copyLinks(copies, graph, edit.toml());
    return edit.finish();
}

std::string moveNodes(const std::string& text, const std::map<NodeId, Position>& positions) {
    std::vector<TomlPatch> patches;
    for (const auto& [id, position] : positions) {
        patches.push_back({nodeKey(id, "position"), tomlPosition(position)});
    }
    TomlText toml(text);
    toml.apply(patches);
    return toml.text();
}

std::string tidy(const std::string& text) {
    TomlText toml(text);
    std::vector<TomlPatch> patches;
    for (NodeId id = 0; id < toml.count("node"); ++id) {
        patches.push_back({nodeKey(id, "position"), {}});
    }
    toml.apply(patches);
    return toml.text();
}

std::string erase(const std::string& text, const std::vector<NodeId>& nodes,
                  const std::vector<LinkId>& links) {
    FlowEdit edit(text);
    const auto erasedNodes = existing(nodes, Scope::node, edit.graph());
    const auto erasedLinks = existing(links, Scope::link, edit.graph());
    std::vector<LinkSpec> bridged = edit.graph().links;
    for (const NodeId node : erasedNodes) {
        bridge(node, erasedLinks, bridged);
    }
    edit.erase(erasedNodes, erasedLinks, std::move(bridged));
    return edit.finishAndPrune();
}

std::string link(const std::string& text, NodeId from, NodeId to) {
    FlowEdit edit(text);
    const Graph& graph = edit.graph();
    requireRoom(graph, 0, 1);
    edit.toml().append("link", plainLink(nameForLinks(from, graph), nameForLinks(to, graph)));
    return edit.finish();
}

std::string insertOnLink(const std::string& text, NodeId node, LinkId link) {
    FlowEdit edit(text);
    const Graph& graph = edit.graph();
    TomlText& toml = edit.toml();
    const std::string name = tomlString(nameForLinks(node, graph));
    requireThatExists(graph, Scope::link, link);
    requireRoom(graph, 0, 1);
    const LinkSpec& spec = graph.links[link];
    if (!hasBothEnds(spec)) {
        refuseEdit(say("give this link both its ends first"));
    }
    if (std::ranges::contains(spec.from, node) || std::ranges::contains(spec.to, node)) {
        refuseEdit(say("this node is already at an end of the link"));
    }
    const auto written = [&](const char* key) { return toml.valueAt(linkKey(link, key)); };
    if (!spec.loop) {
        toml.append("link", {{"from", name}, {"to", written("to").value_or("")}});
        toml.apply({{linkKey(link, "to"), name}});
        return edit.finish();
    }
    TomlEntries entries{{"from", written("from").value_or("")}, {"to", name}};
    std::vector<TomlPatch> patches{{linkKey(link, "from"), name}};
    // These say what the producer sends this way, so they stay with it.
    for (const char* key : {"when", "weight", "on_error"}) {
        if (const auto value = written(key)) {
            entries.emplace_back(key, *value);
            patches.push_back({linkKey(link, key), {}});
        }
    }
    toml.append("link", entries);
    toml.apply(patches);
    return edit.finish();
}

} // namespace kanbanflow
