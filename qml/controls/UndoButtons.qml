import QtQuick
import KanbanFlow
import KanbanFlow.Core

Row {
    spacing: Theme.gap / 2

    FlatButton {
        objectName: "undo edit"
        available: Workspace.session.canUndo
        iconName: "undo"
        tip: `${Actions.labelOf("undo")} (${Actions.keysOf("undo")[0]})`
        onActivated: Workspace.session.undo()
    }

    FlatButton {
        objectName: "redo edit"
        available: Workspace.session.canRedo
        iconName: "redo"
        tip: `${Actions.labelOf("redo")} (${Actions.keysOf("redo")[0]})`
        onActivated: Workspace.session.redo()
    }
}
