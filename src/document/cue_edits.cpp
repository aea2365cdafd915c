#include "document/cue_edits.h"

#include "base/quantity.h"
#include "document/patches.h"
#include "engine/text.h"
#include "scenario/reader.h"
#include "toml_edit/toml_text.h"

#include <numeric>

namespace kanbanflow {
namespace {

std::vector<int> tablesByTime(const TomlText& toml) {
    std::vector<double> times(toml.count("cue"));
    std::vector<int> tables(times.size());
    for (int table = 0; table < std::ssize(tables); ++table) {
        times[table] =
            parseDuration(plainText(toml.valueOf({"cue", table}, "at").value_or("0"))).value_or(0);
        tables[table] = table;
    }
    std::ranges::stable_sort(tables, {}, [&](int table) { return times[table]; });
    return tables;
}

TableRef tableOfCue(const TomlText& toml, int index) {
    return {"cue", tablesByTime(toml).at(index)};
}

std::string checked(const TomlText& toml) {
    readScenario(toml.text(), "");
    return toml.text();
}

TomlEntries entriesOf(const Cue& cue, const Scenario& scenario) {
    TomlEntries entries{{"at", tomlDuration(static_cast<double>(cue.at))}};
    if (!cue.settings.empty()) {
        entries.emplace_back("set", settingsTable(cue.settings, scenario));
    }
    if (cue.speed) {
        entries.emplace_back("speed", exactNumber(*cue.speed));
    }
    if (cue.closeup) {
        entries.emplace_back("zoom", exactNumber(cue.closeup->zoom));
        if (cue.closeup->focus != NodeOrLink{}) {
            entries.emplace_back("focus", tomlString(cue.closeup->focus.nameIn(scenario.graph)));
        }
    }
    if (!cue.caption.empty()) {
        entries.emplace_back("caption", tomlString(cue.caption));
    }
    return entries;
}

} // namespace

std::string addCues(const std::string& text, const std::vector<Cue>& cues) {
    const Scenario scenario = readScenario(text, "");
    const auto tables = mapped(cues, [&](const Cue& cue) { return entriesOf(cue, scenario); });
    TomlText toml(text);
    toml.appendAll("cue", tables);
    return checked(toml);
}

std::string eraseCue(const std::string& text, int index) {
    TomlText toml(text);
    toml.erase(tableOfCue(toml, index));
    return toml.text();
}

std::string setCueTyped(const std::string& text, int& index, std::string_view key,
                        const std::string& typed) {
    TomlText toml(text);
    const TableRef table = tableOfCue(toml, index);
    const std::string value(trimmed(typed));
    if (value.empty()) {
        toml.remove(table, key);
    } else if (key == "set") {
        toml.set(table, key, inBraces({value}));
    } else {
        const auto number = key == "speed" || key == "zoom" ? parseNumber(value) : std::nullopt;
        toml.set(table, key, number ? exactNumber(*number) : tomlString(value));
    }
    const std::string edited = checked(toml);
    const std::vector<int> tables = tablesByTime(toml);
    index = static_cast<int>(std::ranges::find(tables, table.index) - tables.begin());
    return edited;
}

std::vector<std::string> typedValuesOfCue(const std::string& text, int index) {
    const TomlText toml(text);
    const TableRef table = tableOfCue(toml, index);
    std::vector<std::string> values;
    for (const std::string_view key : cueKeys) {
        const auto value = toml.valueOf(table, key);
        values.emplace_back(
            !value ? ""
            : key == "set"
                ? std::string(trimmed(std::string_view(*value).substr(1, value->size() - 2)))
                : plainText(*value));
    }
    return values;
}

} // namespace kanbanflow
