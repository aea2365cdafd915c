#pragma once

#include "background/background_job.h"
#include "playback/video_options.h"
#include "ui/workspace_view.h"
#include "video/screen_time_log.h"

namespace kanbanflow {

/// Renders a video while the window goes on.
class Exporter : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// An index into VideoFormat.
    Q_PROPERTY(int format MEMBER format_ NOTIFY optionsChanged)
    Q_PROPERTY(int height MEMBER height_ NOTIFY optionsChanged)
    Q_PROPERTY(int fps MEMBER fps_ NOTIFY optionsChanged)
    /// As typed; empty for the film's own.
    Q_PROPERTY(QString duration MEMBER duration_ NOTIFY optionsChanged)
    /// A bit for each of the three charts.
    Q_PROPERTY(int charts MEMBER charts_ NOTIFY optionsChanged)
    Q_PROPERTY(bool titleCard MEMBER titleCard_ NOTIFY optionsChanged)
    Q_PROPERTY(QString subject MEMBER subject_ NOTIFY prepared)
    Q_PROPERTY(QString lengthText MEMBER lengthText_ NOTIFY prepared)
    /// Its steps choose their own charts.
    Q_PROPERTY(bool lesson READ isLesson NOTIFY prepared)
    Q_PROPERTY(bool busy READ isBusy NOTIFY statusChanged)
    Q_PROPERTY(double progress MEMBER progress_ NOTIFY statusChanged)
    Q_PROPERTY(QString status MEMBER status_ NOTIFY statusChanged)
    Q_PROPERTY(bool failed MEMBER failed_ NOTIFY statusChanged)

public:
    using WorkspaceView::WorkspaceView;

    // Each takes the film as things are now, and leads to `prepared` if there is one.
    /// The lesson, or else the flow from its start with its cues.
    Q_INVOKABLE void prepareScript();
    Q_INVOKABLE void prepareLastSeconds();
    Q_INVOKABLE void exportDiagram(bool dark);
    Q_INVOKABLE void exportHandout();
    Q_INVOKABLE void exportReport();
    /// Of a watched program.
    Q_INVOKABLE void exportModel();
    /// Asks for a file, and renders. Returns what is wrong with the options, or nothing.
    Q_INVOKABLE QString start(bool dark);
    /// Also dismisses the status.
    Q_INVOKABLE void cancel();
    bool isLesson() const { return !film_.scenes.empty() && film_.scenes.front().step; }
    bool isBusy() const { return background_.isBusy(); }

signals:
    void optionsChanged();
    void prepared();
    void statusChanged();

private:
    struct Still {
        Film film;
        Nanos at = 0;
    };

    void attach(Workspace& workspace) override;
    std::optional<Still> lastSeconds();
    void prepare(Film film, const QString& subject, const std::optional<Still>& still);
    void runInBackground(const QString& file,
                         const std::function<void(const RenderWatcher&)>& write);
    void report(const QString& status, bool failed = false);

    int format_ = 0;
    int height_ = 1'080;
    int fps_ = 30;
    QString duration_;
    int charts_ = 0b011;
    bool titleCard_ = true;
    QString subject_;
    QString lengthText_;
    double progress_ = 0;
    QString status_;
    bool failed_ = false;

    ScreenTimeLog screenTimes_;
    Film film_;
    Still still_;
    BackgroundJob background_;
};

} // namespace kanbanflow
