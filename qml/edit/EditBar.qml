import QtQuick
import QtQuick.Layouts
import KanbanFlow

RowLayout {
    id: root

    readonly property int selected: Views.editor.nodeCount + Views.editor.linkCount

    signal linkRequested
    signal insertRequested

    component Tool: FlatButton {
        required property string actionName

        horizontalPadding: Theme.gap * 0.8
        command: visible ? actionName : ""
    }

    spacing: Theme.gap / 2

    Tool {
        objectName: "add node"
        actionName: "add node"
        text: root.selected !== 1 ? qsTr("Add node") : Views.editor.nodeCount === 1 ? qsTr("Add next") : qsTr("Add between")
        tip: qsTr("Add a node. Or double-click the picture, or click or drag a node's plus")
        onActivated: Views.editor.addNode()
    }

    Tool {
        objectName: "link to"
        available: Views.editor.nodeCount > 0
        actionName: "link to"
        text: qsTr("Link to…")
        tip: qsTr("Or drag from one node to another")
        onActivated: root.linkRequested()
    }

    Tool {
        objectName: "insert into"
        available: Views.editor.nodeCount === 1 && Views.editor.linkNames.length > 0
        actionName: "insert into"
        text: qsTr("Insert in…")
        tip: qsTr("Put the node into a link. Or drop it on one")
        onActivated: root.insertRequested()
    }

    Tool {
        objectName: "duplicate"
        available: Views.editor.nodeCount > 0
        actionName: "duplicate"
        text: qsTr("Duplicate")
        tip: qsTr("Copy the nodes with their links")
        onActivated: Views.editor.duplicate()
    }

    Tool {
        objectName: "delete"
        available: root.selected > 0
        actionName: "delete"
        text: qsTr("Delete")
        tip: qsTr("Delete what is selected")
        onActivated: Views.editor.erase()
    }

    Tool {
        objectName: "tidy"
        actionName: "tidy"
        text: qsTr("Tidy")
        tip: qsTr("Let the program place the nodes")
        onActivated: Views.editor.tidy()
    }

    Item {
        Layout.fillWidth: true
    }

    UndoButtons {}

    KeyShortcut {
        enabled: root.visible
        command: "select all"
        onActivated: Views.editor.selectAll()
    }

    KeyShortcut {
        enabled: root.visible
        command: "rename"
        onActivated: Views.editor.renameRequested()
    }
}
