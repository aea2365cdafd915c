#include "engine/simulator.h"

namespace kanbanflow {

[[gnu::flatten]] void Simulator::playNext() {
    run_.playNext([](JobId) { return true; }, [](const Job&, Nanos) {});
}

[[gnu::flatten]] bool Simulator::playUntil(Nanos time, std::int64_t maxRounds) {
    for (Nanos due = run_.nextDue(); due != never; due = run_.nextDue()) {
        if (due > time) {
            run_.moveTo(time);
            break;
        }
        if (maxRounds-- == 0) {
            return false;
        }
        playNext();
    }
    return true;
}

} // namespace kanbanflow
