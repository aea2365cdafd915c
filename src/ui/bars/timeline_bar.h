#pragma once

#include "ui/workspace_view.h"

namespace kanbanflow {

/// The bar of the history, and the clock beside it. Places on it run from 0 to 1.
class TimelineBar : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(double place MEMBER place_ NOTIFY changed)
    Q_PROPERTY(QList<qreal> marks MEMBER marks_ NOTIFY changed)
    Q_PROPERTY(QString beginText MEMBER beginText_ NOTIFY changed)
    Q_PROPERTY(QString nowText MEMBER nowText_ NOTIFY changed)
    Q_PROPERTY(QString endText MEMBER endText_ NOTIFY changed)
    Q_PROPERTY(QString paceText MEMBER paceText_ NOTIFY changed)

public:
    using WorkspaceView::WorkspaceView;

    Q_INVOKABLE void seekTo(double place);
    /// Pauses the flow, and then lets it go on as it did.
    Q_INVOKABLE void hold(bool held);
    /// In screen seconds at the present speed.
    Q_INVOKABLE void seekBy(double seconds);
    /// The time there, and what was changed near it.
    Q_INVOKABLE QString describe(double place) const;

signals:
    void changed();

private:
    void attach(Workspace& workspace) override;
    void refresh();
    Nanos timeAt(double place) const;
    double placeOf(Nanos time) const;

    bool wasPaused_ = false;
    double place_ = 1;
    QList<qreal> marks_;
    QString beginText_;
    QString nowText_;
    QString endText_;
    QString paceText_;
};

} // namespace kanbanflow
