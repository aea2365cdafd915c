#pragma once

#include "base/diagnostic.h"
#include "scenario/setting_address.h"

namespace kanbanflow {

struct Override {
    SettingAddress address;
    std::string value;
};

/// Takes apart text such as "consumer.max_forks=3". Throws InputError.
Override parseOverride(const Scenario& scenario, const std::string& assignment);

/// Changes a scenario before it runs. Throws InputError.
void applyOverride(Scenario& scenario, const std::string& assignment);
void applyOverride(Scenario& scenario, const SettingAddress& address, const TomlField& value);

/// The value of a live key from text that a user typed, by the rules of the file. Throws
/// InputError.
double readTypedValue(const Key& key, const std::string& text, const Scenario& scenario,
                      std::int32_t id);

/// A command-line option's time in nanoseconds, by the rules of the file. Throws InputError.
Nanos readTypedDuration(const std::string& option, const std::string& text);

std::int64_t readTypedCount(const std::string& option, const std::string& text, std::int64_t most,
                            std::int64_t least = 0);

/// Why a scenario file with these settings would be rejected for its shape; empty if it would not.
std::string findShapeConflict(const Scenario& scenario, const std::vector<Setting>& settings);

} // namespace kanbanflow
