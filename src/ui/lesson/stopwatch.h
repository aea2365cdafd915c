#pragma once

#include "ui/workspace_view.h"

namespace kanbanflow {

/// Follows the next item that starts, and times it.
class Stopwatch : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// Empty while it is off.
    Q_PROPERTY(QString text MEMBER text_ NOTIFY changed)

public:
    using WorkspaceView::WorkspaceView;

    Q_INVOKABLE void toggle();

signals:
    void changed();

private:
    void attach(Workspace& workspace) override;
    void refresh();

    /// 0 while it is off.
    std::int64_t item_ = 0;
    std::int64_t eventCount_ = 0;
    Nanos start_ = never;
    Nanos end_ = never;
    bool hasFailed_ = false;
    QString text_;
};

} // namespace kanbanflow
