import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

ToolTip {
    id: root

    // While a lesson is presented none comes up, since it would cover the slide.
    delay: Workspace.presenting && Workspace.session.scripted ? 0x7fffffff : 500
    padding: Theme.gap * 0.8
    width: Math.min(Math.ceil(unwrapped.implicitWidth + 2 * padding) + 1, 360 * Theme.unit)

    // The implicit width of text that wraps can depend on its width.
    PlainText {
        id: unwrapped

        elide: Text.ElideNone
        font.pixelSize: Theme.smallFont + 1
        text: root.text
        visible: false
    }

    background: Rectangle {
        color: Theme.text
        radius: Theme.radius
    }
    contentItem: PlainText {
        objectName: "tip"
        color: Theme.surface
        elide: Text.ElideNone
        font.pixelSize: Theme.smallFont + 1
        text: root.text
        wrapMode: Text.Wrap
    }
}
