#pragma once

#include "stage/camera.h"

#include <QGuiApplication>
#include <QScreen>
#include <QWindow>
#include <QtQml/qqmlregistration.h>

namespace kanbanflow {

class Screens : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    /// For an audience, on a screen of this height.
    Q_INVOKABLE static double smallestText(double height) {
        return std::max(11.0, smallestTextFor(height));
    }

    Q_INVOKABLE static bool isFull(QObject* window) {
        return qobject_cast<QWindow*>(window)->windowStates().testFlag(Qt::WindowFullScreen);
    }
    /// A window that was maximised is so again afterwards.
    Q_INVOKABLE static void setFull(QObject* window, bool full) {
        auto* it = qobject_cast<QWindow*>(window);
        it->setWindowStates(it->windowStates().setFlag(Qt::WindowFullScreen, full));
    }

    /// Puts the notes on the primary screen, which is the teacher's, and the show on another; or
    /// the other way round. Returns false, and does nothing, if there is only one screen.
    Q_INVOKABLE static bool share(QObject* show, QObject* notes, bool swapped) {
        QList<QScreen*> screens = QGuiApplication::screens();
        if (screens.size() < 2) {
            return false;
        }
        fill(*qobject_cast<QWindow*>(notes), *screens[swapped ? 1 : 0]);
        fill(*qobject_cast<QWindow*>(show), *screens[swapped ? 0 : 1]);
        qobject_cast<QWindow*>(show)->requestActivate();
        return true;
    }

private:
    /// Wayland lets a program choose a screen only for a window that opens to fill it.
    static void fill(QWindow& window, QScreen& screen) {
        window.create();
        window.hide();
        window.setScreen(&screen);
        window.setGeometry(screen.availableGeometry());
        setFull(&window, true);
        window.setVisible(true);
    }
};

} // namespace kanbanflow
