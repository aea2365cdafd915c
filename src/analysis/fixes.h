#pragma once

#include "analysis/verdict.h"

namespace kanbanflow {

/// The one figure by which a change is judged, and what it becomes as a multiple of what it was.
struct Change {
    enum class Figure : std::uint8_t { throughput, p95LeadTime, totalTime, load };

    Figure figure = Figure::throughput;
    Measured ratio = Measured::exactly(1);

    /// Above 1 if it is for the better.
    Measured gain() const {
        return figure == Figure::throughput ? ratio : Measured::exactly(1) / ratio;
    }
};

/// Some settings, and runs without and with them on the same random numbers. Of separate flows,
/// the runs are those of the one that the settings are for.
struct Fix {
    std::vector<Setting> settings;
    Estimate before;
    Estimate after;
    Change change;

    bool steadies() const {
        return !before.isSurelyStable() && after.isSurelyStable() && after.throughput.value > 0;
    }
};

struct Advice {
    /// Added forks, trays, threads or places in flight, best first. An unstable flow's first fix
    /// makes it stable.
    std::vector<Fix> fixes;
    /// Work that is a fifth quicker. It takes other effort than a setting, so it is ranked apart.
    std::vector<Fix> speedups;
};

Advice adviceOn(const Scenario& scenario, const Effort& effort);

/// The WIPs that give 95% of what endless trays would and keep a stable flow stable, where no link
/// could do with one fewer. Absent if the flow has no kanban link, or does not flow.
std::optional<Fix> fewestTrays(const Scenario& scenario, const Effort& effort);

/// The best places for this many more forks, with the trays that they need. Absent if they gain
/// nothing.
std::optional<Fix> bestPlacesForForks(const Scenario& scenario, int forks, const Effort& effort);

/// As in "Add a worker to score (maxForks 4 → 5)".
std::string describe(const Fix& fix, const Scenario& before);
/// As in "11% more gets done".
std::string benefitOf(const Fix& fix);
/// The benefit, the new throughput, and the effect on lead time.
std::string effectOf(const Fix& fix, const Scenario& scenario);
/// The one number by which it is ranked, as in "+11%".
std::string gainOf(const Fix& fix);

} // namespace kanbanflow
