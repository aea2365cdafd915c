#pragma once

#include "app/workspace.h"

#include <QQmlEngine>

namespace kanbanflow {

/// Makes the window's workspace the singleton `Workspace` in QML.
struct WorkspaceInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::Workspace)
    QML_NAMED_ELEMENT(Workspace)
    QML_SINGLETON

public:
    /// The engine's parent.
    static Workspace* create(QQmlEngine* engine, QJSEngine* /*scripts*/ = nullptr) {
        return qobject_cast<Workspace*>(engine->parent());
    }
};

// The types of its properties. Those with a name have enumerations that QML uses.

struct SessionInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::Session)
    QML_NAMED_ELEMENT(Session)
    QML_UNCREATABLE("The workspace owns it")
};

struct ComparisonControllerInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::ComparisonController)
    QML_NAMED_ELEMENT(ComparisonController)
    QML_UNCREATABLE("The workspace owns it")
};

struct PromptsInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::Prompts)
    QML_ANONYMOUS
};

struct PlaybackControllerInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::PlaybackController)
    QML_ANONYMOUS
};

struct DocumentControllerInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::DocumentController)
    QML_ANONYMOUS
};

struct FileControllerInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::FileController)
    QML_ANONYMOUS
};

struct FlowSessionInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::FlowSession)
    QML_ANONYMOUS
};

struct ScriptedSessionInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::ScriptedSession)
    QML_ANONYMOUS
};

struct AuthoringSessionInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::AuthoringSession)
    QML_ANONYMOUS
};

struct WatchSessionInQml {
    Q_GADGET
    QML_FOREIGN(kanbanflow::WatchSession)
    QML_ANONYMOUS
};

} // namespace kanbanflow
