#pragma once

#include "engine/rules.h"

namespace kanbanflow {

/// Watches a run. Calls come one at a time and in order, from whichever thread drives the rules.
class Observer {
public:
    Observer() = default;
    virtual ~Observer() = default;

    virtual Rules::Events needs() const { return Rules::Events::all; }
    /// If not, `started`, `finished`, `lapsed` and `rescheduled` are not called.
    virtual bool wantsInputs() const { return needs() == Rules::Events::all; }

    // The inputs of the rules: with these, a run can be replayed.
    virtual void started(Nanos /*now*/, const Job& /*job*/, Nanos /*duration*/) {}
    virtual void finished(Nanos /*now*/, JobId /*job*/, const Outcome& /*outcome*/) {}
    /// `Rules::dropOverdue` is about to be called.
    virtual void lapsed(Nanos /*now*/) {}
    virtual void changed(Nanos /*now*/, const Setting& /*setting*/) {}

    virtual void rescheduled(Nanos /*now*/, JobId /*job*/, Nanos /*deadline*/) {}

    /// Nothing more can start. `rules.events()` has what happened since the last call.
    virtual void settled(Nanos now, const Rules& rules) = 0;

protected:
    Observer(const Observer&) = default;
    Observer& operator=(const Observer&) = default;
};

/// Passes every call on to several observers.
class Observers final : public Observer {
public:
    void add(Observer& observer) { all_.push_back(&observer); }

    void started(Nanos now, const Job& job, Nanos duration) override {
        tell(&Observer::started, now, job, duration);
    }
    void finished(Nanos now, JobId job, const Outcome& outcome) override {
        tell(&Observer::finished, now, job, outcome);
    }
    void lapsed(Nanos now) override { tell(&Observer::lapsed, now); }
    void changed(Nanos now, const Setting& setting) override {
        tell(&Observer::changed, now, setting);
    }
    void rescheduled(Nanos now, JobId job, Nanos deadline) override {
        tell(&Observer::rescheduled, now, job, deadline);
    }
    void settled(Nanos now, const Rules& rules) override { tell(&Observer::settled, now, rules); }

private:
    template <class Call, class... Arguments>
    void tell(Call call, const Arguments&... arguments) {
        for (Observer* observer : all_) {
            (observer->*call)(arguments...);
        }
    }

    std::vector<Observer*> all_;
};

} // namespace kanbanflow
