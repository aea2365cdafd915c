#pragma once

#include "ui/workspace_view.h"

namespace kanbanflow {

/// The open flow as a program for the C++ library, and the pattern's log of it.
class CodeView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool showsCode MEMBER showsCode_ NOTIFY shownChanged)
    Q_PROPERTY(bool showsLog MEMBER showsLog_ NOTIFY shownChanged)
    Q_PROPERTY(int logLines MEMBER logLines_ NOTIFY shownChanged)
    Q_PROPERTY(QString code MEMBER code_ NOTIFY codeChanged)
    Q_PROPERTY(QString log MEMBER log_ NOTIFY logChanged)

public:
    using WorkspaceView::WorkspaceView;

    Q_INVOKABLE void copy() const;

signals:
    void shownChanged();
    void codeChanged();
    void logChanged();

private:
    void attach(Workspace& workspace) override;
    void refreshCode();
    void refreshLog();

    bool showsCode_ = false;
    bool showsLog_ = false;
    int logLines_ = 0;
    QString code_;
    QString log_;
};

} // namespace kanbanflow
