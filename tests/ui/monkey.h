#pragma once

#include "support/window_driver.h"

#include <QDir>

#include <random>

/// Works a window at random. It never clicks in a file dialog, but answers with a file in `folder`.
class Monkey {
public:
    Monkey(WindowDriver& ui, const QDir& folder, unsigned seed, double& clock)
        : ui_(ui), clock_(clock), folder_(folder), random_(seed) {}

    /// Does one thing, and says what on standard output before it does, in case of a crash.
    void act();
    /// All that it has done, and what came of each thing.
    const QStringList& transcript() const { return transcript_; }

private:
    qsizetype below(qsizetype count) { return static_cast<qsizetype>(random_() % count); }
    template <class List>
    auto anyOf(const List& list) {
        return list[below(std::ssize(list))];
    }

    QPoint inWindow(QPoint point);
    QPoint pointIn(const QQuickItem& item);
    QPoint pointOnStage();
    /// Null if there is none. While a sheet or a menu is open, it is mostly one of that.
    QQuickItem* anyControl();
    QString anyFile();

    void tell(const QString& deed);
    /// Waits for all that keeps time of its own, so that none of it decides what comes next.
    void settle();
    void useControl();
    void useStage();
    void dragAnywhere();
    void turnWheel();
    void pressKey();
    void typeText();
    void disturb();
    void answerDialog(QWidget& dialog);

    WindowDriver& ui_;
    double& clock_;
    QDir folder_;
    std::mt19937 random_;
    QStringList transcript_;
};
