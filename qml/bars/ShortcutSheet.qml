import QtQuick
import KanbanFlow
import KanbanFlow.Core

Sheet {
    id: root

    Column {
        Row {
            PlainText {
                width: lines.width - close.width
                objectName: "shortcut sheet"
                font { pixelSize: Theme.largeFont; bold: true }
                text: Actions.labelOf("keys")
            }

            FlatButton {
                id: close

                iconName: "close"
                tip: qsTr("Close")
                onActivated: root.close()
            }
        }

        Grid {
            id: lines

            columns: 3
            flow: Grid.TopToBottom

            Repeater {
                model: root.visible ? Actions.listing() : []

                Row {
                    id: row

                    required property string modelData
                    readonly property bool isTitle: !modelData.includes("\t")

                    PlainText {
                        width: Math.round(126 * Theme.unit)
                        color: row.isTitle ? Theme.text : Theme.accent
                        font { pixelSize: row.isTitle ? Theme.font : Theme.smallFont; bold: true }
                        text: row.modelData.split("\t")[0]
                    }

                    PlainText {
                        width: Math.round(182 * Theme.unit)
                        font.pixelSize: Theme.smallFont
                        text: row.modelData.split("\t")[1] ?? ""
                    }
                }
            }
        }
    }
}
