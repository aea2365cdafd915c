#include "scenario/override.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "base/toml_field.h"
#include "scenario/setting_text.h"

#include "engine/shape_errors.h"
#include "engine/text.h"
#include "scenario/reader_parts.h"

#include <boost/algorithm/string/trim.hpp>

namespace kanbanflow {
namespace {

/// A value as TOML has it, except that text needs no quotes.
class TypedValue {
public:
    TypedValue(std::string origin, const std::string& text) : origin_{std::move(origin), false} {
        const std::string value(trimmed(text));
        if (value == "true" || value == "false" || value.find_first_of("\"'[{") == 0) {
            try {
                holder_ = parseToml("value = " + value, origin_.name);
            } catch (const InputError& error) {
                throw InputError(origin_.name, error.cause());
            }
        } else {
            holder_.insert("value", value);
        }
    }

    TomlField as(std::string_view key) const {
        return {origin_, std::string(key), *holder_.get("value"), {}};
    }

private:
    TomlField::Origin origin_;
    toml::table holder_;
};

} // namespace

Override parseOverride(const Scenario& scenario, const std::string& assignment) {
    const std::string origin = "--set " + assignment;
    std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
        throw InputError(origin, say("write it as SETTING=VALUE"));
    }
    const Topology before(scenario.graph);
    const auto addressUpTo = [&](std::size_t end) {
        return addressOf(boost::trim_right_copy(assignment.substr(0, end)), scenario, before);
    };
    SettingAddress address = addressUpTo(equals);
    const std::string problem = address.problem;
    // A name may hold "=" too.
    while (address.key == nullptr) {
        equals = assignment.find('=', equals + 1);
        if (equals == std::string::npos) {
            throw InputError(origin, problem);
        }
        address = addressUpTo(equals);
    }
    return {address, assignment.substr(equals + 1)};
}

void applyOverride(Scenario& scenario, const std::string& assignment) {
    const auto [address, value] = parseOverride(scenario, assignment);
    applyOverride(scenario, address,
                  TypedValue("--set " + assignment, value).as(address.key->name));
}

void applyOverride(Scenario& scenario, const SettingAddress& address, const TomlField& value) {
    const Key& key = *address.key;
    if (key.effect == Effect::structural) {
        value.failAtKey(
            say("%1 is part of the flow's structure; change it in the file", inQuotes(key.name)));
    }

    Scenario changed = scenario;
    for (const std::int32_t target : address.targets) {
        assign(key, value, changed, target);
    }
    const Topology after(changed.graph);
    if (const auto errors = shapeErrorsOf(after); !errors.empty()) {
        value.failAtKey(withAdvice(errors.front()), TomlField::Code::badShape);
    }
    for (const std::int32_t target : address.targets) {
        if (const KeyOwner subject{changed, after, target}; !key.appliesTo(subject)) {
            value.failAtKey(noEffect(key, subject));
        }
    }
    const Key& cv = *findKey(Scope::node, "cv");
    const auto refuseTooVariable = [&](NodeId id, double variability) {
        if (variability > cv.mostFor(changed, id)) {
            value.failAtKey(say("a uniform time allows a cv up to 0.577"));
        }
    };
    for (NodeId id = 0; id < changed.graph.nodeCount(); ++id) {
        refuseTooVariable(id, changed.models[id].cv);
    }
    for (const Cue& cue : changed.cues) {
        for (const Setting& setting : cue.settings) {
            if (setting.knob == Knob::cv) {
                refuseTooVariable(setting.target, setting.value);
            }
        }
    }
    scenario = std::move(changed);
}

std::string findShapeConflict(const Scenario& scenario, const std::vector<Setting>& settings) {
    Graph graph = scenario.graph;
    for (const Setting& setting : settings) {
        graph.apply(setting);
    }
    const auto errors = shapeErrorsOf(Topology(std::move(graph)));
    // A cue or a watched program may have given the flow such a shape already.
    return errors.empty() || errors.size() <= shapeErrorsOf(Topology(scenario.graph)).size()
               ? std::string()
               : withAdvice(errors.front());
}

double readTypedValue(const Key& key, const std::string& text, const Scenario& scenario,
                      std::int32_t id) {
    // What a slider shows can be typed back, in any language.
    if (key.type == ValueType::limit && trimmed(text) == formatValue(Knob::threads, noLimit)) {
        return noLimit;
    }
    return readSettings(key, TypedValue(std::string(key.name), text).as(say(key.label)), scenario,
                        id)
        .front()
        .value;
}

Nanos readTypedDuration(const std::string& option, const std::string& text) {
    return static_cast<Nanos>(TypedValue("kanbanflow", text).as(option).duration());
}

std::int64_t readTypedCount(const std::string& option, const std::string& text, std::int64_t most,
                            std::int64_t least) {
    return TypedValue("kanbanflow", text).as(option).whole(least, most);
}

} // namespace kanbanflow
