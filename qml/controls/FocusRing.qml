import QtQuick
import KanbanFlow

Rectangle {
    anchors { fill: parent; margins: -2 * Theme.line }
    objectName: "focus ring"
    border { color: Theme.text; width: 2 * Theme.line }
    color: "transparent"
    radius: Theme.radius
}
