import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

// Shows whenever there is more to see, so that nothing hides below the edge.
ScrollBar {
    padding: 3 * Theme.line
    policy: size < 0.999 ? ScrollBar.AlwaysOn : ScrollBar.AlwaysOff

    contentItem: Rectangle {
        implicitHeight: 6 * Theme.line
        implicitWidth: 6 * Theme.line
        color: Theme.mutedText
        opacity: 0.75
        radius: 3 * Theme.line
    }
}
