#pragma once

#include "ui/workspace_view.h"

namespace kanbanflow {

/// One figure in the side panel.
class FigureRow : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("FigureRows makes it")
    Q_PROPERTY(QString label MEMBER label CONSTANT)
    Q_PROPERTY(QString value MEMBER value NOTIFY changed)
    Q_PROPERTY(QString tip MEMBER tip NOTIFY changed)
    /// The value of the flow beside it in a comparison.
    Q_PROPERTY(QString rivalValue MEMBER rivalValue NOTIFY changed)
    /// Where it is heading, while it settles.
    Q_PROPERTY(QString note MEMBER note NOTIFY changed)
    Q_PROPERTY(bool settles MEMBER settles CONSTANT)
    Q_PROPERTY(double gauge MEMBER gauge NOTIFY changed)

public:
    using QObject::QObject;

    const FigureKind* kind = nullptr;
    QString label;
    /// If both are empty, the row is hidden.
    QString value;
    QString rivalValue;
    QString note;
    QString tip;
    bool settles = false;
    /// Negative for none.
    double gauge = -1;

signals:
    void changed();
};

/// The figures of the whole flow.
class FigureRows : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariantList all READ all CONSTANT)

public:
    explicit FigureRows(QObject* parent = nullptr);

    QVariantList all() const { return asModel(children()); }
    /// By the names that a lesson has for them.
    Q_INVOKABLE QVariantList named(const QStringList& names) const;

private:
    void attach(Workspace& workspace) override;
    void refresh();
};

} // namespace kanbanflow
