#pragma once

#include "paint/canvas.h"
#include "ui/workspace_types.h"

#include <QQmlEngine>
#include <QQmlParserStatus>

namespace kanbanflow {

/// Objects as a model for a Repeater or a view.
template <class Objects>
QVariantList asModel(const Objects& objects) {
    QVariantList model;
    for (QObject* object : objects) {
        model << QVariant::fromValue(object);
    }
    return model;
}

/// Something that QML makes, and that shows one side of the workspace.
class WorkspaceView : public QObject, public QQmlParserStatus {
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    QML_ANONYMOUS

public:
    using QObject::QObject;

    Workspace& workspace() const { return *workspace_; }
    const Playback& playback() const { return workspace_->getPlayback(); }
    const Document& document() const { return workspace_->getDocument(); }

private:
    void classBegin() final { workspace_ = WorkspaceInQml::create(qmlEngine(this)); }
    void componentComplete() final { attach(*workspace_); }
    /// Connects to the workspace, once QML has set the view's properties.
    virtual void attach(Workspace& workspace) = 0;

    Workspace* workspace_ = nullptr;
};

} // namespace kanbanflow
