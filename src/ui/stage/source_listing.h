#pragma once

#include "ui/workspace_view.h"

namespace kanbanflow {

/// One line of a procedure, with the items that are at it.
class SourceLine : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("SourceListing makes it")
    Q_PROPERTY(QString code MEMBER code CONSTANT)
    Q_PROPERTY(QString working MEMBER working NOTIFY changed)
    Q_PROPERTY(QString waiting MEMBER waiting NOTIFY changed)

public:
    using QObject::QObject;

    QString code;
    QString working;
    QString waiting;

signals:
    void changed();
};

/// The source of the open flow's procedure; no lines if it has none.
class SourceListing : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariantList lines READ lines NOTIFY linesChanged)

public:
    using WorkspaceView::WorkspaceView;

    QVariantList lines() const { return asModel(lines_); }

signals:
    void linesChanged();

private:
    void attach(Workspace& workspace) override;
    void rebuild();
    void refresh();

    QList<SourceLine*> lines_;
    int firstLine_ = 0;
};

} // namespace kanbanflow
