#include "app/transactions.h"

#include <QScopedValueRollback>

#include <chrono>
#include <utility>

namespace kanbanflow {

Transactions::Transactions(Clock clock) : clock_(std::move(clock)), screenTime_(readClock()) {}

double Transactions::readClock() const {
    return clock_
               ? clock_()
               : std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
                     .count();
}

void Transactions::run(const std::function<void()>& change) {
    if (isOpen_) {
        if (change) {
            change();
        }
        return;
    }
    const double now = readClock();
    const double seconds = now - std::exchange(screenTime_, now);
    {
        const QScopedValueRollback open(isOpen_, true);
        emit timeElapsed(seconds);
        if (change) {
            change();
            emit changeApplied();
            // The duration of a long change, such as a skip, is not played afterwards.
            screenTime_ = readClock();
        }
    }
    emit committed(seconds);
}

void Transactions::flushPendingInput() {
    if (!isOpen_) {
        emit typedTextNeeded();
    }
    emit flushRequested();
}

} // namespace kanbanflow
