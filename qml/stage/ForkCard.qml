import QtQuick
import KanbanFlow
import KanbanFlow.Core

// Says what the clicked fork is doing and why, beside its slot.
Card {
    id: root

    required property StageItem stage
    readonly property rect slot: stage.forkRect
    readonly property bool onRight: slot.x + slot.width / 2 < stage.width / 2

    x: Math.max(0, Math.min(stage.width - width, onRight ? slot.x + slot.width + Theme.gap : slot.x - width - Theme.gap))
    y: stage.y + Math.max(0, Math.min(stage.height - height, slot.y + (slot.height - height) / 2))
    width: Math.round(320 * Theme.unit)
    height: content.height + 2 * Theme.gap
    border { color: Theme.accent; width: 2 * Theme.line }
    visible: stage.forkTitle !== ""

    // Keeps clicks from the stage underneath.
    MouseArea {
        anchors.fill: parent
        hoverEnabled: true
    }

    Column {
        id: content

        anchors.centerIn: parent
        width: parent.width - 2 * Theme.gap
        spacing: Theme.gap / 2

        PlainText {
            width: parent.width
            objectName: "fork title"
            elide: Text.ElideMiddle
            font.bold: true
            text: root.stage.forkTitle
        }

        PlainText {
            width: parent.width
            // Tall enough for any reason, so that the buttons stay put as the state changes.
            height: Math.max(implicitHeight, 4 * Theme.font * 1.25)
            objectName: "fork text"
            elide: Text.ElideNone
            text: root.stage.forkText
            verticalAlignment: Text.AlignTop
            wrapMode: Text.Wrap
        }

        Row {
            spacing: Theme.gap / 2

            FlatButton {
                objectName: "stall"
                fill: Theme.accent
                ink: Theme.textOnAccent
                text: root.stage.forkStalled ? qsTr("Release this fork") : qsTr("Stall this fork")
                onActivated: root.stage.toggleStall()
            }

            FlatButton {
                command: root.visible && !Workspace.presenting && !Views.pictureOnly ? "close fork" : ""
                text: qsTr("Close")
                onActivated: root.stage.deselect()
            }
        }
    }
}
