import QtQuick
import KanbanFlow

// A few words on a pill.
PlainText {
    color: Theme.textOnAccent
    font.bold: true
    leftPadding: Theme.gap
    padding: Theme.gap / 4
    rightPadding: Theme.gap

    Rectangle {
        anchors.fill: parent
        z: -1
        color: Theme.accent
        radius: height / 2
    }
}
