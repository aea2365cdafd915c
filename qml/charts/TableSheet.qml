import QtQuick
import QtQuick.Controls.Basic
import KanbanFlow
import KanbanFlow.Core

Sheet {
    id: root

    width: Math.min(parent.width - 2 * Theme.margin, 760 * Theme.unit)
    height: Math.min(parent.height - 2 * Theme.margin, 600 * Theme.unit)

    Connections {
        function onTableRequested(source: PlotSource): void {
            heading.text = source.title;
            table.model = source.rows();
            root.open();
        }

        target: Views
    }

    PlainText {
        id: heading

        width: parent.width - close.width
        height: close.height
        font { pixelSize: Theme.largeFont; bold: true }
    }

    FlatButton {
        id: close

        anchors.right: parent.right
        iconName: "close"
        tip: qsTr("Close")
        onActivated: root.close()
    }

    ListView {
        id: table

        anchors { fill: parent; topMargin: heading.height + Theme.gap / 2 }
        Accessible.name: heading.text
        Accessible.role: Accessible.Table
        objectName: "table"
        activeFocusOnTab: true
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        focus: true

        ScrollBar.vertical: Scroller {}
        delegate: Rectangle {
            id: row

            required property int index
            required property list<string> modelData

            width: ListView.view.width - Theme.gap
            height: Math.round(26 * Theme.unit)
            Accessible.name: String(modelData)
            Accessible.role: Accessible.Row
            objectName: "table row"
            border { color: Theme.accent; width: activeFocus ? Theme.line : 0 }
            color: index % 2 === 0 ? Theme.background : Theme.surface

            Cells {
                anchors { left: parent.left; right: parent.right; verticalCenter: parent.verticalCenter; margins: Theme.gap / 2 }
                columnSpacing: Theme.gap
                columns: Math.max(1, row.modelData.length)

                Repeater {
                    model: row.modelData

                    PlainText {
                        required property string modelData

                        width: (parent as Cells)?.cellWidth ?? 0
                        elide: Text.ElideMiddle
                        text: modelData
                    }
                }
            }
        }
    }
}
