#pragma once

#include "app/workspace.h"

#include <QQmlApplicationEngine>
#include <QQuickWindow>

namespace kanbanflow {

/// The program's window on one workspace. It needs a QApplication, for Qt Charts.
class MainWindow {
public:
    /// `theme` is "light", "dark", or empty for the one used last. Throws if QML cannot be loaded.
    MainWindow(LoadedFile loaded, const QString& theme, bool present = false,
               std::function<double()> clock = {});
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow();

    Workspace& workspace() { return workspace_; }
    QQuickWindow& window() { return *window_; }
    /// The first example must be open.
    void tourIfFirstStart();

private:
    Workspace workspace_;
    QQmlApplicationEngine engine_{&workspace_};
    QQuickWindow* window_ = nullptr;
    bool openedDark_ = false;
};

/// Runs the application with one window until it is closed, and returns the exit status.
int runWindow(LoadedFile loaded, const std::string& theme, bool present, bool mayTour,
              const std::shared_ptr<WatchedProgram>& program);

} // namespace kanbanflow
