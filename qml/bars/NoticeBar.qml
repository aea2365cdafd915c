import QtQuick
import KanbanFlow
import KanbanFlow.Core

Rectangle {
    id: root

    readonly property bool showsError: Workspace.prompts.error !== ""
    readonly property string text: notice.text
    readonly property int tone: notice.tone

    border { color: Theme.outline; width: tone === Notice.Plain ? Theme.line : 0 }
    color: [Theme.surface, Theme.accentTint, Theme.goodTint, Theme.warningTint, Theme.dangerTint][tone]
    // Two lines fit without a change of height, which would rescale the stage.
    implicitHeight: Math.max(Math.round(48 * Theme.unit), label.implicitHeight + Theme.gap / 2)
    radius: Theme.radius

    Notice {
        id: notice
    }

    PlainText {
        id: label

        anchors {
            left: parent.left
            right: repair.visible ? repair.left : root.showsError ? dismiss.left : parent.right
            verticalCenter: parent.verticalCenter
            margins: Theme.margin
        }
        objectName: "notice"
        font { pixelSize: Math.round(16 * Theme.unit); weight: root.tone === Notice.Plain ? Font.Normal : Font.Medium }
        maximumLineCount: 5
        text: root.text
        wrapMode: Text.Wrap
    }

    FlatButton {
        id: repair

        anchors { right: dismiss.left; verticalCenter: parent.verticalCenter; margins: Theme.gap / 2 }
        objectName: "repair file"
        text: qsTr("Open it in the editor")
        visible: Workspace.prompts.canRepair
        onActivated: Workspace.prompts.repair()
    }

    FlatButton {
        id: dismiss

        anchors { right: parent.right; verticalCenter: parent.verticalCenter; margins: Theme.gap / 2 }
        objectName: "dismiss"
        iconName: "close"
        tip: qsTr("Dismiss")
        visible: root.showsError
        onActivated: Workspace.prompts.showError("")
    }
}
