#pragma once

#include "ui/window.h"

#include "stage/stage.h"
#include "support/suite.h"
#include "support/waiting.h"

#include <QQuickItem>

/// Processes events until the condition holds, and fails the test after the timeout.
#define WAIT_UNTIL(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, getTimeoutMs())

/// The real window, worked by mouse and keyboard as a user would.
class WindowDriver {
public:
    explicit WindowDriver(const std::string& fileOrExample, QSize size = {1600, 940},
                          bool present = false, std::function<double()> clock = {});
    WindowDriver(const WindowDriver&) = delete;
    WindowDriver& operator=(const WindowDriver&) = delete;
    /// Forgets the progress in lessons, so that the next test begins at a first step.
    ~WindowDriver();

    /// Keeps the tests apart from the user's settings and desktop.
    static void prepare();

    kanbanflow::Workspace& workspace() { return main_.workspace(); }
    const kanbanflow::Document& document() { return workspace().getDocument(); }
    const kanbanflow::Playback& playback() { return workspace().getPlayback(); }
    const kanbanflow::Rules& rules() { return playback().moment().rules(); }
    const kanbanflow::Stage& stage();
    kanbanflow::Frame frame();
    void tourIfFirstStart() { main_.tourIfFirstStart(); }
    QQuickWindow& window() { return main_.window(); }

    /// The visible items that pass the test.
    QList<QQuickItem*> items(const std::function<bool(QQuickItem*)>& test);
    /// The visible item with this object name; throws if there is none, which fails the test.
    QQuickItem& item(const QString& name);
    /// As it reads, without the marks that keep a number on one line with its unit.
    QString text(const QString& name, const char* property = "text") {
        return item(name)
            .property(property)
            .toString()
            .remove(u'\u2060')
            .replace("&nbsp;", " ")
            .replace(u'\u00a0', u' ');
    }
    /// The texts that the next frame draws cut short.
    QStringList cutTexts();
    /// Where a point of the stage is in the window.
    QPoint onStage(QPointF point);

    void click(const QString& name);
    /// From the main menu.
    void choose(const QString& entry);
    void clickAt(QPoint point);
    void drag(QPoint from, QPoint to);
    /// Drags the handle to one of the slider's stops.
    void dragSlider(const QString& name, int stop);
    void typeInto(const QString& name, const QString& text);
    /// Over what the field with the focus has, and then Return.
    void type(const QString& text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void tabTo(const QString& name);
    /// With no window manager, the window does not get the keys back from a dialog by itself.
    void activate();
    void drop(const QString& file);
    /// Answers the file dialog that is open.
    static void chooseFile(const QString& file);
    /// Returns the tooltip that comes up.
    QString hoverAt(QPoint point);
    void waitForFrames(int count);

    static QPoint centreOf(const QQuickItem& item) {
        return item.mapToScene({item.width() / 2, item.height() / 2}).toPoint();
    }

private:
    kanbanflow::MainWindow main_;
};
