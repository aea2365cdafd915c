import QtQuick
import QtQuick.Layouts
import KanbanFlow
import KanbanFlow.Core

Column {
    id: root

    required property string heading
    required property var fixes
    property string excuse

    spacing: Theme.gap / 2

    PlainText {
        font.bold: true
        text: root.heading
        visible: text !== ""
    }

    PlainText {
        width: parent.width
        color: Theme.mutedText
        text: root.excuse
        visible: root.fixes.length === 0 && text !== ""
        wrapMode: Text.Wrap
    }

    Repeater {
        model: root.fixes

        RowLayout {
            id: row

            required property FixRow modelData

            width: parent ? parent.width : 0
            spacing: Theme.gap * 0.7

            Column {
                Layout.fillWidth: true

                PlainText {
                    width: parent.width
                    objectName: "fix change"
                    
                    text: row.modelData ? row.modelData.change : ""
                    wrapMode: Text.Wrap
                }

                PlainText {
                    width: parent.width
                    color: Theme.mutedText
                    font.pixelSize: Theme.smallFont
                    text: row.modelData ? row.modelData.effect : ""
                    wrapMode: Text.Wrap
                }
            }

            FlatButton {
                objectName: `apply ${row.modelData ? row.modelData.change : ""}`
                implicitHeight: Math.round(30 * Theme.unit)
                text: qsTr("Apply")
                onActivated: row.modelData.apply()
            }
        }
    }
}
