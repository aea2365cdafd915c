import QtQuick
import KanbanFlow

Rectangle {
    border { color: Theme.outline; width: Theme.line }
    color: Theme.surface
    radius: Theme.radius
}
