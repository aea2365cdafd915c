import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow.Core
import KanbanFlow

MenuItem {
    id: root

    // A name in the table of actions. Its keys work while the menu is closed too.
    required property string command
    // It is enabled if this holds, and the session allows the command.
    property bool available: true
    readonly property bool allowed: !Workspace.disabledActions[command]
    readonly property string key: Actions.keysOf(command)[0] ?? ""

    enabled: available && allowed
    height: visible ? Math.round(33 * Theme.unit) : 0
    horizontalPadding: Theme.gap * 0.7
    indicator: null
    objectName: text
    text: Actions.labelOf(command)
    verticalPadding: 0

    background: Rectangle {
        border { color: Theme.accent; width: root.highlighted ? Theme.line : 0 }
        color: root.highlighted ? Theme.accentTint : "transparent"
        radius: Theme.radius * 0.7
    }
    contentItem: PlainText {
        elide: Text.ElideMiddle
        opacity: root.enabled ? 1 : 0.5
        rightPadding: root.key === "" ? 0 : 90 * Theme.unit
        text: root.checked ? `✓ ${root.text}` : root.text

        PlainText {
            anchors { right: parent.right; verticalCenter: parent.verticalCenter }
            color: Theme.mutedText
            font.pixelSize: Theme.smallFont
            text: root.key
        }
    }

    KeyShortcut {
        command: root.command
        enabled: root.enabled
        onActivated: root.triggered()
    }
}
