#include "document/cue_settings.h"

#include "base/toml_field.h"
#include "document/patches.h"
#include "scenario/setting_address.h"

namespace kanbanflow {
namespace {

/// TOML turns a dotted name without quotes into nested tables.
void collect(const TomlField& table, const KeyRef& at, const std::string& prefix,
             const std::set<std::string>& owners, std::vector<CueSetting>& settings) {
    for (const TomlField& entry : table.entries()) {
        const std::string name = prefix + entry.key();
        const std::size_t dot = name.rfind('.');
        CueSetting setting{at, dot == std::string::npos ? "" : name.substr(0, dot), name, {}};
        setting.key.path.push_back(entry.key());
        if (!entry.isTable()) {
            settings.push_back(setting);
        } else if (name.ends_with(".time") && !owners.contains(name)) {
            for (const TomlField& kind : entry.entries()) {
                settings.push_back(setting);
                settings.back().key.path.push_back(kind.key());
                settings.back().kind = kind.key();
            }
        } else {
            collect(entry, setting.key, name + '.', owners, settings);
        }
    }
}

using NewNames = std::map<std::string, std::string>;

/// What the first part of a setting's key becomes, if the owner's name lies wholly within it.
std::optional<std::string> newFirstPart(const CueSetting& setting, const NewNames& newNames) {
    const std::string& part = setting.key.path[1];
    const auto renamed = newNames.find(setting.owner);
    if (renamed == newNames.end()) {
        return part;
    }
    if (part.size() < setting.owner.size()) {
        return {};
    }
    return renamed->second + part.substr(setting.owner.size());
}

/// The keys to respell in one cue. None if that would part or merge the tables that dots make.
std::optional<NewNames> respellings(std::span<const CueSetting> cue, const NewNames& newNames) {
    NewNames forth;
    NewNames back;
    for (const CueSetting& setting : cue) {
        const std::string& part = setting.key.path[1];
        const auto renamed = newFirstPart(setting, newNames);
        if (!renamed || forth.emplace(part, *renamed).first->second != *renamed ||
            back.emplace(*renamed, part).first->second != part) {
            return {};
        }
    }
    std::erase_if(forth, [](const auto& names) { return names.first == names.second; });
    return forth;
}

/// Writes all of a cue's settings again, since their order counts.
void rewrite(std::span<const CueSetting> cue, const NewNames& newNames, const TomlText& toml,
             std::vector<TomlPatch>& patches) {
    std::vector<std::string> assignments;
    for (const CueSetting& setting : cue) {
        const auto renamed = newNames.find(setting.owner);
        KeyPath key{renamed == newNames.end()
                        ? setting.name
                        : renamed->second + setting.name.substr(setting.owner.size())};
        if (setting.kind) {
            key.push_back(*setting.kind);
        }
        assignments.push_back(tomlKey(key) + " = " + toml.valueAt(setting.key).value_or(""));
    }
    patches.push_back({{cue.front().key.table, {"set"}}, inBraces(assignments)});
}

void renameOwners(TomlText& toml, const Graph& before, const NewNames& newNames) {
    if (newNames.empty()) {
        return;
    }
    std::map<int, std::vector<CueSetting>> cues;
    for (CueSetting& setting : cueSettingsIn(toml, before)) {
        cues[setting.key.table.index].push_back(std::move(setting));
    }
    std::vector<std::pair<KeyRef, std::string>> keys;
    std::vector<TomlPatch> patches;
    for (const auto& [index, cue] : cues) {
        if (const auto parts = respellings(cue, newNames)) {
            for (const auto& [part, newPart] : *parts) {
                keys.push_back({{{"cue", index}, {"set", part}}, newPart});
            }
        } else {
            rewrite(cue, newNames, toml, patches);
        }
    }
    toml.renameKeys(keys);
    toml.apply(patches);
}

void refocus(TomlText& toml, const Fates& fates) {
    std::vector<TomlPatch> patches;
    for (int cue = 0; cue < toml.count("cue"); ++cue) {
        const KeyRef key{{"cue", cue}, {"focus"}};
        const auto fate = fates.find(plainText(toml.valueAt(key).value_or("")));
        if (fate != fates.end()) {
            const auto& name = fate->second;
            patches.push_back({key, name ? std::optional(tomlString(*name)) : std::nullopt});
        }
    }
    toml.apply(patches);
}

} // namespace

std::vector<CueSetting> cueSettingsIn(const TomlText& toml, const Graph& graph) {
    std::vector<CueSetting> settings;
    if (toml.count("cue") == 0) {
        return settings;
    }
    const TomlField::Origin origin{"text"};
    const toml::table document = parseToml(toml.text(), origin.name);
    const std::set<std::string> owners = namesIn(graph);
    int index = 0;
    for (const toml::node& cue : *document["cue"].as_array()) {
        if (const toml::table* set = toml::node_view(cue)["set"].as_table()) {
            collect(TomlField(origin, "set", *set, {}), {{"cue", index}, {"set"}}, "", owners,
                    settings);
        }
        index += cue.is_table() ? 1 : 0;
    }
    return settings;
}

std::vector<CueSetting> strayCueSettings(const TomlText& toml, const Scenario& scenario) {
    const Topology topology(scenario.graph);
    auto settings = cueSettingsIn(toml, scenario.graph);
    std::erase_if(settings, [&](const CueSetting& setting) {
        return addressOf(setting.name, scenario, topology).key != nullptr &&
               (!setting.kind || std::ranges::contains(scenario.graph.kinds, *setting.kind));
    });
    return settings;
}

void removeCueSettings(TomlText& toml, const std::vector<CueSetting>& settings) {
    std::set<std::pair<int, KeyPath>> going;
    std::set<int> cues;
    for (const CueSetting& setting : settings) {
        going.emplace(setting.key.table.index, setting.key.path);
        cues.insert(setting.key.table.index);
    }
    // A table that is left empty goes in the next round.
    while (!going.empty()) {
        std::vector<TomlPatch> patches;
        std::set<std::pair<int, KeyPath>> holders;
        for (const auto& [cue, path] : going) {
            patches.push_back({{{"cue", cue}, path}, {}});
            holders.emplace(cue, KeyPath(path.begin(), path.end() - 1));
        }
        toml.apply(patches);
        std::erase_if(holders, [&](const auto& holder) {
            return holder.second.empty() ||
                   !toml.keysIn({{"cue", holder.first}, holder.second}).empty();
        });
        going = std::move(holders);
    }
    std::vector<TableRef> spent;
    for (const int cue : cues) {
        if (entriesExcept(toml, {"cue", cue}, {"at"}).empty()) {
            spent.push_back({"cue", cue});
        }
    }
    toml.eraseAll(spent);
}

void followInCues(TomlText& toml, const Graph& before, const Fates& fates) {
    refocus(toml, fates);
    // These go first, since another link may come to imply the name of one that is gone.
    auto orphans = cueSettingsIn(toml, before);
    std::erase_if(orphans, [&](const CueSetting& setting) {
        const auto fate = fates.find(setting.owner);
        return fate == fates.end() || fate->second;
    });
    removeCueSettings(toml, orphans);

    NewNames newNames;
    for (const auto& [name, fate] : fates) {
        if (fate && *fate != name) {
            newNames.emplace(name, *fate);
        }
    }
    renameOwners(toml, before, newNames);
}

} // namespace kanbanflow
