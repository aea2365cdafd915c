#pragma once

#include "base/toml_field.h"
#include "engine/shape_errors.h"
#include "scenario/keys.h"

#include <functional>

namespace kanbanflow {

// What a scenario's reader shares with that of a lesson. Each reports the errors that it can go on
// after, and throws InputError for any other.

class TomlFile {
public:
    TomlFile(std::string_view text, const std::string& origin);
    TomlFile(const TomlFile&) = delete;
    TomlFile& operator=(const TomlFile&) = delete;

    const std::vector<Diagnostic>& errors() const { return errors_; }
    void throwIfAnyErrors() const {
        if (!errors_.empty()) {
            throw InputError(errors_);
        }
    }

    const std::shared_ptr<const std::string>& text() const { return text_; }
    TomlField top() const { return {origin_, "file", document_, {}}; }

private:
    std::vector<Diagnostic> errors_;
    TomlField::Origin origin_;
    toml::table document_;
    std::shared_ptr<const std::string> text_;
};

TomlField required(const TomlField& table, const char* key);
inline void readIfThere(const TomlField& table, const char* key,
                        const std::function<void(const TomlField&)>& read) {
    if (const auto field = table.entry(key)) {
        field->tryTo([&] { read(*field); });
    }
}
void refuseUnknownKeys(const TomlField& table, const std::vector<std::string_view>& known);

/// The error, and how to put it right in a file.
std::string withAdvice(const ShapeError& error);

/// The node or link that the field names.
NodeOrLink readNodeOrLink(const TomlField& field, const Graph& graph);
/// From the table's `zoom` and `focus`, if it has them.
std::optional<Closeup> readCloseup(const TomlField& table, const Graph& graph);
/// A table such as `{ "consumer.max_forks" = 3, wip = 4 }`.
std::vector<Setting> readSettingsTable(const TomlField& table, const Scenario& scenario,
                                       const Topology& topology);

/// The same table as changes before the start, which need not be live.
Scenario withOverrides(const Scenario& scenario, const TomlField& table);

/// The top level may also have the keys in `alsoKnown`.
Scenario readScenario(const TomlFile& file, const std::vector<std::string_view>& alsoKnown);

} // namespace kanbanflow
