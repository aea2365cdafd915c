import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow

MenuSeparator {
    padding: Theme.gap / 3

    contentItem: Rectangle {
        implicitHeight: Theme.line
        color: Theme.outline
    }
}
