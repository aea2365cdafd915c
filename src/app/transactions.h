#pragma once

#include <QObject>

#include <functional>

namespace kanbanflow {

/// Groups the changes of one user action. Screen time first passes under the old state, then the
/// change runs, and only then are the views notified, so they never see half of it. For the GUI
/// thread only.
class Transactions : public QObject {
    Q_OBJECT

public:
    /// Returns the screen time in seconds.
    using Clock = std::function<double()>;

    /// A null `clock` stands for the wall clock, the only one that real threads can follow.
    explicit Transactions(Clock clock);

    /// A nested call joins the transaction that is open.
    void run(const std::function<void()>& change);
    /// Lets the screen time since the last transaction pass.
    void tick() { run({}); }
    /// Commits text that is being typed, and ends a recording. Call it before an action that
    /// depends on the document.
    void flushPendingInput();

    bool usesWallClock() const { return !clock_; }
    /// At the last transaction.
    double getScreenTime() const { return screenTime_; }
    double getSecondsSinceLastRun() const { return readClock() - screenTime_; }

signals:
    // The phases of a transaction, in order. `changeApplied` is skipped by a tick.
    void timeElapsed(double seconds);
    void changeApplied();
    void committed(double seconds);

    /// Not emitted within a transaction, where the text was committed before it began.
    void typedTextNeeded();
    void flushRequested();

private:
    double readClock() const;

    Clock clock_;
    double screenTime_;
    bool isOpen_ = false;
};

} // namespace kanbanflow
