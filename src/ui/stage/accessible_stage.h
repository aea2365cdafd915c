#pragma once

#include "ui/stage/stage_item.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// A node or a link, for the keyboard and for screen readers.
class AccessibleEntry : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("AccessibleStage makes it")
    Q_PROPERTY(QString name MEMBER name CONSTANT)
    Q_PROPERTY(QString description MEMBER description NOTIFY changed)
    Q_PROPERTY(QRectF rect MEMBER rect NOTIFY changed)
    Q_PROPERTY(bool current MEMBER current NOTIFY changed)

public:
    using QObject::QObject;

    NodeOrLink element;
    QString name;
    QString description;
    QRectF rect;
    bool current = false;

signals:
    void changed();
};

/// All that is on a stage, in the order of the flow.
class AccessibleStage : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(kanbanflow::StageItem* stage MEMBER stage_ NOTIFY stageChanged REQUIRED)
    Q_PROPERTY(QVariantList entries READ entries NOTIFY entriesChanged)

public:
    using WorkspaceView::WorkspaceView;

    QVariantList entries() const { return asModel(entries_); }
    /// To the next node or link, or to the next fork of the node.
    Q_INVOKABLE void move(int offset);
    Q_INVOKABLE void moveFork(int offset);

signals:
    void stageChanged();
    void entriesChanged();

private:
    void attach(Workspace& workspace) override;
    void rebuild();
    void refresh();

    QPointer<StageItem> stage_;
    QList<AccessibleEntry*> entries_;
    std::shared_ptr<const Scenario> listed_;
    qsizetype current_ = 0;
};

} // namespace kanbanflow
