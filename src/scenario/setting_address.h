#pragma once

#include "scenario/keys.h"

namespace kanbanflow {

/// What the name of a setting refers to: one key, on one or more nodes or links.
struct SettingAddress {
    const Key* key = nullptr;
    std::vector<std::int32_t> targets;
    /// If there is no key, why not.
    std::string problem;
};

/// Looks up `NAME.key`, a top-level key, or a bare `wip`, `max_forks` or `cv`.
SettingAddress addressOf(const std::string& name, const Scenario& scenario,
                         const Topology& topology);

/// The name by which `--set` makes this setting.
std::string settingName(const Setting& setting, const Graph& graph);

struct NamedSetting {
    std::string name;
    Setting setting;
};

/// In their order, with one bare name in place of those that give all its targets one value.
std::vector<NamedSetting> withNames(std::span<const Setting> settings, const Scenario& scenario,
                                    const Topology& topology);

/// Says that the key has no effect on the subject, and why.
std::string noEffect(const Key& key, const KeyOwner& subject);

} // namespace kanbanflow
