import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow.Core
import KanbanFlow

Button {
    id: root

    property string iconName
    // A name in the table of actions, whose keys also press it.
    property string command
    // It is enabled if this holds, and the session allows the command.
    property bool available: true
    property string tip: text ? "" : Actions.labelOf(command)
    property color ink: Theme.text
    property color fill: "transparent"
    property real corner: Theme.radius
    property bool outlined: text !== "" && fill.a === 0

    signal activated

    // A click leaves the focus where it is, so what has been typed there must be entered first.
    function press(): void {
        if (Window.activeFocusItem instanceof ValueField)
            (Window.activeFocusItem as ValueField).finish();
        activated();
    }

    Accessible.name: text || tip
    Accessible.description: tip
    enabled: available && !Workspace.disabledActions[command]
    flat: true
    focusPolicy: Qt.TabFocus
    font { pixelSize: Theme.font; weight: Font.DemiBold }
    horizontalPadding: text ? Theme.gap : 0
    hoverEnabled: true
    icon {
        source: iconName ? `qrc:/icons/${iconName}.svg` : ""
        color: ink
        width: Math.round(22 * Theme.unit)
        height: Math.round(22 * Theme.unit)
    }
    implicitHeight: Theme.controlHeight
    implicitWidth: Math.max(Theme.controlHeight, Math.ceil(implicitContentWidth + leftPadding + rightPadding) + 1)
    opacity: enabled ? 1 : 0.5
    palette { windowText: ink; brightText: ink; highlight: ink }
    verticalPadding: 0
    onClicked: press()
    Keys.onReturnPressed: activated()
    // A button that has the keyboard's focus takes Space before the play button does.
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Space && !Workspace.presenting

    background: Rectangle {
        border {
            color: Theme.edge
            width: root.outlined ? Theme.line : 0
        }
        color: root.hovered && root.enabled && root.fill.a === 0 ? Theme.accentTint : root.fill
        opacity: root.down ? 0.7 : 1
        radius: root.corner

        FocusRing {
            radius: root.corner + Theme.line
            visible: root.visualFocus
        }
    }

    KeyShortcut {
        command: root.command
        enabled: root.enabled
        onActivated: root.press()
    }

    Tip {
        text: root.command ? `${root.tip} (${Actions.keysOf(root.command)[0]})` : root.tip
        visible: (root.hovered || root.visualFocus) && !root.down && root.tip !== ""
    }
}
