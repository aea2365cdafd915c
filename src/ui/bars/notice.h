#pragma once

#include "ui/workspace_view.h"

namespace kanbanflow {

/// What to watch, the latest cue's caption, why the flow stands still, or what went wrong.
class Notice : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString text MEMBER text_ NOTIFY changed)
    Q_PROPERTY(Tone tone MEMBER tone_ NOTIFY changed)

public:
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum Tone { Plain, Caption, Done, Halted, Failed };
    Q_ENUM(Tone)

    using WorkspaceView::WorkspaceView;

signals:
    void changed();

private:
    void attach(Workspace& workspace) override;
    std::pair<QString, Tone> present() const;

    QString text_;
    Tone tone_ = Plain;
};

} // namespace kanbanflow
