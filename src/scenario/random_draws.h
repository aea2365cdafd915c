#pragma once

#include "scenario/scenario.h"

#include "engine/random_stream.h"

namespace kanbanflow {

/// A factor with a mean of 1 and this cv, by the gamma distribution.
double drawGammaFactor(double cv, RandomStream& random);

/// All that a scenario leaves to chance. A copy goes on to draw the same numbers.
class RandomDraws {
public:
    explicit RandomDraws(const Graph& graph);

    /// The job's outcome and its duration. `scenario` has the present settings. Both are drawn as
    /// the job starts, so that its route is one for which the fork has claimed a tray.
    Nanos draw(const Scenario& scenario, const Job& job, const Rules& rules, Outcome& outcome);
    Nanos drawDuration(const Scenario& scenario, const Job& job);

private:
    struct Streams {
        RandomStream time;
        RandomStream route;
        RandomStream failure;
    };

    void drawOutcome(const Scenario& scenario, const Job& job, const Rules& rules,
                     Outcome& outcome);
    void drawForEachProduct(const Scenario& scenario, const Job& job, const Rules& rules,
                            Outcome& outcome);
    /// Adds the links for one product.
    void drawRoute(const Scenario& scenario, const Job& job, const Rules& rules,
                   Stack<LinkId>& links);
    Nanos drawScheduledGap(const WorkModel& model, const Job& job, Nanos now, Outcome& outcome);

    std::vector<Streams> streams_;
};

} // namespace kanbanflow
