#pragma once

#include "engine/observer.h"

#include <deque>
#include <map>
#include <set>

/// Checks the five laws at every step of a run, by its own count of the events.
class LawChecker final : public kanbanflow::Observer {
public:
    explicit LawChecker(const kanbanflow::Graph& graph);

    void changed(kanbanflow::Nanos now, const kanbanflow::Setting& setting) override;
    void started(kanbanflow::Nanos now, const kanbanflow::Job& job,
                 kanbanflow::Nanos duration) override;
    void settled(kanbanflow::Nanos now, const kanbanflow::Rules& rules) override;

    /// The first law that one moment breaks, of those that need no past; or empty. `graph` has the
    /// settings of that moment.
    static std::string breachIn(const kanbanflow::Rules& rules, const kanbanflow::Graph& graph);

    /// The first law that was broken, or empty.
    std::string breach;
    /// Changes with every event and its time.
    std::uint64_t fingerprint = 0;

private:
    struct Link {
        std::map<kanbanflow::Card, kanbanflow::EventType> lastEvent;
        std::deque<std::int64_t> itemsSent;
    };

    void require(bool holds, const char* law);
    void follow(const kanbanflow::Event& event);
    void followTray(const kanbanflow::Event& event);
    void checkMoment(const kanbanflow::Rules& rules);
    void checkTrays(const kanbanflow::Rules& rules);
    void checkTurns(const kanbanflow::Rules& rules);
    void checkForks(const kanbanflow::Rules& rules);

    kanbanflow::Graph graph_;
    kanbanflow::Nanos now_ = 0;
    std::vector<Link> links_;
    std::vector<std::set<int>> busyForks_;
    /// maxForks as each start that has not settled yet found it.
    std::deque<int> limitsAtStart_;
    std::set<std::int64_t> inFlight_;
    kanbanflow::ItemCounts counts_;
    /// For each node that waits for a pool: the jobs that others have started with it meanwhile.
    std::map<std::pair<kanbanflow::NodeId, kanbanflow::PoolId>, int> passedOver_;
};
