import QtQuick
import KanbanFlow
import KanbanFlow.Core

// They sit in a chart's top right corner.
Row {
    id: root

    required property PlotSource source

    anchors { right: parent.right; top: parent.top; margins: 2 * Theme.line }
    visible: !Workspace.presenting

    FlatButton {
        width: Math.round(28 * Theme.unit)
        height: width
        Accessible.name: qsTr("%1 as a table").arg(root.source.title)
        objectName: `table ${root.source.title}`
        iconName: "table"
        ink: Theme.mutedText
        tip: qsTr("Show as a table")
        onActivated: Views.tableRequested(root.source)
    }

    FlatButton {
        width: Math.round(28 * Theme.unit)
        height: width
        Accessible.name: qsTr("Export %1").arg(root.source.title)
        objectName: `export ${root.source.title}`
        iconName: "export"
        ink: Theme.mutedText
        tip: qsTr("Export as PNG or CSV")
        onActivated: root.source.exportAs(Workspace, Theme.dark)
    }
}
