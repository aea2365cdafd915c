import QtQuick
import KanbanFlow

// How the render is getting on, or how it ended.
Rectangle {
    color: Views.exporter.failed ? Theme.dangerTint : Views.exporter.busy ? Theme.accentTint : Theme.goodTint
    implicitHeight: Math.max(Theme.controlHeight, status.implicitHeight) + Theme.gap / 2
    radius: Theme.radius
    visible: Views.exporter.status !== ""

    Rectangle {
        anchors { left: parent.left; bottom: parent.bottom; leftMargin: Theme.radius }
        width: Views.exporter.progress * (parent.width - 2 * Theme.radius)
        height: 3 * Theme.line
        color: Theme.accent
        visible: Views.exporter.busy
    }

    PlainText {
        id: status

        anchors { left: parent.left; right: cancel.left; verticalCenter: parent.verticalCenter; leftMargin: Theme.margin }
        objectName: "export status"
        maximumLineCount: 3
        text: Views.exporter.status
        wrapMode: Text.Wrap
    }

    FlatButton {
        id: cancel

        anchors { right: parent.right; verticalCenter: parent.verticalCenter; margins: Theme.gap / 3 }
        objectName: "cancel export"
        text: Views.exporter.busy ? qsTr("Cancel") : qsTr("Close")
        onActivated: Views.exporter.cancel()
    }
}
