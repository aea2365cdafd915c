#include "scenario/setting_address.h"

#include "base/suggestion.h"

#include "engine/text.h"

namespace kanbanflow {
namespace {

SettingAddress problem(std::string text) { return {nullptr, {}, std::move(text)}; }

SettingAddress bareAddress(const std::string& name, const Scenario& scenario,
                           const Topology& topology) {
    if (const Key* key = findKey(Scope::flow, name)) {
        return {key, {none}, {}};
    }
    const auto key = std::ranges::find(allKeys(), name, &Key::name);
    if (key == allKeys().end()) {
        std::vector<std::string_view> known;
        for (const Key& other : allKeys()) {
            if (other.scope == Scope::flow || other.standsAlone) {
                known.push_back(other.name);
            }
        }
        return problem(say("unknown setting %1", inQuotes(name)) + didYouMean(name, known));
    }
    if (!key->standsAlone) {
        return problem(say("%1 needs the name of a node or link before it, as in NAME.%2",
                           inQuotes(name), name));
    }
    const bool onLinks = key->scope == Scope::link;
    SettingAddress address{&*key, {}, {}};
    for (const std::int32_t id : idsIn(key->scope, scenario.graph)) {
        if (key->appliesTo({scenario, topology, id}) &&
            (onLinks || scenario.graph.nodes[id].work != Work::arrival)) {
            address.targets.push_back(id);
        }
    }
    if (address.targets.empty()) {
        return problem(say(onLinks
                               ? sayLater("%1 has no effect: it applies to no link of this flow")
                               : sayLater("%1 has no effect: it applies to no node of this flow"),
                           inQuotes(name)));
    }
    return address;
}

} // namespace

SettingAddress addressOf(const std::string& name, const Scenario& scenario,
                         const Topology& topology) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) {
        return bareAddress(name, scenario, topology);
    }
    const std::string owner = name.substr(0, dot);
    const std::string keyName = name.substr(dot + 1);

    const auto& pools = scenario.graph.pools;
    if (const auto pool = std::ranges::find(pools, owner, &PoolSpec::name); pool != pools.end()) {
        const Key* key = findKey(Scope::pool, keyName);
        return key != nullptr
                   ? SettingAddress{key, {static_cast<PoolId>(pool - pools.begin())}, {}}
                   : problem(say("the pool %1 has no key %2", inQuotes(owner), inQuotes(keyName)) +
                             didYouMean(keyName, keyNames(Scope::pool)));
    }
    const NodeOrLink element = nodeOrLinkNamed(owner, scenario.graph);
    if (element == NodeOrLink{}) {
        return problem(noSuchNodeOrLink(owner, scenario.graph));
    }
    const bool isNode = element.node != none;
    const Scope scope = isNode ? Scope::node : Scope::link;
    const Key* key = findKey(scope, keyName);
    if (key == nullptr) {
        return problem(say(isNode ? sayLater("the node %1 has no key %2")
                                  : sayLater("the link %1 has no key %2"),
                           inQuotes(owner), inQuotes(keyName)) +
                       didYouMean(keyName, keyNames(scope)));
    }
    const KeyOwner subject{scenario, topology, isNode ? element.node : element.link};
    return key->appliesTo(subject) ? SettingAddress{key, {subject.id}, {}}
                                   : problem(noEffect(*key, subject));
}

std::string settingName(const Setting& setting, const Graph& graph) {
    const Key& key = keyOf(setting, graph);
    return (key.scope == Scope::flow ? "" : nameOf(key.scope, setting.target, graph) + '.') +
           std::string(key.name);
}

std::vector<NamedSetting> withNames(std::span<const Setting> settings, const Scenario& scenario,
                                    const Topology& topology) {
    std::vector<NamedSetting> named;
    while (!settings.empty()) {
        const Setting& first = settings.front();
        const std::string bare(keyOf(first.knob).name);
        const auto targets = bareAddress(bare, scenario, topology).targets;
        const auto isLikeFirst = [&](const Setting& setting, std::int32_t target) {
            return setting == Setting{first.knob, target, first.value};
        };
        const bool forAll =
            targets.size() > 1 &&
            std::ranges::equal(settings.first(std::min(settings.size(), targets.size())), targets,
                               isLikeFirst);
        named.push_back({forAll ? bare : settingName(first, scenario.graph), first});
        settings = settings.subspan(forAll ? targets.size() : 1);
    }
    return named;
}

std::string noEffect(const Key& key, const KeyOwner& subject) {
    const std::string& owner = nameOf(key.scope, subject.id, subject.scenario.graph);
    return say("%1 has no effect on %2: %3", inQuotes(key.name), inQuotes(owner),
               say(key.whyIdle(subject)));
}

} // namespace kanbanflow
