#pragma once

#include "analysis/target.h"

#include <expected>

namespace kanbanflow {

/// The forks, pool sizes and trays that meet some targets.
struct Cheapest {
    /// Those that differ from the scenario's.
    std::vector<Setting> settings;
    /// Of all the forks and units, those that stay too.
    double cost = 0;
    /// By a run that took no part in the search.
    std::vector<double> values;
};

double costOf(const Scenario& scenario);

/// Or why there is none.
std::expected<Cheapest, std::string> cheapestFor(const Scenario& scenario,
                                                 const std::vector<Target>& targets,
                                                 const std::stop_token& stop = {});

/// What the answer costs and achieves, or why there is none, in sentences.
std::string outcomeOf(const std::expected<Cheapest, std::string>& cheapest,
                      const std::vector<Target>& targets, const Scenario& scenario);

} // namespace kanbanflow
