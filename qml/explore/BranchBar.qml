import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

RowLayout {
    spacing: Theme.gap / 2

    PlainText {
        Layout.fillWidth: true
        color: Theme.mutedText
        text: qsTr("The sliders change the future on the right.")
    }

    FlatButton {
        objectName: "drop branch"
        text: qsTr("Keep it as it was")
        onActivated: Workspace.comparison.dropBranch()
    }

    FlatButton {
        objectName: "keep branch"
        text: qsTr("Keep the what-if")
        onActivated: Workspace.comparison.end()
    }
}
